//! Judges one operation, the same way whichever hook or tier saw it.
//!
//! `files`, `exec` and `network` match the target against the tables. `verdict` then applies what `actor` knows about
//! who is acting, and `report` tells the daemon. `persisting` and `inheriting` pass labels on through files.

pub mod actor;
pub mod announced;
pub mod exec;
pub mod files;
pub mod folders;
pub mod gateway;
pub mod granted;
pub mod hosts;
pub mod inheriting;
pub mod naming;
pub mod network;
pub mod persisting;
pub mod report;
pub mod screening;
pub mod startup;
pub mod verdict;
