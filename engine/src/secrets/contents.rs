//! Looks for secrets in a file's bytes, through compression and encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};

use super::vault::{Secret, Vault};

const MAX_LAYERS: usize = 4;
/// How much may be unpacked from one file.
const MAX_UNPACKED: usize = 16 << 20;
/// A shorter run of base64 or hex digits is a word or a hash.
const ENCODED_BYTES: usize = 48;
const ZIP_ENTRY: &[u8] = b"PK\x03\x04";
/// xz, zstd, bzip2, 7-Zip, LZ4, OpenSSL, age and OpenPGP.
const SEALED: [&[u8]; 8] = [
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
    b"BZh",
    b"7z\xbc\xaf",
    b"\x04\x22\x4d\x18",
    b"Salted__",
    b"age-encr",
    b"\x8c\x0d\x04",
];

#[derive(Debug, PartialEq, Eq)]
pub enum Contents<'v> {
    Clean,
    Holds(Vec<&'v Secret>),
    /// It is packed or encrypted in a way that cannot be seen through.
    Opaque,
}

struct Inspection<'v> {
    vault: &'v Vault,
    found: Vec<&'v Secret>,
    is_opaque: bool,
    room: usize,
}

impl Vault {
    pub fn inspect(&self, bytes: &[u8]) -> Contents<'_> {
        let mut inspection = Inspection { vault: self, found: Vec::new(), is_opaque: false, room: MAX_UNPACKED };
        inspection.look(bytes, 0);
        match inspection {
            Inspection { found, .. } if !found.is_empty() => Contents::Holds(found),
            Inspection { is_opaque: true, .. } => Contents::Opaque,
            _ => Contents::Clean,
        }
    }
}

impl Inspection<'_> {
    fn look(&mut self, bytes: &[u8], layer: usize) {
        for (secret, _) in self.vault.find(bytes) {
            self.found.extend((!self.found.contains(&secret)).then_some(secret));
        }
        self.is_opaque |= layer > MAX_LAYERS || SEALED.iter().any(|magic| bytes.starts_with(magic));
        if layer > MAX_LAYERS {
            return;
        }
        match bytes {
            [0x1f, 0x8b, ..] => self.unpack(MultiGzDecoder::new(bytes), layer),
            // As git keeps its objects.
            [0x78, 0x01 | 0x9c | 0xda, ..] => self.unpack(ZlibDecoder::new(bytes), layer),
            _ if bytes.starts_with(ZIP_ENTRY) => self.unzip(bytes, layer),
            _ => self.decode(bytes, layer),
        }
    }

    fn unpack(&mut self, packed: impl Read, layer: usize) {
        let mut plain = Vec::new();
        let read = packed.take(self.room as u64).read_to_end(&mut plain);
        self.room -= plain.len();
        self.is_opaque |= read.is_err() || self.room == 0;
        self.look(&plain, layer + 1);
    }

    /// Goes by each entry's own header, since the list at the end need not name them all.
    fn unzip(&mut self, bytes: &[u8], layer: usize) {
        const HEADER: usize = 30;
        for at in (0..bytes.len().saturating_sub(HEADER)).filter(|&at| bytes[at..].starts_with(ZIP_ENTRY)) {
            let number = |offset: usize| usize::from(u16::from_le_bytes([bytes[at + offset], bytes[at + offset + 1]]));
            let data = bytes.get(at + HEADER + number(26) + number(28)..).unwrap_or_default();
            match (number(6) & 1, number(8)) {
                (0, 0) => {}
                (0, 8) if self.room > 0 => self.unpack(DeflateDecoder::new(data), layer),
                _ => self.is_opaque = true,
            }
        }
    }

    fn decode(&mut self, bytes: &[u8], layer: usize) {
        let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/\r\n".contains(byte);
        for run in bytes.split(|byte| !is_digit(byte)).filter(|run| run.len() >= ENCODED_BYTES) {
            let digits: Vec<_> = run.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let plain = hex::decode(&digits).ok().or_else(|| STANDARD_NO_PAD.decode(&digits).ok());
            if let Some(plain) = plain.filter(|_| layer < MAX_LAYERS) {
                self.look(&plain, layer + 1);
            }
        }
    }
}
