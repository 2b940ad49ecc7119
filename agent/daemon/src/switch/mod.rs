//! The kill switch: thrown by a person, by the policy after so many violations, or by the latch file.

mod declared;
mod latch_file;
pub mod latch_list;
mod live;
pub(crate) mod orders;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use jiff::Timestamp;
use sinkwatch_api::latch::{Action, Order, Outcome, RULE, Scope, Selector};
use sinkwatch_api::outcomes::{moment, now};
use sinkwatch_api::protocol::LatchFileStatus;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::{BreakerAction, BreakerScope, Moment, Tally, Verdict};
use sinkwatch_gate::approver::ENROLLED;
use sinkwatch_gate::log::report;
use sinkwatch_host::home::Home;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::pins::Pins;
use sinkwatch_kernel::stopping::Stop;
use sinkwatch_store::Store;

use self::latch_file::LatchFile;
pub(crate) use self::latch_file::doubtful_latches;
pub(crate) use self::live::{declare, throw};
use self::orders::Lever;
use crate::calls::Calls;
use crate::context::Context;

pub(crate) struct KillSwitch {
    tally: Tally,
    /// By the wall clock, which may be set later, and by the steady one.
    started: (Moment, Instant),
    file: Option<LatchFile>,
}

/// The agent, if the record counts towards the automatic kill switch.
fn offender(record: &Record) -> Option<&String> {
    let by_rule = record.rule.as_deref().is_some_and(|rule| ![RULE, "guard:lookup-service"].contains(&rule));
    let counts = by_rule && record.verdict >= Verdict::Strip && !matches!(record.kind, Kind::Policy | Kind::Approval);
    record.agent.as_ref().filter(|_| counts)
}

impl KillSwitch {
    /// The automatic kill switch goes on from the violations in the log.
    pub(crate) fn new(file: Option<&PathBuf>, cx: &Context) -> Result<Self> {
        let file = file.map(|path| LatchFile::new(path, &cx.metrics.registry)).transpose()?;
        let (mut tally, policy) = (Tally::default(), &cx.rules.policy);
        if let Some(longest) = policy.breakers().iter().map(|breaker| breaker.within).max() {
            cx.store.each_violation_since(
                Timestamp::now().checked_sub(longest).unwrap_or(Timestamp::MIN),
                |record| {
                    if let Some(agent) = offender(&record) {
                        tally.record(policy, agent, record.session.as_deref(), record.count, moment(record.time));
                    }
                },
            )?;
        }
        Ok(Self { tally, started: (now(), Instant::now()), file })
    }

    pub(crate) fn file_status(&self) -> Option<LatchFileStatus> {
        self.file.as_ref().map(|file| file.status.clone())
    }

    pub(crate) fn follow_latch_file(&mut self, cx: &mut Context, calls: &mut Calls) {
        self.file.iter_mut().for_each(|file| file.follow(cx, calls));
    }

    /// Root may have used the switch without us, while we did not answer.
    pub(crate) fn tend(&mut self, cx: &mut Context, calls: &mut Calls) {
        report("read the latches", live::apply_latches(cx, calls));
        self.follow_latch_file(cx, calls);
    }

    pub(crate) fn count_violation(&mut self, cx: &mut Context, calls: &mut Calls, record: &Record) {
        let Some(agent) = offender(record) else { return };
        let (session, now) = (record.session.as_deref(), self.started.0 + self.started.1.elapsed());
        for breaker in self.tally.record(&cx.rules.policy, agent, session, record.count, now) {
            let selector = match (breaker.scope, &record.session) {
                (BreakerScope::Session, Some(session)) => {
                    Selector { scope: Scope::Session, target: Some(session.clone()), within_agent: Some(agent.clone()) }
                }
                _ => Selector { scope: Scope::Agent, target: Some(agent.clone()), within_agent: None },
            };
            let action = if breaker.action == BreakerAction::Kill { Action::Kill } else { Action::Freeze };
            let reason = Some(format!("{} violations within {:?}", breaker.violations, breaker.within));
            let order = Order { action, selector, reason, dry_run: false };
            report("throw the automatic kill switch", throw(cx, calls, &order, None).map(drop));
        }
    }
}

/// The pinned maps, if there are any.
pub(crate) fn pinned_maps(pins: &Pins) -> Result<Option<Maps>> {
    Ok(pins.exist().then(|| Maps::open(&Objects::Pinned(pins.clone()))).transpose()?)
}

pub(crate) fn check_not_enrolled(maps: Option<&Maps>) -> Result<()> {
    ensure!(maps.is_none_or(|maps| maps.tasks.get(std::process::id()).is_none()), ENROLLED);
    Ok(())
}

/// For root, when no daemon answers.
pub fn throw_alone(home: &Home, order: &Order) -> Result<Outcome> {
    let open = || {
        let maps = pinned_maps(&Pins::of(home))?;
        check_not_enrolled(maps.as_ref())?;
        anyhow::Ok(home.prepare().map(|()| maps)?)
    };
    let maps = open().context("no daemon answers, and the switch cannot be thrown without it")?;
    if order.action != Action::Resume && !order.dry_run {
        report("note that a latch holds", home.note_monitoring(false));
    }
    let pull = &|stop: Stop| Ok(maps.as_ref().map_or(Ok(true), |maps| stop.carry_out(maps))?);
    let lever = maps.as_ref().map(|maps| Lever { maps, pull });
    match Store::open(&home.database()) {
        Ok(store) => orders::throw(&store, lever, order, Some(rustix::process::getuid().as_raw())),
        Err(error) => orders::carry_out(order, Err(error.into()), None, lever),
    }
}
