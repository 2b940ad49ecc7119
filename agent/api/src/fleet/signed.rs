//! Who may say what, and the signatures that prove it.
//!
//! The fleet's *authority* signs the *roster* of people. Each of them signs their own messages, and sends the roster
//! along, so a host needs only the authority's public key.

use std::collections::{BTreeMap, BTreeSet};

use ed25519_dalek::{Signature, Signer as _, SigningKey, Verifier, VerifyingKey};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::credentials::{Key, MemberName};

/// The name under which the authority itself is on the roster.
pub const AUTHORITY: &str = "authority";

/// Each may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Viewer,
    Approver,
    Operator,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub key: Key,
    pub role: Role,
    /// For rules with `approval: {group: …}`.
    pub groups: BTreeSet<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roster {
    /// It rises with every change.
    pub serial: u64,
    pub people: BTreeMap<MemberName, Person>,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the message cannot be read; the sender may run a later sinkwatch")]
    Malformed,
    #[error("the message's signature is not valid in this fleet")]
    Forged,
    #[error("`{0}` is not on the fleet's roster, and may have been revoked")]
    Unknown(MemberName),
    #[error("`{0}` does not have the role for this; ask an operator")]
    Forbidden(MemberName),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct Proof(#[serde(with = "hex")] [u8; 64]);

/// A weak key is refused, since anybody could sign under it.
fn verifying_key(key: &Key) -> Result<VerifyingKey, Refusal> {
    VerifyingKey::from_bytes(&key.0).ok().filter(|key| !key.is_weak()).ok_or(Refusal::Forged)
}

impl Proof {
    fn new(secret: &SigningKey, purpose: &str, text: &str) -> Self {
        Self(secret.sign(Self::statement(purpose, text).as_bytes()).to_bytes())
    }

    fn statement(purpose: &str, text: &str) -> String {
        format!("sinkwatch fleet 1\n{purpose}\n{text}")
    }

    /// Nothing of `text` is parsed unless `key` has signed it.
    fn open<T: DeserializeOwned>(&self, key: &VerifyingKey, purpose: &str, text: &str) -> Result<T, Refusal> {
        let (statement, signature) = (Self::statement(purpose, text), Signature::from_bytes(&self.0));
        key.verify(statement.as_bytes(), &signature).map_err(|_| Refusal::Forged)?;
        serde_json::from_str(text).map_err(|_| Refusal::Malformed)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SignedRoster {
    text: String,
    signature: Proof,
}

impl SignedRoster {
    /// For two that [`Trust`] has checked.
    pub(super) fn is_before(&self, other: &Self) -> bool {
        let serial = |it: &Self| serde_json::from_str::<Roster>(&it.text).map_or(0, |roster| roster.serial);
        self != other && serial(self) < serial(other)
    }

    /// A message is signed together with its roster, so that a later one cannot make it look recent.
    fn purpose(&self) -> String {
        format!("message {}", hex::encode(self.signature.0))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Signed {
    roster: SignedRoster,
    pub by: MemberName,
    text: String,
    signature: Proof,
}

impl Signed {
    pub fn roster(&self) -> &SignedRoster {
        &self.roster
    }
}

pub struct Signer {
    pub name: MemberName,
    secret: SigningKey,
}

impl Signer {
    pub fn new(name: MemberName, secret: &Key) -> Self {
        Self { name, secret: SigningKey::from_bytes(&secret.0) }
    }

    pub fn public(&self) -> Key {
        Key(self.secret.verifying_key().to_bytes())
    }

    pub fn sign_roster(&self, roster: &Roster) -> serde_json::Result<SignedRoster> {
        serde_json::to_string(roster)
            .map(|text| SignedRoster { signature: Proof::new(&self.secret, "roster", &text), text })
    }

    pub fn sign(&self, roster: SignedRoster, body: &impl Serialize) -> serde_json::Result<Signed> {
        let text = serde_json::to_string(body)?;
        Ok(Signed {
            signature: Proof::new(&self.secret, &roster.purpose(), &text),
            roster,
            by: self.name.clone(),
            text,
        })
    }
}

/// The newest roster that a member has seen. An older one never replaces it, so a revocation cannot be undone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trust {
    pub authority: Key,
    roster: Roster,
    signed: Option<SignedRoster>,
    /// Of whoever spoke last. To unpack it takes a tenth of the time of a check.
    #[serde(skip)]
    last_key: Option<VerifyingKey>,
}

impl Trust {
    pub fn new(authority: Key) -> Self {
        Self { authority, roster: Roster::default(), signed: None, last_key: None }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn signed_roster(&self) -> Option<&SignedRoster> {
        self.signed.as_ref()
    }

    pub fn learn(&mut self, signed: &SignedRoster) -> Result<(), Refusal> {
        if self.signed.as_ref() != Some(signed) {
            let roster: Roster = signed.signature.open(&verifying_key(&self.authority)?, "roster", &signed.text)?;
            if roster.serial > self.roster.serial {
                (self.roster, self.signed) = (roster, Some(signed.clone()));
            }
        }
        Ok(())
    }

    pub fn has_operator(&self, name: &MemberName) -> bool {
        self.roster.people.get(name).is_some_and(|person| person.role == Role::Operator)
    }

    /// What was signed, and by whom. `needs` says which role that takes.
    pub fn open<T: DeserializeOwned>(
        &mut self,
        signed: &Signed,
        needs: impl Fn(&T) -> Role,
    ) -> Result<(T, &Person), Refusal> {
        self.learn(&signed.roster)?;
        let person = self.roster.people.get(&signed.by).ok_or_else(|| Refusal::Unknown(signed.by.clone()))?;
        let known = self.last_key.filter(|key| *key.as_bytes() == person.key.0);
        let key = self.last_key.insert(known.map_or_else(|| verifying_key(&person.key), Ok)?);
        let body = signed.signature.open(key, &signed.roster.purpose(), &signed.text)?;
        if person.role < needs(&body) { Err(Refusal::Forbidden(signed.by.clone())) } else { Ok((body, person)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signer(name: &str, seed: u8) -> Signer {
        Signer::new(name.parse().unwrap(), &Key([seed; 32]))
    }

    fn roster(by: &Signer, serial: u64, people: &[(&Signer, Role)]) -> SignedRoster {
        let person = |&(it, role): &(&Signer, Role)| {
            (it.name.clone(), Person { key: it.public(), role, groups: BTreeSet::new() })
        };
        by.sign_roster(&Roster { serial, people: people.iter().map(person).collect() }).unwrap()
    }

    #[test]
    fn only_an_operator_on_the_newest_roster_is_obeyed() {
        let (authority, ann, bob) = (signer("authority", 1), signer("ann", 2), signer("bob", 3));
        let first = roster(&authority, 1, &[(&ann, Role::Operator), (&bob, Role::Approver)]);
        let mut trust = Trust::new(authority.public());
        let mut open = |signed: &Signed| trust.open(signed, |_: &String| Role::Operator).map(|(body, _)| body);

        let order = ann.sign(first.clone(), &"kill").unwrap();
        assert_eq!(open(&order).unwrap(), "kill");
        assert!(matches!(open(&Signed { text: "\"resume\"".into(), ..order.clone() }), Err(Refusal::Forged)));
        let bobs = bob.sign(first, &"kill").unwrap();
        assert!(matches!(open(&bobs), Err(Refusal::Forbidden(_))));
        assert!(matches!(open(&Signed { by: ann.name.clone(), ..bobs }), Err(Refusal::Forged)));
        let home_made = roster(&bob, 9, &[(&bob, Role::Operator)]);
        assert!(matches!(open(&bob.sign(home_made, &"kill").unwrap()), Err(Refusal::Forged)));

        let second = roster(&authority, 2, &[(&bob, Role::Operator)]);
        assert!(open(&bob.sign(second, &"kill").unwrap()).is_ok());
        assert!(matches!(open(&order), Err(Refusal::Unknown(_))));
    }

    #[test]
    fn nothing_passes_as_signed_with_a_weak_key() {
        // With the neutral point as the key, that point and a zero are a signature of every text.
        let neutral: [u8; 64] = std::array::from_fn(|at| u8::from(at == 0));
        let key = Key(*neutral.first_chunk().unwrap());
        let forged = SignedRoster { text: r#"{"serial":1,"people":{}}"#.into(), signature: Proof(neutral) };
        let unchecked = VerifyingKey::from_bytes(&key.0).unwrap();
        assert!(forged.signature.open::<Roster>(&unchecked, "roster", &forged.text).is_ok());
        assert!(matches!(Trust::new(key).learn(&forged), Err(Refusal::Forged)));
    }
}
