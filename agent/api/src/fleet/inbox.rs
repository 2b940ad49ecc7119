//! What a host makes of a message: who has signed it, and whether it is news.

use serde::{Deserialize, Serialize};

use super::credentials::Key;
use super::message::Message;
use super::orders::Orders;
use super::signed::{AUTHORITY, Person, Refusal, Signed, Trust};
use crate::latch::Latch;

/// A host stores it, so that an old message is as old after a restart.
#[derive(Serialize, Deserialize)]
pub struct Inbox {
    pub trust: Trust,
    /// The latest, and the message that brought them.
    latest: Option<(Orders, Signed)>,
    /// Later ones that do not follow from those, as after the servers were restored. They can add latches, and lift none.
    rival: Option<Orders>,
}

pub enum Age {
    New,
    Same,
    /// With those that the host has instead.
    Outdated(Box<Signed>),
    /// Likewise, but their new latches hold too, until an operator's command merges the two.
    Rival(Box<Signed>),
}

impl Inbox {
    pub fn new(authority: Key) -> Self {
        Self { trust: Trust::new(authority), latest: None, rival: None }
    }

    pub fn orders(&self) -> Option<&Orders> {
        self.latest.as_ref().map(|(orders, _)| orders)
    }

    pub fn has_rival(&self) -> bool {
        self.rival.is_some()
    }

    pub fn latches(&self) -> Vec<Latch> {
        let Some(own) = self.orders() else { return Vec::new() };
        let rivals = self.rival.iter().flat_map(|it| &it.latches).filter(|latch| latch.time > own.time);
        own.latches.iter().chain(rivals).cloned().collect()
    }

    pub fn open(&mut self, text: &str) -> Result<(Signed, Message, Person), Refusal> {
        let signed = serde_json::from_str(text).map_err(|_| Refusal::Malformed)?;
        let (message, person) = self.trust.open(&signed, Message::needs)?;
        let person = person.clone();
        Ok((signed, message, person))
    }

    /// Keeps `orders`, which [`Self::open`] has found in `signed`, if they are new.
    pub fn take(&mut self, orders: &Orders, signed: &Signed) -> Age {
        let is_old = |(latest, own): &(Orders, Signed)| {
            // A stolen key may have signed the highest serial there is, so the authority may start over as it revokes
            // that key. What was signed before then has an older roster.
            let is_new_start = signed.by.as_str() == AUTHORITY
                && !self.trust.has_operator(&own.by)
                && own.roster().is_before(signed.roster())
                && (orders.knows(latest.time) || !orders.departing.contains(&own.by));
            (!orders.follows(latest) && !is_new_start) || signed.roster().is_before(own.roster())
        };
        match &self.latest {
            Some((_, own)) if own == signed => Age::Same,
            Some(both @ (latest, own)) if is_old(both) => {
                if latest.knows(orders.time) || orders.time <= self.rival.as_ref().unwrap_or(latest).time {
                    return Age::Outdated(own.clone().into());
                }
                self.rival = Some(orders.clone());
                Age::Rival(own.clone().into())
            }
            _ => {
                (self.latest, self.rival) = (Some((orders.clone(), signed.clone())), None);
                Age::New
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::signed::{Role, Roster, Signer};
    use super::*;

    #[test]
    fn the_highest_serial_holds_only_until_the_authority_revokes_its_signer() {
        let [authority, thief] =
            [(AUTHORITY, 1), ("thief", 2)].map(|(name, seed)| Signer::new(name.parse().unwrap(), &Key([seed; 32])));
        let person =
            |it: &&Signer| (it.name.clone(), Person { key: it.public(), role: Role::Operator, groups: [].into() });
        let roster = |serial, people: &[&Signer]| {
            authority.sign_roster(&Roster { serial, people: people.iter().map(person).collect() })
        };
        let (before, after) = (roster(1, &[&authority, &thief]).unwrap(), roster(2, &[&authority]).unwrap());
        let mut inbox = Inbox::new(authority.public());
        let mut is_taken = |by: &Signer, roster, serial| {
            let orders = Orders { serial, ..Orders::default() };
            let signed = by
                .sign(Clone::clone(roster), &Message::Orders { orders: orders.clone().into(), change: None })
                .unwrap();
            inbox.open(&serde_json::to_string(&signed).unwrap()).is_ok()
                && matches!(inbox.take(&orders, &signed), Age::New)
        };
        assert!(is_taken(&thief, &before, u32::MAX));
        assert!(!is_taken(&authority, &before, 7));
        assert!(is_taken(&authority, &after, 1));
        assert!(!is_taken(&thief, &before, u32::MAX));
        assert!(!is_taken(&authority, &before, 7), "what was signed before the new start is old");
    }
}
