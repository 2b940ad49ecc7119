//! The enforcement suite. It runs unchanged on both tiers; where they differ, a test says how.
//!
//! Each test is named for the claim that it backs. One whose name starts with `gap_` pins something that sinkwatch is
//! known not to stop, so that docs/design/threat-model.md stays true in both directions.

mod binding;
mod btrfs;
mod capture;
mod destinations;
mod diagnosis;
mod effects;
mod enroll;
mod exec;
mod files;
mod host_names;
mod hosts;
mod labels;
mod lifecycle;
mod limits;
mod namespaces;
mod native;
mod network;
mod persist;
mod privileges;
mod protocol;
mod races;
mod recovery;
mod relay;
mod reload;
mod replies;
mod rules;
mod run;
mod switch;
mod threat_model;
mod trust;

/// The policy of most tests. A call with the label `web` may not touch four things, and any other work may.
const POLICY: &str = r#"
    rules:
      - {rule: no-write, sink: {write: "$DIR/locked/**"}, denied_sources: [web], reason: It is locked.}
      - {rule: no-read, sink: {read: "$DIR/private/**"}, denied_sources: [web]}
      - {rule: no-exec, sink: {exec: "$DIR/denied/**"}, denied_sources: [web]}
      - {rule: no-connect, sink: {connect: [127.0.0.2, "::1"]}, denied_sources: [web]}
"#;

/// A loopback address that [`POLICY`] names, and one that it does not.
const DENIED_IP: &str = "127.0.0.2";
const OTHER_IP: &str = "127.0.0.3";
