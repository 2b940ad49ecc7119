//! A cgroup of the test's own, standing in for a container's.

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
        let pid = process::id();
        let path = format!("{}/{}", host::cgroup_of(pid), host::unique(&format!("sw-test-{pid}-")));
        fs::create_dir(&path).unwrap();
        Self { _janitor: Janitor::new(&Chore::RemoveCgroup(path.clone())), path }
    }

    pub fn add(&self, actor: &Actor) {
        fs::write(format!("{}/cgroup.procs", self.path), actor.pid.to_string()).unwrap();
    }
}
