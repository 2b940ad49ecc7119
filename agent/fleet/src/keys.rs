//! The symmetric keys, which keep a server from forging what hosts report and from reading what they share.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hmac;
use ring::rand::{SecureRandom, SystemRandom};
use sinkwatch_api::fleet::{HostCredentials, Key, MemberName};

use crate::error::{Error, Result};

const TAG_BYTES: usize = 32;

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).map_err(|_| Error::Keys("the kernel gives no random bytes".into()))?;
    Ok(bytes)
}

fn tag(key: &Key, parts: &[&[u8]]) -> [u8; TAG_BYTES] {
    let mut context = hmac::Context::with_key(&hmac::Key::new(hmac::HMAC_SHA256, &key.0));
    parts.iter().for_each(|part| context.update(part));
    let tag = context.sign();
    std::array::from_fn(|index| tag.as_ref()[index])
}

pub fn derive(key: &Key, name: &str) -> Key {
    Key(tag(key, &[name.as_bytes()]))
}

/// That of a host. One that is added again under the same name gets another.
pub fn report_key(reports_key: &Key, host: &MemberName, joined: u64) -> Key {
    derive(reports_key, &format!("{host} {joined}"))
}

/// Puts before `body` when the host joined, and a tag that binds it to its subject.
pub fn report(host: &HostCredentials, subject: &str, body: &[u8]) -> Vec<u8> {
    [&host.joined.to_be_bytes()[..], &tag(&derive(&host.report_key, subject), &[body]), body].concat()
}

/// When its sender joined, and its body. `key` gives the report key of whoever joined then.
pub fn open_report<'a>(key: impl Fn(u64) -> Key, subject: &str, payload: &'a [u8]) -> Option<(u64, &'a [u8])> {
    let (joined, rest) = payload.split_first_chunk()?;
    let (joined, (tag, body)) = (u64::from_be_bytes(*joined), rest.split_at_checked(TAG_BYTES)?);
    let key = hmac::Key::new(hmac::HMAC_SHA256, &derive(&key(joined), subject).0);
    hmac::verify(&key, body, tag).ok().map(|()| (joined, body))
}

/// Each subject has a key of its own, so a message cannot be moved to another.
fn cipher(key: &Key, subject: &str) -> Option<LessSafeKey> {
    UnboundKey::new(&CHACHA20_POLY1305, &derive(key, subject).0).ok().map(LessSafeKey::new)
}

pub fn encrypt(key: &Key, subject: &str, mut body: Vec<u8>) -> Result<Vec<u8>> {
    let nonce = random::<NONCE_LEN>()?;
    cipher(key, subject)
        .and_then(|it| it.seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut body).ok())
        .ok_or_else(|| Error::Keys("a message cannot be encrypted".into()))?;
    Ok([&nonce, &body[..]].concat())
}

pub fn decrypt<'a>(key: &Key, subject: &str, payload: &'a mut [u8]) -> Option<&'a [u8]> {
    let (nonce, body) = payload.split_first_chunk_mut()?;
    Some(cipher(key, subject)?.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), body).ok()?)
}

#[cfg(test)]
mod tests {
    use sinkwatch_api::fleet::Access;

    use super::*;

    #[test]
    fn a_message_opens_only_with_its_key_under_its_subject_and_unaltered() {
        let (key, other) = (Key([1; 32]), Key([2; 32]));
        let nats = Access { servers: Vec::new(), replicas: 1, ca: None, nkey: String::new() };
        let host = "a".parse().unwrap();
        let host = HostCredentials { host, joined: 7, authority: other, report_key: key, shared_key: other, nats };
        let (tagged, sealed) = (report(&host, "a", b"text"), encrypt(&key, "a", b"text".into()).unwrap());
        assert!(!sealed.windows(4).any(|it| it == b"text"));
        for (key, subject, flip, opens) in
            [(key, "a", 0, true), (other, "a", 0, false), (key, "b", 0, false), (key, "a", 1, false)]
        {
            let [tagged, mut sealed] =
                [&tagged, &sealed].map(|it| [&it[..it.len() - 1], &[it[it.len() - 1] ^ flip]].concat());
            assert_eq!(open_report(|_| key, subject, &tagged), opens.then_some((7, &b"text"[..])));
            assert_eq!(decrypt(&key, subject, &mut sealed), opens.then_some(&b"text"[..]));
        }
    }
}
