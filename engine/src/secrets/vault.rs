//! Knows secrets by keyed fingerprints, and finds them in text without having their values.

use std::collections::HashMap;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::values::{Found, Kept, MIN_BYTES, blot, hide_assignments};
use crate::label::Label;
use crate::mask::shapes;
use crate::place::Place;
use crate::provenance::decode::span_of;
use crate::provenance::{Entry, Observed, Recalled};

/// Each half of a value as long as this is a secret too.
const HALVED_BYTES: usize = 24;
const START_BITS: u32 = 20;
const MAX_SECRETS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Fingerprint {
    start: u32,
    len: usize,
    #[serde(with = "hex")]
    digest: [u8; 12],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    pub name: String,
    pub services: Vec<Place>,
    pub kept: Kept,
    /// That of the value itself, and then those of its other spellings.
    fingerprints: Vec<Fingerprint>,
}

impl Secret {
    /// The same for the same value.
    pub fn id(&self) -> String {
        self.fingerprints.first().map(|it| hex::encode(it.digest)).unwrap_or_default()
    }
}

/// The secrets of one user.
#[derive(Clone)]
pub struct Vault {
    key: [u8; 32],
    multiplier: u64,
    /// Oldest first.
    secrets: Vec<Secret>,
    /// The secret and the fingerprint, by their places in the lists.
    by_start: HashMap<u32, Vec<(usize, usize)>>,
    /// A bit for each key of that map, which spares nearly every look into it.
    starts: Vec<u64>,
}

/// What base64 makes of `value` wherever it starts in a stream, less the digits that its neighbours bear on.
fn base64_cores(value: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    [STANDARD_NO_PAD, URL_SAFE_NO_PAD].into_iter().flat_map(move |alphabet| {
        (0..3).map(move |skipped| {
            let rest = &value[skipped..];
            alphabet.encode(&rest[..rest.len() / 3 * 3]).into_bytes()
        })
    })
}

fn spellings(value: &[u8]) -> Vec<Vec<u8>> {
    let rot13 = |byte: &u8| match byte.to_ascii_lowercase() {
        b'a'..=b'm' => byte + 13,
        b'n'..=b'z' => byte - 13,
        _ => *byte,
    };
    let mut all = vec![value.to_vec(), value.iter().rev().copied().collect(), value.iter().map(rot13).collect()];
    all.extend([hex::encode(value), percent_encode(value, NON_ALPHANUMERIC).to_string()].map(String::into_bytes));
    all.extend(base64_cores(value).filter(|core| core.len() >= 8));
    if value.len() >= HALVED_BYTES {
        all.extend(<[_; 2]>::from(value.split_at(value.len() / 2)).map(<[u8]>::to_vec));
    }
    all
}

/// Neither case nor white space hides a value: DNS changes the one, and tools that wrap lines the other.
fn folded(text: &[u8]) -> Vec<u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect()
}

impl Vault {
    pub fn new(key: [u8; 32], secrets: impl IntoIterator<Item = Secret>) -> Self {
        let multiplier = bytemuck::pod_read_unaligned::<u64>(&Sha256::digest(key)[..8]) | 1;
        let mut vault = Self {
            key,
            multiplier,
            secrets: secrets.into_iter().collect(),
            by_start: HashMap::new(),
            starts: Vec::new(),
        };
        vault.index_from(0);
        vault
    }

    pub fn is_empty(&self) -> bool {
        self.secrets.is_empty()
    }

    fn start_of(&self, window: &[u8]) -> u32 {
        let number = window[..MIN_BYTES].iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        u32::try_from(number.wrapping_mul(self.multiplier) >> (u64::BITS - START_BITS)).unwrap_or(0)
    }

    fn digest_of(&self, folded: &[u8]) -> [u8; 12] {
        bytemuck::pod_read_unaligned(&Sha256::new().chain_update(self.key).chain_update(folded).finalize()[..12])
    }

    fn index_from(&mut self, first: usize) {
        for (number, secret) in self.secrets.iter().enumerate().skip(first) {
            self.starts.resize(1 << (START_BITS - 6), 0);
            for (index, Fingerprint { start, .. }) in secret.fingerprints.iter().enumerate() {
                self.by_start.entry(*start).or_default().push((number, index));
                self.starts.get_mut(*start as usize / 64).into_iter().for_each(|word| *word |= 1 << (start % 64));
            }
        }
    }

