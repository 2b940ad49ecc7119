//! Ends the policy's exceptions when their time is up.

use anyhow::Result;
use sinkwatch_engine::{Moment, Policy};

use super::Daemon;
use super::rules::Rules;
use super::sessions::now;
use crate::policy_file::{PolicyFile, Resolved};
use crate::store::{Kind, Record};

impl Daemon {
    pub(super) fn expire_exceptions(&mut self) -> Result<()> {
        let (rules, now) = (&self.rules, now());
        let since = rules.compiled_at;
        if !rules.policy.expiries().iter().any(|expiry| since < expiry.until && expiry.until <= now) {
            return Ok(());
        }
        let installed = self.compile_again(rules.resolved.clone());
        if installed.is_err() {
            self.metrics.count_reload(false);
            // Rules on calls need nothing of the host, so theirs end now. The tables are tried again.
            self.rules.policy = Policy::parse_at(self.rules.text.as_bytes(), now)?;
        }
        installed
    }

    /// Compiles the text in force again. The file may have been edited since, and nobody has asked for that.
    pub(super) fn compile_again(&mut self, resolved: Resolved) -> Result<()> {
        let (rules, pins) = (&self.rules, self.kernel.as_ref().map(|kernel| &kernel.pins));
        let (text, since) = (rules.text.clone().into_bytes(), rules.compiled_at);
        let file = PolicyFile::fit(&rules.path, text, resolved, &self.home, &self.protected, &mut self.bits)?;
        self.rules = Rules::install(file, &mut self.bits, &self.store, pins)?;
        self.announce_expiries(since);
        Ok(())
    }

    /// Logs each exception that ended after `since`, and is not honoured.
    pub(super) fn announce_expiries(&mut self, since: Moment) {
        let Rules { policy, path, .. } = &self.rules;
        let ended = policy.expiries().iter().filter(|expiry| since < expiry.until && expiry.until <= policy.as_of());
        let records = ended.map(|expiry| {
            let reason = format!("line {}: {} has expired", expiry.line(), expiry.what);
            tracing::info!("{reason}");
            Record { reason: Some(reason), ..Record::new(Kind::Policy, "expire", path.display().to_string()) }
        });
        self.record(&records.collect::<Vec<_>>());
    }
}
