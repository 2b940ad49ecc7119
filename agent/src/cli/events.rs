//! `sinkwatch events`: prints the log, straight from the store if the user may open that, and else through the daemon.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::condensed::CondensedLog;
use super::status::joined;
use super::terminal::{complain, say, say_json};
use super::{Output, cursor, log_query};
use crate::client::Client;
use crate::home::Home;
use crate::protocol::log::LogQuery;
use crate::protocol::{Failure, Request, Status};
use crate::store::{EventPage, Filter, Record, Store};

/// `explain` shows a call's arguments whole.
const MAX_COMMAND_BYTES: usize = 400;
const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Options {
    /// Keep printing events as they come
    #[arg(long, short)]
    follow: bool,
    /// Also print a coding agent's own housekeeping, and long arguments whole. --json always does
    #[arg(long)]
    all: bool,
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
    if let Some(command) = details.arguments.as_ref().and_then(|it| it.get("command")?.as_str()) {
        let shown = &command[..command.floor_char_boundary(MAX_COMMAND_BYTES)];
        write!(line, " {shown:?}{}", if shown.len() < command.len() { "…" } else { "" })?;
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

/// Where events are read from.
enum Source {
    Store(Box<Store>),
    /// It gives only the user's own.
    Daemon(Client),
}

impl Source {
    fn open(home: &Home) -> Result<Self> {
        Ok(match log_query::connect_unless_readable(home)? {
            Some(client) => Self::Daemon(client),
            None => Self::Store(Box::new(open_log(home)?)),
        })
    }

    fn page(&mut self, filter: &Filter, after: i64) -> Result<EventPage> {
        match self {
            Self::Store(store) => store.event_page(filter, after),
            Self::Daemon(client) => {
                let query = LogQuery::Events { filter: Box::new(filter.clone()), after };
                Ok(serde_json::from_str(&log_query::ask(client, query)?)?)
            }
        }
    }

    /// Waits for more events. A daemon may be restarted meanwhile, which the store's readers do not notice either.
    fn next_page(&mut self, home: &Home, filter: &Filter, after: i64) -> Result<EventPage> {
        loop {
            match (self.page(filter, after), &mut *self) {
                (Ok(page), _) if page.until > after => return Ok(page),
                (Ok(_), _) => {}
                (Err(error), Self::Daemon(client)) if !error.is::<Failure>() => {
                    if let Ok(Some(again)) = Client::if_running(home) {
                        *client = again;
                    }
                }
                (Err(error), _) => return Err(error),
            }
            std::thread::sleep(POLL);
        }
    }
}

pub fn print(home: &Home, options: &Options) -> Result<()> {
    let (mut source, filter) = (Source::open(home)?, &options.filter);
    let last = source.page(filter, i64::MAX)?.last;
    let cursor_file = options.cursor_file.as_deref();
    let kept = cursor_file.map(|path| cursor::load(path, last)).transpose()?.flatten();
    let mut done = kept.unwrap_or(options.after);
    let mut condensed = (!options.all && !options.output.json && filter.call.is_none()).then(CondensedLog::default);
    while options.follow || done < last {
        let page = if options.follow { source.next_page(home, filter, done) } else { source.page(filter, done) }?;
        if done > 0 && page.from > done {
            complain(&format!("events {} to {} are missing: retention has removed them", done + 1, page.from));
        }
        for record in &page.events {
            match &mut condensed {
                Some(condensed) => condensed.print(record)?,
                None if options.output.json => say_json(record)?,
                None => say(&line(record)?)?,
            }
        }
        done = page.until;
        cursor_file.map(|path| cursor::save(path, done)).transpose()?;
        if !options.follow && done >= page.last {
            break;
        }
    }
    condensed.as_mut().map_or(Ok(()), CondensedLog::finish)
}
