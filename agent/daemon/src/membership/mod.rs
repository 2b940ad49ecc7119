//! Joins a fleet, and runs the tasks of a member.
//!
//! What people send is checked here, and carried out by [`orders`] and [`questions`]. [`outbox`] sends what the store holds.

mod orders;
mod outbox;
mod questions;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sinkwatch_api::fleet::link::{Dropped, FromLink};
use sinkwatch_api::fleet::{HostCredentials, Inbox, Key, MemberName, Message, Refusal};
use sinkwatch_gate::log::report;
use sinkwatch_host::home::Home;
use sinkwatch_store::Store;
use tokio::task::spawn_local;

use crate::daemon::Shared;
use crate::fleet::{EVENTS_SENT, Fleet, FleetConfig, INBOX, Link, POLICY};

/// How long a daemon that starts waits for the latches that it has missed, before it takes requests.
const CATCH_UP_WITHIN: Duration = Duration::from_secs(2);

/// What a host needs from before it gives up root.
pub struct Membership {
    credentials: HostCredentials,
    /// Where those are, which agents may not read.
    pub place: PathBuf,
    /// A connection for the thread that reads the log.
    reader: Store,
}

impl Membership {
    /// `path` is the configuration's.
    pub fn open(config: &FleetConfig, path: &Path, home: &Home) -> Result<Self> {
        let (credentials, place) = (config.credentials(path)?, std::path::absolute(config.place(path))?);
        Ok(Self { credentials, place, reader: Store::open_read_only(&home.database())? })
    }

    /// Before the daemon logs anything. Returns the text of the fleet's policy, if this host has that.
    pub fn resume(&self, store: &Store) -> Result<Option<String>> {
        let authority = self.credentials.authority;
        if store.fleet_value::<Inbox>(INBOX)?.is_none_or(|inbox| inbox.trust.authority != authority) {
            store.transaction(|| {
                store.forget_fleet()?;
                store.disown_fleet_latches()?;
                store.save_fleet_value(INBOX, &Inbox::new(authority))?;
                // What was logged before it joined stays on the host.
                store.save_fleet_value(EVENTS_SENT, &store.last_event()?)
            })?;
        }
        // If the log was cut short, its next events have ids that were sent before.
        let last = store.last_event()?;
        if store.fleet_value(EVENTS_SENT)? > Some(last) {
            store.save_fleet_value(EVENTS_SENT, &last)?;
        }
        Ok(store.fleet_value(POLICY)?.flatten())
    }

    pub async fn join(self, shared: &Shared) -> Result<()> {
        let (Self { credentials, reader, .. }, (link, queued)) = (self, Link::new());
        let (fleet, root) = {
            let daemon = &mut *shared.borrow_mut();
            let cx = &daemon.state.cx;
            let fleet = Rc::new(Fleet::new(&credentials, link, cx)?);
            let root = Arc::clone(&cx.root);
            (daemon.fleet, daemon.state.gate.findings.are_shared) = (Some(Rc::clone(&fleet)), true);
            fleet.tend(&mut daemon.state);
            (fleet, root)
        };
        let (for_link, daemon) = (Rc::clone(&fleet), Rc::clone(shared));
        spawn_local(
            async move { for_link.link.run(root, credentials, queued, |news| for_link.hear(&daemon, news)).await },
        );
        let catch_up = async {
            fleet.caught_up.notified().await;
            fleet.follow_policy(shared).await;
        };
        let _ = tokio::time::timeout(CATCH_UP_WITHIN, catch_up).await;
        outbox::start(&fleet, shared, reader);
        Ok(())
    }
}

impl Fleet {
    fn hear(self: &Rc<Self>, shared: &Shared, news: FromLink) {
        match news {
            FromLink::Message { text, reply_to } => self.receive(shared, &text, reply_to),
            FromLink::Dropped(why) => self.drop_message(why),
            FromLink::CaughtUp => {
                self.caught_up.notify_one();
                self.follow_policy_and_reply(shared, None);
            }
            FromLink::Connected => self.note_connection(None),
            FromLink::Disconnected(why) => {
                self.caught_up.notify_one();
                self.note_connection(Some(why));
            }
            FromLink::Twin(machine) => {
                let store = Rc::clone(&shared.borrow().state.cx.store);
                store.catch_up();
                report("note that this host has a twin", self.twin.note(machine, &store));
                self.describe_twin().inspect(|twin| tracing::warn!("{twin}"));
                self.changed.notify_one();
            }
            FromLink::Done(..) => {}
        }
    }

    fn receive(self: &Rc<Self>, shared: &Shared, text: &str, reply_to: Option<String>) {
        let store = Rc::clone(&shared.borrow().state.cx.store);
        store.catch_up();
        let before = self.inbox.borrow().trust.roster().clone();
        let opened = self.inbox.borrow_mut().open(text);
        if self.inbox.borrow().trust.roster().serial != before.serial {
            let inbox = self.inbox.borrow();
            let now = inbox.trust.roster();
            report("store the fleet's roster", store.save_fleet_value(INBOX, &*inbox));
            // Somebody else may have been added under a revoked person's name.
            let stays = |name: &MemberName, key: &Key| now.people.get(name).is_some_and(|it| it.key.0 == key.0);
            for (name, _) in before.people.iter().filter(|(name, person)| !stays(name, &person.key)) {
                shared.borrow_mut().state.gate.approvals.discount(name);
            }
        }
        match opened {
            Ok((signed, Message::Orders { orders, change }, _)) => {
                self.take_orders(shared, &signed, (&orders, change), reply_to)
            }
            Ok((signed, message, person)) => {
                let daemon = &mut *shared.borrow_mut();
                self.reply(reply_to, questions::answer(daemon, &self.host, (&signed.by, &person), message));
                daemon.settle();
            }
            Err(refusal) => {
                self.drop_message(if matches!(refusal, Refusal::Malformed) {
                    Dropped::Malformed
                } else {
                    Dropped::Unauthorized
                });
                self.reply(reply_to, Err(refusal.into()));
            }
        }
    }
}
