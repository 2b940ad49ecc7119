//! Installs the tools that a command needs and the machine lacks.

pub mod apt;
mod conda;
pub mod containers;
pub mod cross;
pub mod environment;
pub mod llama;
pub mod nats;
pub mod node;
pub mod postgres;
pub mod prometheus;
pub mod python;
pub mod rust;
