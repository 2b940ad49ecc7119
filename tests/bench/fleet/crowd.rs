//! Many members of a fleet in this one process, each with a connection of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use futures_util::StreamExt;
use sinkwatch_api::fleet::link::{FromLink, ToLink};
use sinkwatch_api::fleet::{Access, Age, Applied, HostCredentials, Inbox, Message, Reply};
use sinkwatch_fleet::{Connection, link};
use sinkwatch_tests::wait_until;
use tokio::sync::mpsc::channel;
use tokio::sync::oneshot;

pub const BARE_SUBJECT: &str = "fan-out";
const THREADS: usize = 2;
const AT_ONCE: usize = 16;

pub enum Member {
    /// The daemon's own link, and its checks of signatures and serials. It has no store and no processes.
    Host(Box<HostCredentials>),
    /// It answers each message, unread.
    Bare(Access),
}

impl Member {
    async fn run(self, ready: Arc<AtomicUsize>) {
        match self {
            Self::Host(credentials) => {
                let ((submit, jobs), (worker, mut news)) = (channel(8), channel(8));
                let (mut inbox, mut ready) = (Inbox::new(credentials.authority), Some(ready));
                tokio::spawn(link::run(*credentials, jobs, worker));
                while let Some(news) = news.recv().await {
                    match news {
                        FromLink::CaughtUp => _ = ready.take().map(|it| it.fetch_add(1, Ordering::Relaxed)),
                        FromLink::Message { text, reply_to } => {
                            let Ok((signed, Message::Orders { orders, .. }, _)) = inbox.open(&text) else { continue };
                            if let (Age::New | Age::Same, Some(to)) = (inbox.take(&orders, &signed), reply_to) {
                                let _ =
                                    submit.send(ToLink::Reply { to, reply: Reply::Applied(Applied::default()) }).await;
                            }
                        }
                        _ => {}
                    }
                }
            }
            Self::Bare(access) => {
                let name = "bare".parse().unwrap();
                let connection = loop {
                    if let Ok(connection) = Connection::open(&access, &name).await {
                        break connection;
                    }
                };
                let mut messages = connection.client.subscribe(BARE_SUBJECT).await.unwrap();
                connection.client.flush().await.unwrap();
                ready.fetch_add(1, Ordering::Relaxed);
                while let Some(message) = messages.next().await {
                    let _ = connection.client.publish(message.reply.unwrap(), "done".into()).await;
                }
            }
        }
    }
}

/// They leave when it is dropped.
pub struct Crowd(Vec<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Crowd {
    pub fn join(mut members: Vec<Member>) -> Self {
        let (all, ready) = (members.len(), Arc::new(AtomicUsize::new(0)));
        let start = |left: usize| {
            let (members, ready) = (members.split_off(members.len() * left / (left + 1)), Arc::clone(&ready));
            let (leave, told) = oneshot::channel();
            let run = async move {
                for (started, member) in members.into_iter().enumerate() {
                    // A thousand handshakes at once would all outlast the time to connect.
                    while started * THREADS > ready.load(Ordering::Relaxed) + AT_ONCE {
                        tokio::time::sleep(std::time::Duration::from_millis(1)).await;
                    }
                    tokio::spawn(member.run(Arc::clone(&ready)));
                }
                let _ = told.await;
            };
            (leave, thread::spawn(|| super::runtime().block_on(run)))
        };
        let crowd = Self((0..THREADS).rev().map(start).collect());
        (1..=all).for_each(|count| wait_until("one more to connect", || ready.load(Ordering::Relaxed) >= count));
        crowd
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        for (leave, thread) in self.0.drain(..) {
            drop(leave);
            let _ = thread.join();
        }
    }
}
