//! `sinkwatch top`: a live view of agents, calls, denials and held calls.
//!
//! Whatever can block has a thread of its own, so that a daemon that hangs cannot keep the terminal.

mod feed;
mod fleet_feed;
mod keys;
mod lists;
mod screen;
mod view;

use std::process::ExitCode;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use nix::sys::signal::{SigSet, Signal};
use ratatui::crossterm::event;
use sinkwatch_fleet::console::{self, PersonCredentials};
use sinkwatch_host::home::Home;

use self::feed::{Feed, Snapshot};
use self::fleet_feed::FleetFeed;
use self::keys::Key;
use self::screen::Screen;
use self::view::{UiCommand, View};

const REFRESH: Duration = Duration::from_millis(500);
const SIGNALS: [Signal; 6] =
    [Signal::SIGWINCH, Signal::SIGCONT, Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM];

enum News {
    Key(Key),
    Signal(Signal),
    Snapshot(Box<Snapshot>),
    Outcome(String),
}

fn read_keys(news: &SyncSender<News>) {
    while let Ok(event) = event::read() {
        Key::of(&event).into_iter().for_each(|key| _ = news.send(News::Key(key)));
    }
    let _ = news.send(News::Signal(Signal::SIGHUP));
}

pub fn run(home: &Home, fleet: &console::Options) -> Result<ExitCode> {
    fleet.fleet.as_deref().map(PersonCredentials::load).transpose()?;
    // Before any thread starts, as each inherits the mask.
    let signals = SigSet::from_iter(SIGNALS);
    signals.thread_block()?;
    let mut screen = Screen::take()?;
    let (sender, news) = sync_channel(16);
    let (for_keys, for_signals, for_feed, watched) = (sender.clone(), sender.clone(), sender.clone(), home.clone());
    thread::spawn(move || read_keys(&for_keys));
    thread::spawn(move || while signals.wait().is_ok_and(|signal| for_signals.send(News::Signal(signal)).is_ok()) {});
    let of_fleet = fleet.clone();
    thread::spawn(move || {
        let (mut own, mut all) = (Feed::default(), FleetFeed::default());
        let mut next = || if of_fleet.fleet.is_some() { all.next(&of_fleet) } else { own.next(&watched) };
        while for_feed.send(News::Snapshot(next().into())).is_ok() {
            thread::sleep(REFRESH);
        }
    });

    let mut view = View::default();
    loop {
        screen.draw(|size| view.lines(size))?;
        match news.recv()? {
            News::Snapshot(snapshot) => view.snapshot = *snapshot,
            News::Outcome(outcome) => view.message = Some(outcome),
            News::Signal(Signal::SIGWINCH) => {}
            News::Signal(Signal::SIGCONT) => screen.enter()?,
            News::Signal(signal) => return Ok(ExitCode::from(128 + signal as u8)),
            News::Key(key) => match view.press(key) {
                Some(UiCommand::Quit) => return Ok(ExitCode::SUCCESS),
                Some(UiCommand::Send(request)) => {
                    let (sender, home, fleet) = (sender.clone(), home.clone(), fleet.clone());
                    thread::spawn(move || {
                        let outcome = fleet.connect().map_err(Into::into).and_then(|console| match console {
                            Some(mut console) => fleet_feed::carry_out(&mut console, &request),
                            None => feed::carry_out(&home, &request),
                        });
                        let outcome = outcome.unwrap_or_else(|error| format!("failed: {error:#}"));
                        let _ = sender.send(News::Outcome(outcome));
                    });
                }
                None => {}
            },
        }
    }
}
