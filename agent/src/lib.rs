//! The command line: what each command takes, and which module carries it out.

mod audit;
mod authoring;
mod container;
mod describe;
mod destinations;
mod detach;
mod doctor;
mod fleet;
mod gateway;
mod help;
mod hosted;
mod labels;
mod launch;
mod mcp;
mod memory;
mod node;
mod policy;
mod reader;
mod run;
mod sentences;
mod status;
mod switch;
mod trial;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use sinkwatch_api::latch::Action;
use sinkwatch_api::terminal::{self, Output, complain};
use sinkwatch_common::state::AgentId;
use sinkwatch_fleet::console;
use sinkwatch_hooks::{hook, setup};
use sinkwatch_host::home::Home;
use sinkwatch_investigate::{approvals, diff, events, explain, findings, learn, log_query, replay, report, top};
use sinkwatch_kernel::compat;

#[derive(Parser)]
#[command(
    name = "sinkwatch",
    version,
    about,
    after_help = "SINKWATCH_HOME=DIR makes a private instance, with its own state, socket and pins."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Only the options of the command that was given are built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run the host service
    Daemon(sinkwatch_daemon::Options),
    /// Run a command as an enrolled agent
    Run(launch::Options),
    /// Make a coding agent start guarded, or undo that
    Setup(setup::Options),
    /// Answer one event of a coding agent. `setup` has the agent run this
    Hook(hook::Options),
    /// Run an MCP server behind a proxy that gates its tools and observes their results
    Mcp(mcp::Options),
    /// Serve a gateway to model APIs and remote MCP servers, which gates the tool calls of any agent
    Gateway(gateway::Options),
    /// Enroll something that is already running
    Enroll(status::Enroll),
    /// Guard containers, as their runtime or its hook
    #[command(subcommand)]
    Container(container::Command),
    /// Show the policy in force, agents, live calls and latches
    Status(status::Options),
    /// Print the event log
    Events(events::Options),
    /// Tell the story of a verdict, and the narrowest change that would allow it
    Explain(explain::Options),
    /// Write one self-contained HTML page on a session or a finding
    Report(report::Options),
    /// Watch agents, calls, denials and held calls, with keys to approve, deny, freeze and kill
    Top(console::Options),
    /// List, show or close what was found across sessions
    Findings(findings::Options),
    /// Show or clear the labels that persist on a file
    #[command(subcommand)]
    Labels(labels::Command),
    /// Check that the log is as it was written
    #[command(subcommand)]
    Audit(audit::Command),
    /// Kill processes, and refuse later calls until `resume`
    Kill(switch::Options),
    /// Stop processes, and refuse later calls until `resume`
    Freeze(switch::Options),
    /// Lift what `kill` or `freeze` set. With --all, every latch but those that a file declares
    Resume(switch::Options),
    /// List the calls that wait for your approval
    Approvals(approvals::List),
    /// Let a held call run
    Approve(approvals::Approve),
    /// Refuse a held call
    Deny(approvals::Deny),
    /// List, add or revoke the answers that are remembered about destinations
    Destinations(destinations::Options),
    /// Review what agents have stored through the memory guard
    #[command(subcommand)]
    Memory(memory::Command),
    /// Write a policy and its test cases, from a built-in pack
    Init(authoring::Init),
    /// Print the policy in force, with rules that permit only what the log shows untainted work to do
    Learn(learn::Options),
    /// Judge the tool calls of recorded conversations. This needs no root and no daemon
    Replay(replay::Options),
    /// Print the most surprising fragments of what an agent has read and done
    #[command(subcommand)]
    Reader(reader::Command),
    /// Draft, describe, add to, check, test, compare, reload or roll out a policy
    #[command(subcommand)]
    Policy(PolicyCommand),
    /// Set up a fleet of hosts, and add or revoke its members
    #[command(subcommand)]
    Fleet(fleet::Command),
    /// Prove that this host can refuse each kind of operation, or check a coding agent's hooks
    Doctor(doctor::Options),
    /// Remove every probe, pin and cgroup. The daemon must be stopped; the log and latches stay
    Detach(detach::Options),
    #[command(hide = true)]
    Describe,
    #[command(hide = true)]
    LogQuery { uid: u32 },
    #[command(hide = true)]
    Supervise { agent: u64 },
    #[command(hide = true)]
    Trial(trial::Ground),
}

#[derive(Subcommand)]
enum PolicyCommand {
    /// Check a policy file, and say how strongly this host can enforce each rule
    Check(policy::Check),
    /// Print a policy for a set of tools, with the role of each
    Draft(authoring::Draft),
    /// Print each rule as a sentence
    Describe(sentences::Describe),
    /// Turn a sentence into a rule, show what it would do, and ask whether to add it
    Add(sentences::Add),
    /// Run the test cases that are kept beside a policy
    Test(authoring::Test),
    /// Replay the log under another policy, and show which verdicts change
    Diff(diff::Options),
    /// Print the JSON Schema of the policy format, for editors
    Schema,
    /// Have the daemon read its policy file again. On an error the old policy stays
    Reload(Output),
    /// Sign a policy, and put it in force on some hosts of a fleet or on all
    Push(fleet::policy::Push),
    /// Take back the last policy that was pushed
    Rollback(fleet::policy::Rollback),
}

