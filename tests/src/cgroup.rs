//! A cgroup of the test's own, standing in for a container's or a service's.

use std::{fs, process};

use crate::actor::Actor;
use crate::host;
use crate::janitor::{Chore, Janitor};

pub struct Cgroup {
    pub path: String,
    /// Where the test process came from, if it is inside.
    left: Option<String>,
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

    /// One that the test process is in for as long as it lasts, with all that it starts meanwhile.
    pub fn enter() -> Self {
        let mut cgroup = Self::create();
        cgroup.left = Some(host::cgroup_of(process::id()));
        fs::write(format!("{}/cgroup.procs", cgroup.path), process::id().to_string()).unwrap();
        cgroup
    }

    /// One inside this one. Drop it first.
    pub fn child(&self, name: &str) -> Self {
        Self::at(format!("{}/{name}", self.path))
    }

    fn create_in(parent: &str, suffix: &str) -> Self {
        Self::at(format!("{parent}/{}{suffix}", host::unique(&format!("sw-test-{}-", process::id()))))
    }

    fn at(path: String) -> Self {
        fs::create_dir(&path).unwrap();
        Self { _janitor: Janitor::new(&Chore::RemoveCgroup(path.clone())), path, left: None }
    }

    pub fn add(&self, actor: &Actor) {
        fs::write(format!("{}/cgroup.procs", self.path), actor.pid.to_string()).unwrap();
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        if let Some(left) = &self.left {
            fs::write(format!("{left}/cgroup.procs"), process::id().to_string()).unwrap();
        }
    }
}
