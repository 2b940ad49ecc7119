//! Tests of the engine through its public interface. Tables are always read by the matcher that the kernel runs.

mod breakers;
mod diagnostics;
mod effects;
mod gate;
mod machine;
mod properties;
mod provenance;
mod scale;
mod sinks;