fn dispatch(command: Command) -> Result<ExitCode> {
    let home = &Home::from_environment()?;
    match command {
        Command::Run(options) => return run::run(home, &options),
        Command::Hook(options) => return Ok(hook::run(&options)),
        Command::Setup(options) => setup::run(home, &options),
        Command::Audit(command) => return audit::run(home, command),
        Command::Mcp(options) => return mcp::run(home, &options),
        Command::Gateway(options) => gateway::serve(home, options),
        Command::Doctor(options) => return doctor::run(home, &options),
        Command::Policy(PolicyCommand::Check(options)) => return policy::check(home, &options),
        Command::Policy(PolicyCommand::Test(options)) => return authoring::test(home, &options),
        Command::Policy(PolicyCommand::Draft(options)) => authoring::draft(home, &options),
        Command::Policy(PolicyCommand::Describe(options)) => sentences::describe(&options),
        Command::Policy(PolicyCommand::Add(options)) => return sentences::add(home, &options),
        Command::Policy(PolicyCommand::Schema) => authoring::schema(),
        Command::Policy(PolicyCommand::Diff(options)) => diff::run(home, &options),
        Command::Learn(options) => learn::run(home, &options),
        Command::Memory(command) => memory::run(home, command),
        Command::Init(options) => authoring::init(&options),
        Command::Reader(command) => reader::run(home, command),
        Command::Replay(options) => replay::run(&options),
        Command::Approvals(options) => approvals::list(home, options),
        Command::Approve(options) => approvals::approve(home, options),
        Command::Destinations(options) => destinations::run(home, options),
        Command::Deny(options) => approvals::deny(home, options),
        Command::Policy(PolicyCommand::Reload(output)) => policy::reload(home, output),
        Command::Policy(PolicyCommand::Push(options)) => fleet::policy::push(home, &options),
        Command::Policy(PolicyCommand::Rollback(options)) => fleet::policy::roll_back(&options),
        Command::Fleet(command) => fleet::run(home, command),
        Command::Daemon(options) => {
            start_logging(options.hosted);
            return sinkwatch_daemon::run(home, &options, sinkwatch_export::EXPORTS);
        }
        Command::Container(command) => {
            start_logging(false);
            return container::run(home, command);
        }
        Command::Enroll(options) => status::enroll(home, options),
        Command::Status(options) => status::show(home, &options),
        Command::Events(options) => events::print(home, &options),
        Command::Explain(options) => explain::run(home, &options),
        Command::Report(options) => report::run(home, &options),
        Command::Top(options) => return top::run(home, &options),
        Command::Findings(options) => findings::run(home, options),
        Command::Labels(command) => labels::run(home, command),
        Command::Kill(options) => switch::throw(home, Action::Kill, options),
        Command::Freeze(options) => switch::throw(home, Action::Freeze, options),
        Command::Resume(options) => switch::throw(home, Action::Resume, options),
        Command::Detach(options) => detach::run(home, &options),
        Command::Describe => describe::print(Arguments::command()),
        Command::LogQuery { uid } => log_query::answer(home, uid),
        Command::Supervise { agent } => Ok(compat::supervisor::run(home, AgentId(agent))?),
        Command::Trial(ground) => trial::attempt_all(&ground),
    }
    .map(|()| ExitCode::SUCCESS)
}

/// A hosted daemon shares the agent's terminal, so it says only what is wrong.
fn start_logging(hosted: bool) {
    let chosen = std::env::var("SINKWATCH_LOG").ok().and_then(|level| level.parse().ok());
    let level = chosen.unwrap_or(if hosted { tracing::Level::WARN } else { tracing::Level::INFO });
    tracing_subscriber::fmt().with_writer(|| terminal::LogLine).with_max_level(level).with_target(false).init();
}

/// A hook runs twice for every tool call, so it does not wait for the options of all other commands to be built.
fn parse() -> Command {
    let words = || std::env::args_os().skip(1);
    let is_hook = words().next().is_some_and(|word| word == "hook");
    let hook = is_hook.then(|| hook::Options::try_parse_from(words()).ok()).flatten();
    hook.map_or_else(
        || {
            Arguments::from_arg_matches(&help::grouped(Arguments::command()).get_matches())
                .unwrap_or_else(|error| error.exit())
                .command
        },
        Command::Hook,
    )
}

pub fn main() -> ExitCode {
    let command = container::by_name().map_or_else(parse, Command::Container);
    let failure = match command {
        Command::Run(_) | Command::Mcp(_) => launch::OWN_FAILURE,
        Command::Hook(_) => hook::REFUSED,
        _ => 1,
    };
    dispatch(command).unwrap_or_else(|error| {
        // Whoever reads our output has had enough, as `head` does. Any other pipe that breaks is a failure.
        let is_broken_pipe =
            error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe);
        if is_broken_pipe && terminal::has_lost_its_reader() {
            return ExitCode::SUCCESS;
        }
        complain(&format!("{error:#}"));
        ExitCode::from(failure)
    })
}
