//! `sinkwatch labels show` and `clear`.

use std::path::PathBuf;

use anyhow::Result;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{ChainLink, FileReport, LabelsAction, Request};
use sinkwatch_api::record::Inheritance;
use sinkwatch_api::terminal::{Output, say, say_json};
use sinkwatch_engine::{Label, Labels};
use sinkwatch_host::home::Home;
use sinkwatch_investigate::approvals::explain;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a file's labels, and the calls that they came through, back to their source
    Show(File),
    /// Remove a file's labels, once you have checked it. Copies keep theirs
    Clear(File),
}

#[derive(clap::Args)]
pub struct File {
    path: PathBuf,
    #[command(flatten)]
    output: Output,
}

fn list(labels: &Labels) -> String {
    if labels.is_empty() { "no labels".into() } else { labels.iter().map(Label::as_str).collect::<Vec<_>>().join(", ") }
}

fn show_link(link: &ChainLink) -> Result<()> {
    let ChainLink { call, agent, session, tool, labels, .. } = link;
    let time = link.time.map(|time| format!(" at {time:.0}")).unwrap_or_default();
    say("")?;
    say(&format!("{call}  {tool:?} by agent {agent:?} in session {session:?}{time} ({})", list(labels)))?;
    link.arguments.iter().flatten().try_for_each(|(key, value)| say(&format!("  {key:?} = {value}")))?;
    for Inheritance { path, inherited } in &link.inherited {
        say(&format!("  read {path:?} ({}), written by {}", list(&inherited.labels), inherited.writers.join(", ")))?;
    }
    for evidence in &link.evidence {
        let origin = evidence.call.as_ref().map(|call| format!(", from {call}")).unwrap_or_default();
        say(&format!("  {}{origin}", explain(evidence)))?;
    }
    Ok(())
}

fn show(FileReport { path, labels, dormant, writers, chain, truncated }: &FileReport) -> Result<()> {
    say(&format!("{path}: {}", list(labels)))?;
    if !dormant.is_empty() {
        say(&format!("dormant where it is: {}", list(dormant)))?;
    }
    if !writers.is_empty() {
        say(&format!("written by {}", writers.join(", ")))?;
    }
    chain.iter().try_for_each(show_link)?;
    Ok(if *truncated { say("the chain goes on beyond these calls") } else { Ok(()) }?)
}

pub fn run(home: &Home, command: Command) -> Result<()> {
    let (action, File { path, output }) = match command {
        Command::Show(file) => (LabelsAction::Show, file),
        Command::Clear(file) => (LabelsAction::Clear, file),
    };
    let request = Request::Labels { action, path: std::path::absolute(path)? };
    let report: FileReport = Client::connect(home)?.ask(&request)?;
    match action {
        _ if output.json => Ok(say_json(&report)?),
        LabelsAction::Show => show(&report),
        LabelsAction::Clear => {
            Ok(say(&format!("{}: cleared {}", report.path, list(&(&report.labels | &report.dormant))))?)
        }
    }
}
