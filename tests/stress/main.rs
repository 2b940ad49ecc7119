//! The stress suite, which `cargo xtask stress` runs. docs/reference/limits.md states what it holds the daemon to.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `SINKWATCH_STRESS_ROUNDS` | How often the daemon is killed, 100 by default. It reloads ten times as often. |
//! | `SINKWATCH_STRESS_CHURN` | The seconds of churn, 600 by default |

// What the cases are made of.
mod client;
mod stage;
mod suspect;
mod traffic;

mod bounds;
mod cap;
mod churn;
mod crashes;
mod damage;
mod full_disk;
mod growth;
mod limits;
mod noise;
mod payments;
mod readers;
mod reloads;
mod stalls;
mod storm;

/// Prints what a case has seen, below its name.
#[macro_export]
macro_rules! figures {
    ($($line:tt)+) => { print!("\n    {} ", format_args!($($line)+)) };
}

fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

fn rounds() -> u32 {
    setting("SINKWATCH_STRESS_ROUNDS", 100)
}
