//! `sinkwatch events`: prints the log, straight from the store if the user may open that, and else through the daemon.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use sinkwatch_api::client::{Client, refusal};
use sinkwatch_api::filter::Filter;
use sinkwatch_api::fleet::MemberName;
use sinkwatch_api::protocol::log::LogQuery;
use sinkwatch_api::record::{EventPage, Record};
use sinkwatch_api::terminal::{Output, complain, say, say_json};
use sinkwatch_fleet::console::{self, Console, EventReader};
use sinkwatch_host::home::Home;
use sinkwatch_store::Store;

use crate::condensed::CondensedLog;
use crate::line::line;
use crate::source::{self, open_log};
use crate::{cursor, fleet};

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
    #[arg(long, value_name = "ID", default_value_t = 0, hide_default_value = true, conflicts_with = "fleet")]
    after: i64,
    /// Go on after the last event that a run with this file printed, and keep the place there
    #[arg(long, value_name = "FILE")]
    cursor_file: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    fleet: console::Options,
    /// With --fleet: only this host's events
    #[arg(long, value_name = "NAME", requires = "fleet")]
    host: Option<MemberName>,
    #[command(flatten)]
    output: Output,
}

/// Where events are read from.
enum Source {
    Store(Box<Store>),
    /// It gives only the user's own.
    Daemon(Client),
}

impl Source {
    fn open(home: &Home) -> Result<Self> {
        Ok(match source::connect_unless_readable(home)? {
            Some(client) => Self::Daemon(client),
            None => Self::Store(Box::new(open_log(home)?)),
        })
    }

    fn page(&mut self, filter: &Filter, after: i64) -> Result<EventPage> {
        match self {
            Self::Store(store) => Ok(store.event_page(filter, after)?),
            Self::Daemon(client) => {
                let query = LogQuery::Events { filter: Box::new(filter.clone()), after };
                Ok(serde_json::from_str(&source::ask(client, query)?)?)
            }
        }
    }

    /// Waits for more events. A daemon may be restarted meanwhile, which the store's readers do not notice either.
    fn next_page(&mut self, home: &Home, filter: &Filter, after: i64) -> Result<EventPage> {
        loop {
            match (self.page(filter, after), &mut *self) {
                (Ok(page), _) if page.until > after => return Ok(page),
                (Ok(_), _) => {}
                (Err(error), Self::Daemon(client)) if refusal(error.as_ref()).is_none() => {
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

fn print_fleet(mut console: Console, options: &Options) -> Result<()> {
    let Options { filter, host, .. } = options;
    console.refresh()?;
    // One that was revoked may still have events.
    if let Some(host) = host
        && !console.has_events_of(host)?
    {
        console.check_host(host)?;
    }
    let (last, cursor_file) = (console.end_of_events()?, options.cursor_file.as_deref());
    let kept = cursor_file.map(|path| cursor::load(path, i64::MAX)).transpose()?.flatten();
    let mut reader = match (kept, filter.since) {
        (Some(kept), _) => EventReader::after(kept.after.cast_unsigned(), kept.time),
        (None, Some(since)) => EventReader::after(console.events_since(since)?, None),
        (None, None) => EventReader::default(),
    };
    console.find_place(&mut reader)?;
    let shows_all = options.all || options.output.json || filter.call.is_some();
    while options.follow || reader.position < last {
        let Some(events) = console.read_events(&mut reader)? else {
            if !options.follow {
                break;
            }
            std::thread::sleep(POLL);
            continue;
        };
        if std::mem::take(&mut reader.has_gap) {
            complain(
                "events may be missing: the fleet's limits on age and size have removed them, or its servers have lost them",
            );
        }
        let is_wanted = |it: &&Record| {
            fleet::selects(filter, it)
                && host.as_ref().is_none_or(|host| host.as_str() == it.host)
                && (shows_all || !it.details.housekeeping)
        };
        for record in events.iter().filter(is_wanted) {
            if options.output.json { say_json(record) } else { say(&format!("{} {}", record.host, line(record)?)) }?;
        }
        cursor_file.map(|path| cursor::save(path, reader.position.cast_signed(), reader.time)).transpose()?;
    }
    fleet::note_dropped(&console);
    Ok(())
}

pub fn print(home: &Home, options: &Options) -> Result<()> {
    if let Some(console) = options.fleet.connect()? {
        return print_fleet(console, options);
    }
    let (mut source, filter) = (Source::open(home)?, &options.filter);
    let last = source.page(filter, i64::MAX)?.last;
    let cursor_file = options.cursor_file.as_deref();
    let kept = cursor_file.map(|path| cursor::load(path, last)).transpose()?.flatten();
    let (mut done, mut removed) = (kept.map_or(options.after, |it| it.after), 0);
    let mut condensed = (!options.all && !options.output.json && filter.call.is_none()).then(CondensedLog::default);
    while options.follow || done < last {
        let page = if options.follow { source.next_page(home, filter, done) } else { source.page(filter, done) }?;
        if done > 0 && page.from > done.max(removed) {
            complain(&format!("events {} to {} are missing: retention has removed them", done + 1, page.from));
        }
        removed = page.from;
        for record in &page.events {
            match &mut condensed {
                Some(condensed) => condensed.print(record)?,
                None if options.output.json => say_json(record)?,
                None => say(&line(record)?)?,
            }
        }
        done = page.until;
        cursor_file.map(|path| cursor::save(path, done, None)).transpose()?;
        if !options.follow && done >= page.last {
            break;
        }
    }
    condensed.as_mut().map_or(Ok(()), CondensedLog::finish)
}
