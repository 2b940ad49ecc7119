//! `sinkwatch top`: a live view of agents, calls, denials and held calls.
//!
//! Whatever can block has a thread of its own, so that a daemon that hangs cannot keep the terminal.

mod feed;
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
use sinkwatch_host::home::Home;

use self::feed::{Feed, Snapshot};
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

pub fn run(home: &Home) -> Result<ExitCode> {
    // Before any thread starts, as each inherits the mask.
    let signals = SigSet::from_iter(SIGNALS);
    signals.thread_block()?;
    let mut screen = Screen::take()?;
    let (sender, news) = sync_channel(16);
    let (for_keys, for_signals, for_feed, watched) = (sender.clone(), sender.clone(), sender.clone(), home.clone());
    thread::spawn(move || read_keys(&for_keys));
    thread::spawn(move || while signals.wait().is_ok_and(|signal| for_signals.send(News::Signal(signal)).is_ok()) {});
    thread::spawn(move || {
        let mut feed = Feed::default();
        while for_feed.send(News::Snapshot(feed.next(&watched).into())).is_ok() {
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
                    let (sender, home) = (sender.clone(), home.clone());
                    thread::spawn(move || {
                        let outcome =
                            feed::carry_out(&home, &request).unwrap_or_else(|error| format!("failed: {error:#}"));
                        let _ = sender.send(News::Outcome(outcome));
                    });
                }
                None => {}
            },
        }
    }
}
