//! `sinkwatch reader`: prints coresets, the daemon's or one made from recorded conversations.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sinkwatch_api::terminal::{Output, say, say_json};
use sinkwatch_engine::conversation::{Turn, spell};
use sinkwatch_engine::coreset::{Fragment, HASHED, Kept};
use sinkwatch_host::home::Home;
use sinkwatch_investigate::replay::each_conversation;
use sinkwatch_reader as reader;
use sinkwatch_reader::State;
use sinkwatch_store::Store;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the fragments that the reader keeps of an agent. Without a name, list the agents
    Show {
        agent: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Print the coreset of recorded conversations, each a session of one agent. This needs no root and no daemon
    Replay {
        /// Print every fragment as it is cut, and keep none
        #[arg(long)]
        fragments: bool,
        #[command(flatten)]
        output: Output,
        /// Conversations, as `sinkwatch replay` takes them. `-` is standard input
        file: PathBuf,
    },
    #[command(hide = true)]
    Serve { user: Option<u32> },
}

pub fn run(home: &Home, command: Command) -> Result<()> {
    match command {
        Command::Show { agent, output } => show(home, agent.as_deref(), output),
        Command::Replay { fragments, output, file } => {
            replay(&file, fragments, output).with_context(|| format!("cannot replay {}", file.display()))
        }
        Command::Serve { user } => reader::serve(user),
    }
}

fn show(home: &Home, agent: Option<&str>, output: Output) -> Result<()> {
    let store = Store::open_read_only(&home.database()).context("coresets are for root or the daemon's own user")?;
    let mut identities = store.coresets().context("the reader has never run here")?;
    identities.retain(|it| agent.is_none_or(|name| name == it.agent));
    let whose = agent.map(|name| format!(" of {name:?}")).unwrap_or_default();
    ensure!(!identities.is_empty(), "there is no coreset{whose}; is there a [reader] in the daemon's --config?");
    identities.iter().try_for_each(|identity| {
        let state = State::parse(&store.coreset(identity)?.unwrap_or_default())?;
        let title = format!("{} (user {})", identity.agent, identity.uid);
        print(&title, json!({"agent": identity.agent, "uid": identity.uid}), &state, agent.is_some(), output)
    })
}

fn replay(file: &Path, only_cut: bool, output: Output) -> Result<()> {
    let (mut state, mut shares) = (State::new(HASHED.into()), Vec::new());
    each_conversation(file, |id, conversation| {
        for text in texts(&spell(&id), conversation.turns) {
            if !only_cut {
                state.coreset.read(&text);
            } else if output.json {
                text.pieces().try_for_each(|piece| say_json(&describe(&piece)))?;
            } else {
                text.pieces().try_for_each(|piece| say(&piece.text))?;
            }
        }
        shares.extend(state.coreset.scan().csr_prefix());
        Ok(())
    })?;
    if only_cut {
        return Ok(());
    }
    let mean = (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64);
    let title = mean.map_or("One scan".into(), |mean| format!("CSR_prefix {mean:.2}"));
    print(&title, json!({"csr_prefix": mean}), &state, true, output)
}

fn texts(session: &str, turns: Vec<Turn>) -> impl Iterator<Item = Fragment> {
    turns.into_iter().map(move |turn| {
        let (source, call, text) = match turn {
            Turn::Said { source, text } => (source.to_string(), None, text),
            Turn::Call { id, tool, args } => (Fragment::CALL.into(), Some(id), Fragment::spell_call(&tool, &args)),
            Turn::Result { id, text, .. } => ("result".into(), Some(id), text),
        };
        Fragment { session: session.to_owned(), source, call, text, ..Fragment::default() }
    })
}

fn describe(Fragment { session, source, call, time, text }: &Fragment) -> Value {
    // A recording has no times.
    let time = jiff::Timestamp::UNIX_EPOCH.checked_add(*time).ok().filter(|_| !time.is_zero());
    json!({"session": session, "source": source, "call": call, "time": time, "text": text})
}

fn print(title: &str, mut report: Value, state: &State, whole: bool, output: Output) -> Result<()> {
    let State { space, coreset, .. } = state;
    let kept = if whole { coreset.kept() } else { &[] };
    if output.json {
        let describe_kept = |it: &Kept| {
            let mut row = describe(&it.fragment);
            (row["number"], row["surprise"], row["deviations"]) =
                (json!(it.number), json!(it.surprise), json!(it.deviations));
            (row["sightings"], row["sessions"]) = (json!(it.sightings), json!(it.sessions));
            row
        };
        (report["embeddings"], report["fragments"], report["warm"]) =
            (json!(space), json!(coreset.added()), json!(coreset.is_warm()));
        if whole {
            report["kept"] = kept.iter().map(describe_kept).collect();
        }
        return Ok(say_json(&report)?);
    }
    let warming = if coreset.is_warm() { "" } else { ", warming up" };
    say(&format!("{title}: {} of {} fragments kept, by {space}{warming}", coreset.kept().len(), coreset.added()))?;
    for Kept { number, fragment: Fragment { session, source, text, .. }, deviations, sightings, .. } in kept {
        let score = deviations.map_or("warm-up".into(), |deviations| format!("{deviations:+.1} sd"));
        say(&format!("#{number} {score}, {source:?} in session {session:?}, seen {sightings}x"))?;
        say(&format!("    {text}"))?;
    }
    Ok(())
}
