//! Tests of the engine through its public interface. Tables are always read by the matcher that the kernel runs.

mod breakers;
mod conditions;
mod coreset;
mod correlate;
mod destinations;
mod diagnostics;
mod effects;
mod eval;
mod formats;
mod gate;
mod ledger;
mod machine;
mod masking;
mod memory;
mod packs;
mod parsed;
mod properties;
mod provenance;
mod scale;
mod scan;
mod secrets;
mod session;
mod sinks;
mod tuning;
