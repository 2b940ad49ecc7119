//! The proxy's connection to the daemon, which it makes again after a restart.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IgnoredAny};
use sinkwatch_api::client::{Client, refusal};
use sinkwatch_api::protocol::gateway::{OnBehalf, Surroundings};
use sinkwatch_api::protocol::hook::{Claim, Claimed};
use sinkwatch_api::protocol::{ObserveRequest, Request, VERSION};
use sinkwatch_host::home::Home;

use crate::texts::pieces;

/// Clients give up on a call after a minute, and should hear why first.
const PATIENCE: Duration = Duration::from_secs(25);

pub struct Link {
    home: Home,
    agent: String,
    session: Option<String>,
    on_behalf: Option<OnBehalf>,
    client: Option<Client>,
}

impl Link {
    /// Without a `session`, the daemon names one for each call.
    pub fn new(home: Home, agent: String, session: Option<String>) -> Self {
        Self { home, agent, session, on_behalf: None, client: None }
    }

    /// For a proxy whose server is elsewhere, and which may have many clients.
    pub fn serve(&mut self, client: OnBehalf, session: Option<String>) {
        (self.on_behalf, self.session) = (Some(client), session);
    }

    fn connect(&self) -> Result<Client> {
        let client = Client::try_connect(&self.home, PATIENCE)?;
        let mut client =
            client.with_context(|| format!("no daemon is listening on {}", self.home.socket().display()))?;
        client.ask::<IgnoredAny>(&Request::Hello { version: VERSION, agent: Some(self.agent.clone()) })?;
        Ok(client)
    }

    /// The error is a [`refusal`] if the daemon answered.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        loop {
            let is_new = self.client.is_none();
            let mut client = self.client.take().map_or_else(|| self.connect(), Ok)?;
            client.on_behalf = self.on_behalf;
            let answer = client.ask(request).map_err(Into::into);
            if !answer.as_ref().is_err_and(is_outage) {
                self.client = Some(client);
            }
            if is_new || self.client.is_some() {
                return answer;
            }
        }
    }

    pub fn session(&mut self) -> Result<String> {
        match &self.session {
            Some(session) => Ok(session.clone()),
            None => Ok(self.ask::<Surroundings>(&Request::Context {})?.session),
        }
    }

    /// A session that the user has named is not the host's, so what its hooks have judged does not count there.
    pub fn claim(&mut self, claim: Claim) -> Result<Option<Claimed>> {
        if self.session.is_some() {
            return Ok(None);
        }
        self.ask(&Request::Claim(claim))
    }

    /// Whether there is no daemon, and its policy would have refused nothing.
    pub fn is_excused(&mut self) -> bool {
        self.home.only_monitors()
            && self.ask::<IgnoredAny>(&Request::Hello { version: VERSION, agent: Some(self.agent.clone()) }).is_err()
    }

    /// Text that cannot be observed for want of a daemon may pass, if its policy would have refused nothing.
    pub fn excuse(&self, observed: Result<()>) -> Result<()> {
        observed.or_else(|error| if is_outage(&error) && self.home.only_monitors() { Ok(()) } else { Err(error) })
    }

    pub fn observe(&mut self, text: &str, source: &str) -> Result<()> {
        let session = self.session()?;
        pieces(text).try_for_each(|piece| {
            let (session, text, source) = (session.clone(), piece.into(), Some(source.into()));
            // A client asks for the same lists again and again.
            let request = ObserveRequest {
                session,
                text,
                source,
                tool: None,
                args: None,
                once: true,
                written: None,
                lost: false,
            };
            self.ask::<IgnoredAny>(&Request::Observe(request)).map(drop)
        })
    }

    pub fn observe_result(&mut self, call: &str, text: &str) -> Result<()> {
        pieces(text).try_for_each(|piece| {
            self.ask::<IgnoredAny>(&Request::Result { call: call.into(), text: piece.into(), lost: false }).map(drop)
        })
    }
}

/// Whether asking again later might succeed.
pub fn is_outage(error: &anyhow::Error) -> bool {
    refusal(error.as_ref()).is_none()
}
