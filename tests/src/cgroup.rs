//! A cgroup of the test's own, standing in for a container's or a service's.

use std::{fs, process};

use crate::actor::Actor;
use crate::host;
use crate::janitor::{Chore, Janitor};

pub struct Cgroup {
    pub path: String,
    _janitor: Janitor,
}

impl Cgroup {
    pub fn create() -> Self {
        Self::create_in(&host::cgroup_of(process::id()), "")
    }

    /// Named and placed as systemd would a service's.
    pub fn for_unit() -> Self {
        Self::create_in(&host::cgroup2_mount(), ".service")
    }

    fn create_in(parent: &str, suffix: &str) -> Self {
        let path = format!("{parent}/{}{suffix}", host::unique(&format!("sw-test-{}-", process::id())));
        fs::create_dir(&path).unwrap();
        Self { _janitor: Janitor::new(&Chore::RemoveCgroup(path.clone())), path }
    }

    pub fn add(&self, actor: &Actor) {
        fs::write(format!("{}/cgroup.procs", self.path), actor.pid.to_string()).unwrap();
    }
}
