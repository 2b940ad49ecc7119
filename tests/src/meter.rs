//! What a daemon uses of the machine.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{fs, path::Path};

use crate::instance::Instance;
use crate::{host, sys};

/// A busy machine changes this far less than it does the time on the clock.
pub fn processor_time(instance: &Instance) -> Duration {
    sys::processor_time(instance.pid()).unwrap()
}

/// The processor time that the daemon takes while `work` runs.
pub fn cost<T>(instance: &Instance, work: impl FnOnce() -> T) -> (T, Duration) {
    let before = processor_time(instance);
    (work(), processor_time(instance) - before)
}

fn kib(instance: &Instance, field: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", instance.pid())).unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"));
    value.unwrap().trim().parse().unwrap()
}

/// Without the pages of files, which come and go as the kernel likes.
pub fn memory_kib(instance: &Instance) -> u64 {
    kib(instance, "RssAnon:")
}

/// By how many MiB the daemon's memory rises at its highest while `work` runs.
pub fn peak_mib<T>(instance: &Instance, work: impl FnOnce() -> T) -> (T, u64) {
    fs::write(format!("/proc/{}/clear_refs", instance.pid()), "5").unwrap();
    let before = kib(instance, "VmHWM:");
    (work(), kib(instance, "VmHWM:").saturating_sub(before) >> 10)
}

/// How many the daemon has of each thing that can be counted. The names in capitals are those of kernel tables.
pub fn holdings(instance: &Instance) -> BTreeMap<String, usize> {
    let pid = instance.pid();
    let listed = |folder| fs::read_dir(format!("/proc/{pid}/{folder}")).unwrap().count();
    let pins = host::entries_below(&format!("{}/bpf", instance.home));
    let cgroups = fs::read_dir(host::cgroup_of(pid)).unwrap().flatten().filter(|entry| entry.path().is_dir());
    let counts = [
        ("descriptors", listed("fd")),
        ("threads", listed("task")),
        ("pins", pins.len()),
        ("processes", instance.processes().len()),
        ("cgroups", cgroups.count()),
    ];
    let maps = pins.iter().filter(|pin| Path::new(pin).parent().is_some_and(|folder| folder.ends_with("maps")));
    let tables = maps.filter_map(|pin| Some((pin.rsplit('/').next()?, sys::count_entries(pin).unwrap()?)));
    counts.into_iter().chain(tables).map(|(name, count)| (name.to_owned(), count)).collect()
}