    /// Returns the secret if it is new or has new services, and those that had to make room for it.
    pub fn learn(&mut self, Found { name, value, services, kept }: &Found) -> (Option<Secret>, Vec<Secret>) {
        let mut fingerprints = Vec::<Fingerprint>::new();
        for spelling in spellings(value.as_bytes()).iter().map(|it| folded(it)).filter(|it| it.len() >= MIN_BYTES) {
            let print =
                Fingerprint { start: self.start_of(&spelling), len: spelling.len(), digest: self.digest_of(&spelling) };
            fingerprints.extend((!fingerprints.contains(&print)).then_some(print));
        }
        let Some(first) = fingerprints.first() else { return (None, Vec::new()) };
        if let Some(known) = self.secrets.iter_mut().find(|it| it.fingerprints.first() == Some(first)) {
            // A copy under another name, beside another link, must not give it another service.
            let is_news = known.name.is_empty() || (known.name == *name && known.services != *services);
            if !is_news || name.is_empty() {
                return (None, Vec::new());
            }
            (known.name, known.services) = (name.clone(), services.clone());
            return (Some(known.clone()), Vec::new());
        }
        let mut dropped = Vec::new();
        if self.secrets.len() >= MAX_SECRETS {
            // The oldest stay, so that a flood of decoys does not push out what was there before it.
            dropped.extend(self.secrets.drain(MAX_SECRETS / 2..MAX_SECRETS * 3 / 4));
            (self.by_start, self.starts) = Default::default();
            self.index_from(0);
        }
        self.secrets.push(Secret { name: name.clone(), services: services.clone(), kept: *kept, fingerprints });
        self.index_from(self.secrets.len() - 1);
        (self.secrets.last().cloned(), dropped)
    }

    /// Each place where `text` spells a secret.
    pub fn find(&self, text: &[u8]) -> Vec<(&Secret, Range<usize>)> {
        if self.secrets.is_empty() {
            return Vec::new();
        }
        let (letters, mut found) = (folded(text), Vec::new());
        for (at, window) in letters.windows(MIN_BYTES).enumerate() {
            let start = self.start_of(window);
            if self.starts[start as usize / 64] >> (start % 64) & 1 == 0 {
                continue;
            }
            for &(number, index) in self.by_start.get(&start).into_iter().flatten() {
                let Fingerprint { len, digest, .. } = &self.secrets[number].fingerprints[index];
                if letters.get(at..at + len).is_some_and(|it| self.digest_of(it) == *digest) {
                    found.push((&self.secrets[number], at..at + len));
                }
            }
        }
        if !found.is_empty() {
            let offsets: Vec<_> = (0..text.len()).filter(|&at| !text[at].is_ascii_whitespace()).collect();
            found.iter_mut().for_each(|(_, span)| *span = offsets[span.start]..offsets[span.end - 1] + 1);
        }
        found
    }

    /// Makes an entry fit to be stored. What a stranger merely calls a secret stays, or he could keep any value of his
    /// from being traced after a restart.
    pub fn hide_in_entry(&self, entry: &mut Entry) {
        match entry {
            Entry::Observed(observed) | Entry::Recalled(Recalled { observed, .. }) => self.hide_in_text(observed),
            Entry::Issued(issued) => issued.values.iter_mut().for_each(|(value, _)| _ = self.hide(value)),
            Entry::Forgotten(_) => {}
        }
    }

    fn hide_in_text(&self, Observed { text, labelling, .. }: &mut Observed) {
        let (labels, mut spans) = (labelling.all(), Vec::new());
        let note = |secret| spans.push(span_of(secret, text));
        if labels.iter().all(Label::is_user) {
            shapes::find(text, note)
        } else {
            shapes::find_keys(text, note)
        }
        spans.extend(self.find(text.as_bytes()).into_iter().map(|(_, span)| span));
        blot(text, &spans);
        if labels.contains(&Label::secret()) {
            hide_assignments(text);
        }
    }

    /// Blots out every secret, and says whether there was any.
    pub fn hide(&self, text: &mut String) -> bool {
        let spans: Vec<_> = self.find(text.as_bytes()).into_iter().map(|(_, span)| span).collect();
        blot(text, &spans);
        !spans.is_empty()
    }
}
