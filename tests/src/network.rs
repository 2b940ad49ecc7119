//! A network of the test's own, where servers can have addresses that are not loopback's. Nothing leaves it.

use std::fs::File;
use std::process::Command;

use crate::sys;

/// Holds this thread, and what it starts meanwhile, in a new network namespace. All of 192.0.2.0/24 is local there.
pub struct Network(File);

impl Network {
    pub fn enter() -> Self {
        let outside = Self(File::open("/proc/thread-self/ns/net").unwrap());
        sys::change_network(None).unwrap();
        for order in ["link set lo up", "address add 192.0.2.1/24 dev lo"] {
            assert!(Command::new("ip").args(order.split(' ')).status().unwrap().success(), "ip {order}");
        }
        outside
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        sys::change_network(Some(&self.0)).unwrap();
    }
}
