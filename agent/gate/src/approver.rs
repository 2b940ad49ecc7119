//! Who may decide a held call.

use std::collections::BTreeSet;

use sinkwatch_api::fleet::{MemberName, Person, Role};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::record::Record;
use sinkwatch_engine::Approval;
use sinkwatch_host::process::{Stat, status_numbers};

use crate::Result;
use crate::lineage::{Contacts, Lineage};
use crate::sender::Sender;

pub const ENROLLED: &str = "an enrolled process may not do this; run the command outside `sinkwatch run`";
/// Bounds the walk, as process ids can be reused while it goes on.
const MAX_ANCESTORS: usize = 1024;

pub struct Approver {
    pid: u32,
    pub uid: u32,
    pub is_operator: bool,
    /// Those that the kernel holds for the process, which is what membership means for files too.
    groups: Vec<u32>,
}

impl Approver {
    pub fn identify(sender: &Sender) -> Result<Self> {
        if sender.enrolled.is_some() {
            return Err(Code::Forbidden.because(ENROLLED));
        }
        let numbers = |key| status_numbers(sender.pid, key).unwrap_or_default();
        let mut groups = numbers("Groups");
        groups.extend(numbers("Gid").first());
        // Since it sent the message, the process may have become `su`, or its id may have gone to another.
        let users = numbers("Uid");
        if users.is_empty() || users.iter().any(|&uid| uid != sender.uid) {
            return Err(Code::Forbidden.because("the process that sent this has ended or changed its user"));
        }
        Ok(Self { pid: sender.pid, uid: sender.uid, is_operator: sender.is_operator, groups })
    }

    /// `owner` is the user whose agent made the call.
    pub fn may_meet(&self, approval: &Approval, owner: Option<u32>) -> bool {
        let Some(group) = &approval.group else { return self.is_operator || owner == Some(self.uid) };
        let id = group.parse().ok().or_else(|| Some(nix::unistd::Group::from_name(group).ok()??.gid.as_raw()));
        id.is_some_and(|id| self.groups.contains(&id))
    }

    /// Where agents are not enrolled, descent is all that marks a process as the agent's.
    pub fn check_independent_of(&self, owner: u32) -> Result<()> {
        let ancestors = std::iter::successors(Some(self.pid), |&pid| Stat::of(pid).map(|stat| stat.parent));
        if ancestors.take(MAX_ANCESTORS).any(|pid| pid == owner) {
            return Err(
                Code::Forbidden.because("an agent may not approve its own call, nor may a process that it started")
            );
        }
        Ok(())
    }
}

/// Whoever approves or denies a call.
pub(crate) enum Decider<'a> {
    User(&'a Approver),
    /// A person of the fleet.
    Remote(&'a MemberName, &'a Person),
}

impl Decider<'_> {
    pub fn is_remote(&self) -> bool {
        matches!(self, Self::Remote(..))
    }

    /// `owner` is the user whose agent made the call.
    pub fn is_in_charge(&self, owner: Option<u32>) -> bool {
        match self {
            Self::User(user) => user.is_operator || owner == Some(user.uid),
            Self::Remote(_, person) => person.role == Role::Operator,
        }
    }

    pub fn may_meet(&self, approval: &Approval, owner: Option<u32>) -> bool {
        match (self, &approval.group) {
            (Self::User(user), _) => user.may_meet(approval, owner),
            (Self::Remote(_, person), Some(group)) => person.groups.contains(group),
            (Self::Remote(..), None) => self.is_in_charge(owner),
        }
    }

    /// What a person of the fleet decides is remembered as root's.
    pub fn uid(&self) -> u32 {
        if let Self::User(user) = self { user.uid } else { 0 }
    }

    pub fn sign(&self, line: &mut Record) {
        match self {
            Self::User(user) => line.details.uid = Some(user.uid),
            Self::Remote(name, _) => line.details.operator = Some(name.to_string()),
        }
    }
}

/// Those who have approved a call.
#[derive(Default)]
pub struct Approvers {
    pub users: BTreeSet<u32>,
    pub people: BTreeSet<String>,
}

impl Approvers {
    /// False if they are among them already.
    pub(crate) fn add(&mut self, by: &Decider) -> bool {
        match by {
            Decider::User(user) => self.users.insert(user.uid),
            Decider::Remote(name, _) => self.people.insert(name.to_string()),
        }
    }

    /// One person may have both an account on this host and a key of the fleet, so the two kinds do not add up.
    pub(crate) fn count(&self) -> usize {
        self.users.len().max(self.people.len())
    }
}

/// What is known of how a user's agents could have had a command run.
#[derive(Clone, Copy)]
pub struct Suspicion<'a> {
    pub contacts: &'a Contacts,
    /// The programs that started those agents.
    pub launchers: &'a [u32],
}

impl Suspicion<'_> {
    /// For an ordinary user who answers for their own agents. `since` is when the question was put, if there is one.
    pub fn check_person(self, approver: &Approver, since: Option<u64>) -> Result<()> {
        /// A shell that runs one command starts it within this many clock ticks.
        const AT_ONCE: u64 = 20;
        if approver.is_operator {
            return Ok(());
        }
        let lineage = Lineage::of(approver.pid, approver.uid);
        let since = since.unwrap_or(lineage.started().saturating_sub(AT_ONCE));
        lineage.doubt(self.contacts, since, self.launchers).map_or(Ok(()), |why| {
            Err(Code::Forbidden.because(format!(
                "this may be an agent's doing, as {why}. Type the command into a terminal of your own, or use sudo"
            )))
        })
    }
}
