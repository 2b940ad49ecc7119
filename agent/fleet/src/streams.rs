//! The streams of a fleet. Each setting is one that nats-server 2.9 knows.

use std::time::Duration;

use serde_json::{Value, json};
use sinkwatch_engine::MAX_FLEET_WINDOW;

const DAY: Duration = Duration::from_secs(86_400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Orders,
    Events,
    Checkpoints,
    Heartbeats,
    Totals,
    Fingerprints,
}

impl Stream {
    /// Those that operators make. Hosts make the other two, in an account that holds nothing else.
    pub const OF_PEOPLE: [Self; 4] = [Self::Orders, Self::Events, Self::Checkpoints, Self::Heartbeats];

    pub fn name(self) -> &'static str {
        match self {
            Self::Orders => "SINKWATCH_ORDERS",
            Self::Events => "SINKWATCH_EVENTS",
            Self::Checkpoints => "SINKWATCH_CHECKPOINTS",
            Self::Heartbeats => "SINKWATCH_HEARTBEATS",
            Self::Totals => "SINKWATCH_TOTALS",
            Self::Fingerprints => "SINKWATCH_FINGERPRINTS",
        }
    }

    /// The second token of its subjects.
    pub fn topic(self) -> &'static str {
        match self {
            Self::Orders => "orders",
            Self::Events => "events",
            Self::Checkpoints => "checkpoints",
            Self::Heartbeats => "heartbeats",
            Self::Totals => "totals",
            Self::Fingerprints => "fingerprints",
        }
    }

    pub fn subjects(self) -> String {
        format!("sinkwatch.{}.>", self.topic())
    }

    pub fn config(self, replicas: usize, event_bytes: u64) -> Value {
        let month = (30 * DAY).as_nanos();
        let mut config = match self {
            Self::Orders => json!({"max_msgs_per_subject": 16}),
            Self::Events => json!({"max_age": month, "max_bytes": event_bytes}),
            // A host that floods it pushes out nothing, and shuts out only itself.
            Self::Checkpoints => json!({
                "max_age": month, "max_msg_size": 1024,
                "max_msgs_per_subject": 65_536, "discard": "new", "discard_new_per_subject": true,
            }),
            Self::Heartbeats => json!({"max_msgs_per_subject": 1, "max_msg_size": 16 << 10}),
            Self::Totals => json!({"max_msgs_per_subject": 1, "max_age": (MAX_FLEET_WINDOW + 30 * DAY).as_nanos()}),
            Self::Fingerprints => json!({"max_age": month, "max_bytes": 128 << 20}),
        };
        (config["name"], config["subjects"]) = (self.name().into(), json!([self.subjects()]));
        (config["storage"], config["num_replicas"]) = ("file".into(), replicas.into());
        config
    }
}
