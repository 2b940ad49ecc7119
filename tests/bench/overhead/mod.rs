//! What a guarded process pays: the same work natively, under sinkwatch, and under other tools that capture it.

pub mod clock;
pub mod loops;
mod peer;
mod setting;
mod workload;

use sinkwatch_tests::{Scene, Tier};

use self::peer::Peer;
use self::setting::{Costs, Setting, compare};
use self::workload::Workload;
use crate::options::Options;
use crate::policy::{Reads, USUAL};
use crate::report::{Report, Row, Target, Unit};

const GUARDED: Setting = Setting::Guarded { rules: USUAL, reads: Reads::Ruled };
const FEW_RULES: Setting = Setting::Guarded { rules: 10, reads: Reads::Ruled };
const FREE_READS: Setting = Setting::Guarded { rules: USUAL, reads: Reads::Free };

/// Read rules change what the `compat` tier stops. To `lsm` they are rules like any other.
fn settings(tier: Tier, more: &[Setting]) -> Vec<Setting> {
    let free_reads = (tier == Tier::Compat).then_some(FREE_READS);
    [Setting::Native, GUARDED].iter().chain(more).copied().chain(free_reads).collect()
}

/// `limit` is the target against native.
fn add_rows(report: &Report, workload: &Workload, costs: &Costs, limit: Option<f64>) {
    let row = |what: &str, sample| Row::new(format!("{}: {what}", workload.name), Unit::Seconds, sample);
    let (native, guarded, limit) = (costs.of(Setting::Native), costs.of(GUARDED), limit.map(Target::RatioAtMost));
    report.add(row("native", native));
    report.add(row("guarded", guarded).against(native).target(limit));
    if clock::counts_instructions() {
        report.add(row("guarded, less the daemon's share", costs.without_daemon(GUARDED)).against(native));
    }
    if report.tier == Tier::Compat {
        report.add(row("guarded, no read rules", costs.of(FREE_READS)).against(native).target(limit));
    }
}

fn add_outsider_row(report: &Report, workload: &Workload, costs: &Costs, limit: Option<f64>) {
    let row = Row::new(format!("{}: not enrolled", workload.name), Unit::Seconds, costs.of(Setting::Outsider));
    report.add(row.against(costs.of(Setting::Native)).target(limit.map(Target::RatioAtMost)));
}

fn add_scale_row(report: &Report, workload: &Workload, costs: &Costs) {
    let row = Row::new(format!("{}: 1,000 rules against 10", workload.name), Unit::Seconds, costs.of(GUARDED));
    report.add(row.against(costs.of(FEW_RULES)).target(Target::RatioAtMost(1.05)));
}

pub fn build(options: &Options, report: &Report) {
    let scene = Scene::without_daemon("");
    let workload = Workload::build(&scene, options);
    let [costs] = compare(&scene, &settings(report.tier, &[Setting::Outsider]), [&workload], rounds(options, 7));
    add_rows(report, &workload, &costs, Some(if report.tier == Tier::Lsm { 1.02 } else { 1.05 }));
    add_outsider_row(report, &workload, &costs, Some(1.01));
}

pub fn commands(options: &Options, report: &Report) {
    let scene = Scene::without_daemon("");
    let workloads = [Workload::commands(&scene), Workload::search(&scene, options)];
    let costs = compare(&scene, &settings(report.tier, &[FEW_RULES]), workloads.each_ref(), rounds(options, 15));
    let limits = if report.tier == Tier::Lsm { [1.04, 1.1] } else { [1.25, 1.2] };
    workloads.iter().zip(&costs).zip(limits).for_each(|((it, costs), limit)| add_rows(report, it, costs, Some(limit)));
    add_scale_row(report, &workloads[0], &costs[0]);
}

/// The work that pays most, under the policy that most people have.
pub fn packs(options: &Options, report: &Report) {
    let scene = Scene::without_daemon("");
    let workloads = [Workload::everyday(&scene, options), Workload::headers(&scene, options)];
    let costs = compare(&scene, &[Setting::Native, Setting::Packed], workloads.each_ref(), rounds(options, 11));
    for ((workload, costs), limit) in workloads.iter().zip(&costs).zip([1.2, 1.05]) {
        let row =
            |what: &str, setting| Row::new(format!("{}: {what}", workload.name), Unit::Seconds, costs.of(setting));
        report.add(row("native", Setting::Native));
        report
            .add(row("guarded", Setting::Packed).against(costs.of(Setting::Native)).target(Target::RatioAtMost(limit)));
    }
}

pub fn syscalls(options: &Options, report: &Report) {
    let scene = Scene::without_daemon("");
    let workloads = Workload::loops(&scene, options);
    let costs = compare(
        &scene,
        &settings(report.tier, &[FEW_RULES, Setting::Outsider]),
        workloads.each_ref(),
        rounds(options, 9),
    );
    let limits = [Some(1.02), Some(1.25), None, Some(1.3), Some(1.1)];
    for ((workload, costs), limit) in workloads.iter().zip(&costs).zip(limits) {
        add_rows(report, workload, costs, limit.filter(|_| report.tier == Tier::Lsm));
        add_outsider_row(report, workload, costs, (report.tier == Tier::Lsm).then_some(1.02));
        add_scale_row(report, workload, costs);
    }
    if clock::counts_instructions() {
        let [.., writes, connects, _] = &costs;
        for (which, costs) in [("that is unlike the last", writes), ("of a streak", connects)] {
            let row = Row::new(format!("Storing an event {which}"), Unit::Seconds, costs.daemon(GUARDED));
            report.add(row.target(Target::Under(15e-6)));
        }
    }
}

pub fn peers(options: &Options, report: &Report) {
    let scene = Scene::without_daemon("");
    let workload = Workload::commands(&scene);
    let settings: Vec<_> = [Setting::Native, GUARDED].into_iter().chain(Peer::ALL.map(Setting::Watched)).collect();
    let [costs] = compare(&scene, &settings, [&workload], rounds(options, 11));
    let row = |what: String, setting| Row::new(format!("{}: {what}", workload.name), Unit::Seconds, costs.of(setting));
    report.add(row("sinkwatch".to_owned(), GUARDED).against(costs.of(Setting::Native)));
    for peer in Peer::ALL {
        report.add(row(peer.to_string(), Setting::Watched(peer)).against(costs.of(Setting::Native)));
    }
    for peer in Peer::ALL {
        let against = row(format!("sinkwatch against {peer}"), GUARDED).against(costs.of(Setting::Watched(peer)));
        report.add(against.target(Target::RatioAtMost(1.0)));
    }
}

/// A count of instructions hardly varies, and is slow to take.
fn rounds(options: &Options, timed: usize) -> usize {
    options.rounds(if clock::counts_instructions() { 3 } else { timed })
}
