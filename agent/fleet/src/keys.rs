//! The symmetric keys, which keep a server from forging what hosts report and from reading what they share.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hmac;
use ring::rand::{SecureRandom, SystemRandom};
use sinkwatch_api::fleet::Key;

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

/// Puts a tag before `body` that binds it to its subject.
pub fn authenticate(key: &Key, subject: &str, body: &[u8]) -> Vec<u8> {
    [&tag(&derive(key, subject), &[body]), body].concat()
}

pub fn authentic<'a>(key: &Key, subject: &str, payload: &'a [u8]) -> Option<&'a [u8]> {
    let (tag, body) = payload.split_at_checked(TAG_BYTES)?;
    hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, &derive(key, subject).0), body, tag).ok().map(|()| body)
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
    use super::*;

    #[test]
    fn a_message_opens_only_with_its_key_under_its_subject_and_unaltered() {
        let (key, other) = (Key([1; 32]), Key([2; 32]));
        let (tagged, sealed) = (authenticate(&key, "a", b"text"), encrypt(&key, "a", b"text".into()).unwrap());
        assert!(!sealed.windows(4).any(|it| it == b"text"));
        for (key, subject, flip, opens) in
            [(key, "a", 0, true), (other, "a", 0, false), (key, "b", 0, false), (key, "a", 1, false)]
        {
            let [tagged, mut sealed] =
                [&tagged, &sealed].map(|it| [&it[..it.len() - 1], &[it[it.len() - 1] ^ flip]].concat());
            assert_eq!(authentic(&key, subject, &tagged), opens.then_some(&b"text"[..]));
            assert_eq!(decrypt(&key, subject, &mut sealed), opens.then_some(&b"text"[..]));
        }
    }
}
