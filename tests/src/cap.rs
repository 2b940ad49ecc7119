//! A cap on the memory and the processes of the test process, and of all that it starts afterwards.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, process};

use crate::host;
use crate::janitor::{Chore, Janitor};
use crate::sys;

pub const MEMORY: u64 = 2 << 30;
/// Threads count too.
pub const PROCESSES: usize = 1024;
const DESCRIPTORS: u64 = 8192;

/// They remove the cgroups once this process has ended, however it does.
static JANITORS: OnceLock<Vec<Janitor>> = OnceLock::new();

pub fn is_imposed() -> bool {
    JANITORS.get().is_some()
}

/// Moves this process into cgroups of its own, unless it is there already.
pub fn impose() {
    JANITORS.get_or_init(|| {
        sys::allow_descriptors(DESCRIPTORS).unwrap();
        let (memory, processes) = (MEMORY.to_string(), PROCESSES.to_string());
        // Each parent with its settings. Those of swap exist only on a host that counts it.
        let caps = match ["memory", "pids"].map(host::own_v1_cgroup) {
            [Some(for_memory), Some(for_pids)] => vec![
                (for_memory, vec![("memory.limit_in_bytes", &*memory), ("memory.memsw.limit_in_bytes", &memory)]),
                (for_pids, vec![("pids.max", &processes)]),
            ],
            _ => {
                vec![(v2_parent(), vec![("memory.max", &*memory), ("memory.swap.max", "0"), ("pids.max", &processes)])]
            }
        };
        let cgroups: Vec<_> = caps.iter().map(|(parent, _)| format!("{parent}/sw-cap-{}", process::id())).collect();
        // First, so that every janitor is outside every cap.
        let create = |cgroup: &String| {
            fs::create_dir(cgroup).unwrap_or_else(|error| panic!("cannot create {cgroup}: {error}"));
            Janitor::new(&Chore::RemoveCap(cgroup.clone()))
        };
        let janitors = cgroups.iter().map(create).collect();
        for (cgroup, (_, settings)) in cgroups.iter().zip(caps) {
            for (index, (name, value)) in settings.into_iter().enumerate() {
                let (file, is_for_swap) = (format!("{cgroup}/{name}"), index == 1);
                if !is_for_swap || host::exists(&file) {
                    fs::write(&file, value).unwrap_or_else(|error| panic!("cannot write {file}: {error}"));
                }
            }
            fs::write(format!("{cgroup}/cgroup.procs"), process::id().to_string()).unwrap();
        }
        janitors
    });
}

/// The nearest cgroup that hands both controllers down. Our own has processes, and so cannot unless it is the root.
fn v2_parent() -> String {
    let hands_down = |cgroup: &&Path| {
        let controllers = fs::read_to_string(cgroup.join("cgroup.subtree_control")).unwrap_or_default();
        ["memory", "pids"].iter().all(|wanted| controllers.split_whitespace().any(|name| name == *wanted))
    };
    let (own, root) = (host::cgroup_of(process::id()), host::cgroup2_mount());
    match Path::new(&own).ancestors().find(hands_down) {
        Some(parent) => parent.to_str().unwrap().to_owned(),
        None => panic!("nothing can be capped: write `+memory +pids` to {root}/cgroup.subtree_control"),
    }
}
