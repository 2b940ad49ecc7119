//! `sinkwatch destinations`: lists, adds and revokes the answers that are remembered.

use anyhow::{Context, Result};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::destinations::{Answer, DestinationsRequest, Holder};
use sinkwatch_api::terminal::{Output, say, say_json};
use sinkwatch_engine::destinations::Place;
use sinkwatch_host::home::Home;
use sinkwatch_policy::survey::project_of;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the answers that are remembered for your agents
    List,
    /// Let your agents reach a destination from the project in this folder
    Allow {
        /// A host name or an address, with or without a port
        destination: Place,
        /// Also let the secret in this variable go there
        #[arg(long, value_name = "NAME")]
        secret: Option<String>,
    },
    /// Take an answer back. Running commands can open no new connection there
    Revoke {
        /// Its number, as `sinkwatch destinations` shows it
        answer: i64,
    },
}

fn describe(Answer { id, holder, destination, allowed, with_secrets, secret, time, .. }: &Answer) -> String {
    let holder = match holder {
        Holder::Session(session) => format!("in session {:?} of {:?}", session.id, session.agent),
        Holder::Project(folder) => format!("in the project {folder:?}"),
    };
    let with = match secret {
        Some(name) => format!(" with the secret {name:?}"),
        None if *with_secrets => " also after reading a secret".into(),
        None => String::new(),
    };
    format!("{id:<4} {} {destination}{with} {holder}, since {time:.0}", if *allowed { "allow" } else { "deny " })
}

pub fn run(home: &Home, Options { command, json }: Options) -> Result<()> {
    let output = Output { json };
    let (request, heading) = match command.unwrap_or(Command::List) {
        Command::List => (DestinationsRequest::List {}, None),
        Command::Allow { destination, secret } => {
            let folder = std::env::current_dir().context("cannot find the current folder")?;
            let caller = std::env::var("SUDO_UID").ok().and_then(|uid| uid.parse().ok());
            let own = rustix::process::geteuid();
            let owner = caller.filter(|_| own.is_root()).unwrap_or(own.as_raw());
            (DestinationsRequest::Allow { owner, project: project_of(&folder).into(), destination, secret }, None)
        }
        Command::Revoke { answer } => (DestinationsRequest::Revoke { answer }, Some("revoked:")),
    };
    let answers: Vec<Answer> = Client::connect(home)?.ask(&Request::Destinations(request))?;
    if output.json {
        return Ok(answers.iter().try_for_each(say_json)?);
    }
    heading.or(answers.is_empty().then_some("no answer is remembered")).into_iter().try_for_each(say)?;
    Ok(answers.iter().try_for_each(|answer| say(&describe(answer)))?)
}
