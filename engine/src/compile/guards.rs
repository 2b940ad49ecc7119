//! The clauses of every policy, which keep a call from getting out from under the others.

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use sinkwatch_common::tables::{Sink, Standing};

use super::Host;
use crate::diagnostic::Position;
use crate::glob::{Dialect, Glob};
use crate::pattern::{Pattern, Token};
use crate::policy::{Actors, Clause, Policy, Role, RuleInfo, Target, Trigger};

const SERVICE_MANAGERS: [&str; 4] = [
    "/run/{,user/*/}systemd/{private,io.systemd.*}",
    "/run/systemd/{home,machine,netif}/io.systemd.*",
    "/run/{,user/*/}varlink/**",
    "/run/{dbus/system_bus_socket,user/*/bus}",
];
/// They look names up for their callers, out of the kernel's sight. Without them the C library asks DNS itself.
const LOOKUP_SERVICES: [&str; 2] = ["/run/systemd/resolve/io.systemd.*", "/run/{nscd,avahi-daemon}/socket"];

/// An agent may start containers. Their cgroups must lie below an agent's, except in the hierarchies that track nothing.
const RUNTIMES: &str = "/{,usr/,usr/local/}{bin,sbin}/{runc,crun}";
const FOR_CONTAINERS: [&str; 2] = ["/**/sinkwatch-*/**", "/**/cgroup.subtree_control"];
const NOT_FOR_CONTAINERS: [&str; 3] =
    ["/**/sinkwatch-*/cgroup.{freeze,kill,procs,threads,type}", "/**/sinkwatch-frozen{,/**}", "/release_agent"];

pub(super) fn clauses(policy: &Policy, host: &Host) -> Vec<Clause> {
    let guard = |(name, reason): (&str, &str), sink, standing, targets| Clause {
        trigger: Trigger::Standing(standing),
        ..Clause::new(RuleInfo::new(format!("guard:{name}"), reason), Role::Guard, Position::START, sink, targets)
    };

    // Monitoring itself depends on these, so they hold in either mode.
    let own_files = ("own-files", "These files are sinkwatch's own, and off limits to the agents that it guards.");
    let cgroups = ("cgroups", "An agent is tracked by its cgroup, so it may not change cgroups or move to another.");
    let for_containers = [below(host.cgroup_mounts, &FOR_CONTAINERS), below(host.cgroup_v1_mounts, &["/**"])].concat();
    let runtimes = Actors { programs: Target::built_in(&[RUNTIMES]), ..Actors::default() };
    let mut clauses = vec![
        guard(own_files, Sink::Write, Standing::Confined, trees(host.own_paths)),
        guard(own_files, Sink::Read, Standing::Sealed, trees(host.private_paths)),
        Clause {
            excepts: for_containers.clone(),
            ..guard(cgroups, Sink::Write, Standing::Confined, trees(host.cgroup_mounts))
        },
        Clause { unless: runtimes, ..guard(cgroups, Sink::Write, Standing::Confined, for_containers) },
        guard(cgroups, Sink::Write, Standing::Confined, below(host.cgroup_mounts, &NOT_FOR_CONTAINERS)),
        guard(cgroups, Sink::Migrate, Standing::Confined, Vec::new()),
    ];

    let services = ("service-manager", "A service manager would run commands outside this call. Run them directly.");
    let trace = ("trace", "A tool call may not trace, or reach into the memory of, a process outside the call.");
    let terminal = ("terminal", "A tool call may not type into a terminal, whose shell would act outside the call.");
    let overlay = ("overlay", "An overlay mount would show guarded files under names that no rule knows.");
    let guards_files = !policy.persisted.is_empty()
        || policy.clauses.iter().any(|clause| clause.sink == Sink::Read && clause.role != Role::Logging);
    let lookups = ("lookup-service", "Such a service would look up any name. The program asks DNS itself instead.");
    let on_hosts = || policy.clauses.iter().filter(|clause| clause.role != Role::Logging && clause.names_hosts());
    let is_for_all = |clause: &Clause| {
        clause.trigger == Trigger::Standing(Standing::Always)
            && !clause.excepts.iter().any(|it| matches!(it, Target::Granted(_)))
    };
    let looks_up = if on_hosts().any(is_for_all) { Standing::Always } else { Standing::InCall };
    let by_mode = [
        on_hosts().next().map(|_| guard(lookups, Sink::Connect, looks_up, Target::built_in(&LOOKUP_SERVICES))),
        Some(guard(services, Sink::Connect, Standing::Sealed, Target::built_in(&SERVICE_MANAGERS))),
        Some(guard(trace, Sink::Trace, Standing::Sealed, Vec::new())),
        Some(guard(terminal, Sink::Inject, Standing::Sealed, Vec::new())),
        guards_files.then(|| guard(overlay, Sink::Mount, Standing::Confined, Vec::new())),
    ];
    clauses.extend(by_mode.into_iter().flatten().map(|clause| Clause { monitored: policy.is_monitoring(), ..clause }));
    clauses
}

/// Each path and all that is below it. No character in these is a wildcard.
fn trees(paths: &[PathBuf]) -> Vec<Target> {
    let tree = |path: &PathBuf| {
        let path: PathBuf = path.components().collect();
        let itself = Pattern::literal(path.as_os_str().as_bytes());
        [itself.clone(), itself.then(&[Token::Byte(b'/'), Token::ANYTHING])]
    };
    paths.iter().flat_map(tree).map(|pattern| Target::Path(Glob::built_in(pattern))).collect()
}

/// Each of `globs`, below each of `folders`.
fn below(folders: &[PathBuf], globs: &[&str]) -> Vec<Target> {
    let patterns: Vec<_> =
        globs.iter().flat_map(|glob| Glob::parse(glob, Dialect::Path)).flat_map(|it| it.patterns).collect();
    let within = |folder: &PathBuf| {
        let folder = Pattern::literal(folder.as_os_str().as_bytes());
        patterns.iter().map(move |pattern| Target::Path(Glob::built_in(folder.clone().then(&pattern.0))))
    };
    folders.iter().flat_map(within).collect()
}
