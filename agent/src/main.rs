//! The `sinkwatch` binary: the daemon, its supervisors and the command line.

mod audit;
mod cli;
mod client;
mod compat;
mod curl;
mod daemon;
mod enrolment;
mod home;
mod kernel;
mod key_file;
mod mcp;
mod otlp;
mod policy_file;
mod protocol;
mod reader;
mod saved;
mod store;
mod story;
mod survey;
mod switch;
mod sys;
mod transcript;

fn main() -> std::process::ExitCode {
    cli::main()
}
