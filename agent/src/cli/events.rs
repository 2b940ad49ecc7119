//! `sinkwatch events`: reads the log straight from the store, so a slow reader never holds up the daemon.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::status::joined;
use super::terminal::{complain, say, say_json};
use super::{Output, cursor};
use crate::client::Client;
use crate::home::Home;
use crate::protocol::{Request, Status};
use crate::store::{Filter, Record, Store};

/// Ids read at once. No read stays open while we print, as that would keep the write-ahead log from being reused.
const PAGE: i64 = 4096;
const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Options {
    /// Keep printing events as they come
    #[arg(long, short)]
    follow: bool,
    /// Only events with a higher id, so that a log shipper can go on where it stopped
    #[arg(long, value_name = "ID", default_value_t = 0, hide_default_value = true)]
    after: i64,
    /// Go on after the last event that a run with this file printed, and keep the place there
    #[arg(long, value_name = "FILE")]
    cursor_file: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    output: Output,
}

pub(super) fn line(record: &Record) -> Result<String> {
    let Record { time, verdict, op, target, details, .. } = record;
    let mut line = format!("{time:.3} {:<5} {op:<8} ", verdict.as_str());
    if let Some(from) = &details.from {
        write!(line, "{from} -> ")?;
    }
    line.push_str(target);
    if let Some([_, arguments @ ..]) = details.args.as_deref().filter(|arguments| arguments.len() > 1) {
        write!(line, " {arguments:?}")?;
    }
    let facts = [
        ("host", details.hostname.clone().filter(|name| name != target)),
        ("agent", record.agent.clone()),
        ("session", record.session.clone()),
        ("call", record.call.clone()),
        ("tool", record.tool.clone()),
        ("labels", (!record.labels.is_empty()).then(|| joined(&record.labels))),
        ("rule", record.rule.clone()),
        ("finding", details.finding.map(|id| id.to_string())),
        ("severity", details.severity.map(|severity| severity.as_str().to_owned())),
        ("declared_in", details.declared_in.clone()),
        ("would", details.would.map(|would| would.as_str().to_owned())),
        ("count", (record.count != 1).then(|| record.count.to_string())),
        ("inferred", record.inferred.then(|| "yes".to_owned())),
        ("event", record.id.filter(|_| record.rule.is_some()).map(|id| id.to_string())),
    ];
    for (key, value) in facts {
        match value {
            // Or a name could pose as further fields.
            Some(value) if value.contains([' ', '=', '"']) => write!(line, " {key}={value:?}")?,
            Some(value) => write!(line, " {key}={value}")?,
            None => {}
        }
    }
    Ok(line)
}

/// For reading, with all that has happened so far.
pub fn open_log(home: &Home) -> Result<Store> {
    // Asking for its status makes the daemon log what the kernel still holds. The log is readable without it.
    if let Ok(Some(mut client)) = Client::try_connect(home, Duration::from_secs(10)) {
        let _ = client.ask::<Status>(&Request::Status {});
    }
    let path = home.database();
    let exists = path.try_exists().with_context(|| format!("cannot read {}: use sudo", path.display()))?;
    ensure!(exists, "there is no log at {} yet", path.display());
    Store::open_read_only(&path)
}

pub fn print(home: &Home, options: &Options) -> Result<()> {
    let store = open_log(home)?;
    let cursor_file = options.cursor_file.as_deref();
    let kept = cursor_file.map(|path| cursor::load(path, store.last_event()?)).transpose()?.flatten();
    let mut done = kept.unwrap_or(options.after);
    loop {
        let last = store.last_event()?;
        while done < last {
            let (from, until, records) = store.snapshot(|| {
                let from = store.before_first_event()?.max(done);
                let until = last.min(from + PAGE).max(from);
                Ok((from, until, store.events(&options.filter, from, until)?))
            })?;
            if done > 0 && from > done {
                complain(&format!("events {} to {from} are missing: retention has removed them", done + 1));
            }
            for record in records {
                if options.output.json { say_json(&record) } else { say(&line(&record)?) }?;
            }
            done = until;
            cursor_file.map(|path| cursor::save(path, done)).transpose()?;
        }
        if !options.follow {
            return Ok(());
        }
        std::thread::sleep(POLL);
    }
}
