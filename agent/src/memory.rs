//! `sinkwatch memory list`, `show`, `promote` and `forget`.

use anyhow::Result;
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::memory::{Dossier, MemoryRequest, Page, Reach, Selection, digest};
use sinkwatch_api::terminal::{Output, say, say_json, say_table};
use sinkwatch_engine::memory::{Envelope, Review, Standing, Writer, spell};
use sinkwatch_host::home::Home;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the records that the memory guard knows
    List(Filter),
    /// Show a record's envelope, and every pack and call that it reached
    Show(Target),
    /// Vouch for a record: it ranks first, and agents can no longer overwrite or delete it
    Promote {
        #[command(flatten)]
        target: Target,
        /// Also take this label from it. May be repeated
        #[arg(long, value_name = "LABEL")]
        clear: Vec<String>,
    },
    /// Keep a text out of every later pack and recall. Without --confirm, only preview that
    Forget {
        #[command(flatten)]
        target: Target,
        /// The id that the preview gave
        #[arg(long, value_name = "ID")]
        confirm: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct Filter {
    /// Only this store's records
    #[arg(long, value_name = "NAME")]
    store: Option<String>,
    /// Only those that their store knows by this key
    #[arg(long)]
    key: Option<String>,
    /// Only those with exactly this text
    #[arg(long)]
    text: Option<String>,
    /// Only those that need review
    #[arg(long)]
    needs_review: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Target {
    /// The record's id, as `sinkwatch memory list` shows it
    id: String,
    #[command(flatten)]
    output: Output,
}

fn ask<T: DeserializeOwned>(home: &Home, request: MemoryRequest) -> Result<T> {
    Ok(Client::connect(home)?.ask(&Request::Memory(request))?)
}

/// Whatever an agent chose is quoted.
fn quoted(text: Option<&String>) -> String {
    text.map_or("-".into(), |text| format!("{text:?}"))
}

fn date(seconds: Option<u64>) -> String {
    let time = seconds.and_then(|seconds| Timestamp::from_second(seconds.cast_signed()).ok());
    time.map_or("-".into(), |time| time.to_string())
}

fn list(home: &Home, Filter { store, key, text, needs_review, output }: Filter) -> Result<()> {
    let (mut records, mut after) = (Vec::new(), Some(0));
    while after.is_some() {
        let selection =
            Selection { store: store.clone(), key: key.clone(), digest: text.as_deref().map(digest), after };
        let page: Page = ask(home, MemoryRequest::List(selection))?;
        records.extend(page.records.into_iter().filter(|it| !needs_review || it.standing.review == Review::Needed));
        after = page.next;
    }
    if output.json {
        return Ok(records.iter().try_for_each(say_json)?);
    }
    say(&format!("records: {}", records.len()))?;
    let rows = records.into_iter().map(|Envelope { id, store, key, standing, written, .. }| {
        let Standing { authority, review, labels, warnings, .. } = standing;
        let (store, key) = (quoted(Some(&store)), quoted(key.as_ref()));
        [id, store, key, spell(authority), spell(review), spell(labels), date(written), spell(warnings)]
    });
    Ok(say_table(["ID", "STORE", "KEY", "AUTHORITY", "REVIEW", "LABELS", "WRITTEN", "WARNINGS"], rows)?)
}

fn show(Dossier { envelope, packs, calls, .. }: &Dossier) -> Result<()> {
    let Standing { authority, review, verification, labels, after, warnings } = &envelope.standing;
    let writer = envelope.writer.as_ref().map(|Writer { agent, session, call, tool }| {
        let call = call.as_ref().map(|call| format!(", call {call} of {}", quoted(tool.as_ref())));
        format!("agent {agent:?} in session {session:?}{}", call.unwrap_or_default())
    });
    let reviewed = envelope.reviewed_by.map(|uid| format!("{} by user {uid}", date(envelope.reviewed)));
    let facts = [
        ("id", envelope.id.clone()),
        ("store", format!("{:?} of user {}", envelope.store, envelope.uid)),
        ("key", quoted(envelope.key.as_ref())),
        ("sha-256", envelope.digest.clone()),
        ("kind", spell(envelope.kind)),
        ("authority", spell(authority)),
        ("review", spell(review)),
        ("verification", spell(verification)),
        ("visibility", spell(envelope.visibility)),
        ("labels", spell(labels)),
        ("after", spell(after)),
        ("warnings", spell(warnings)),
        ("written", date(envelope.written)),
        ("writer", writer.unwrap_or_default()),
        ("reviewed", reviewed.unwrap_or_default()),
        ("replaced by", envelope.replaced_by.clone().unwrap_or_default()),
        ("deleted", if envelope.deleted { "yes" } else { "" }.into()),
    ];
    facts
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .try_for_each(|(name, value)| say(&format!("{name:<13}{value}")))?;
    let rows = [("pack", packs), ("call", calls)].into_iter().flat_map(|(kind, reached)| {
        reached.iter().map(move |Reach { id, time, agent, session, tool, verdict }| {
            let [agent, session, tool] = [agent, session, tool].map(|it| quoted(it.as_ref()));
            [format!("{kind} {id}"), format!("{time:.0}"), agent, session, tool, verdict.as_str().into()]
        })
    });
    Ok(say_table(["REACHED", "TIME", "AGENT", "SESSION", "TOOL", "VERDICT"], rows)?)
}

pub fn run(home: &Home, command: Command) -> Result<()> {
    let (request, output) = match command {
        Command::List(filter) => return list(home, filter),
        Command::Show(Target { id, output }) => (MemoryRequest::Show { record: id }, output),
        Command::Promote { target: Target { id, output }, clear } => {
            (MemoryRequest::Promote { record: id, clear: serde_json::from_value(clear.into())? }, output)
        }
        Command::Forget { target: Target { id, output }, confirm } => {
            (MemoryRequest::Forget { record: id, confirm }, output)
        }
    };
    let dossier: Dossier = ask(home, request)?;
    if output.json {
        return Ok(say_json(&dossier)?);
    }
    show(&dossier)?;
    if let Some(confirm) = &dossier.confirm {
        say("")?;
        say("Nothing has changed yet. To keep this text from every agent of its user, in any store, run:")?;
        say(&format!("  sinkwatch memory forget {} --confirm {confirm}", dossier.envelope.id))?;
    }
    Ok(())
}
