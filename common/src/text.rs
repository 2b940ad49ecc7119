//! The strings that automata read. Everything a rule can name is spelt as one, addresses too.
//!
//! | Family | Text, always followed by a NUL |
//! |---|---|
//! | `Path` | `/resolved/path`, `deleted:/path` for a program with no link left, `@name` for an abstract socket |
//! | `Network` | `#` and 36 hex digits of address and port; `=host.name:` and 4 hex digits of port; `?looked.up.name` |
//! | `Network` | For a reply also `<`, and the same digits as after `#` |
//! | `Path` | `!` and 16 hex digits: the labels of a file that is read |
//! | `Network` | `!` and a letter: a [right](crate::grants::Rights) that the destination has |
//! | `UnlessProgram` | `&`, the script that an interpreter was started on, U+001F and the interpreter's path |
//! | The others | The argument, the agent's or tool's name, or the program's path |

use bytemuck::{Pod, Zeroable};

use crate::repeat::within;
use crate::wire_enum;

/// The longest text, with its NUL.
pub const TEXT_MAX: usize = 4096;
/// The longest part that is copied into a text at once. The verifier wants room for one at any offset.
pub const PIECE_MAX: usize = 256;

pub const ADDRESS_TAG: u8 = b'#';
pub const REPLY_TAG: u8 = b'<';
pub const HOST_TAG: u8 = b'=';
pub const LOOKUP_TAG: u8 = b'?';
pub const ABSTRACT_TAG: u8 = b'@';
pub const FACT_TAG: u8 = b'!';
pub const SCRIPT_TAG: u8 = b'&';
pub const SCRIPT_END: u8 = 0x1f;
pub const DELETED_TAG: &[u8; 8] = b"deleted:";

/// `bytes[start..end]`. Paths are written from the end backwards, as the walk goes from leaf to root.
#[repr(C, align(8))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Text {
    pub start: u32,
    pub end: u32,
    pub bytes: [u8; TEXT_MAX + PIECE_MAX],
}

wire_enum! {
    /// The texts of one case.
    Slot {
        Target,
        /// The target's name on the host, where a bind mount or namespace gives it another.
        TargetAlias,
        /// The old name in a rename or link.
        Source,
        SourceAlias,
        /// Names, programs and arguments, one after the other.
        Spare,
    }
}

impl Text {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.start, self.end) = (0, 0);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.start >= self.end
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.bytes[within::<TEXT_MAX>(self.end)] = byte;
        self.end = self.end.wrapping_add(1);
    }

    /// Replaces the final byte: with `/` the text reads as the start of everything below it.
    #[inline(always)]
    pub fn end_with(&mut self, byte: u8) {
        self.bytes[within::<TEXT_MAX>(self.end.wrapping_sub(1))] = byte;
    }

    /// Completes a text that holds `=host.name`.
    #[inline(always)]
    pub fn push_port(&mut self, port: [u8; 2]) {
        self.push(b':');
        for digit in [port[0] >> 4, port[0], port[1] >> 4, port[1]] {
            self.push(hex_digit(digit));
        }
        self.push(0);
    }

    #[inline(always)]
    pub fn set_address(&mut self, endpoint: &Endpoint) {
        self.bytes[0] = ADDRESS_TAG;
        for i in 0..18 {
            let byte = if i < 16 { endpoint.address[i] } else { endpoint.port[i - 16] };
            self.bytes[1 + 2 * i] = hex_digit(byte >> 4);
            self.bytes[2 + 2 * i] = hex_digit(byte);
        }
        self.bytes[37] = 0;
        (self.start, self.end) = (0, 38);
    }

    /// Holds `bytes` as they are, so the caller adds the NUL. False if they do not fit.
    #[cfg(not(target_arch = "bpf"))]
    pub fn set(&mut self, bytes: &[u8]) -> bool {
        let Some(end) = u32::try_from(bytes.len()).ok().filter(|_| bytes.len() <= TEXT_MAX) else { return false };
        self.bytes[..bytes.len()].copy_from_slice(bytes);
        (self.start, self.end) = (0, end);
        true
    }
}

/// The lower-case digit for the low four bits. It has no branch, since each would double the verifier's work.
#[inline(always)]
pub const fn hex_digit(bits: u8) -> u8 {
    let value = bits & 0xf;
    b'0' + value + ((value + 6) >> 4) * (b'a' - b'0' - 10)
}

/// An address and port in network byte order. IPv4 is mapped into IPv6, so that both spellings meet the same rules.
#[repr(C, align(4))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Endpoint {
    pub address: [u8; 16],
    pub port: [u8; 2],
    pub padding: [u8; 2],
}

#[cfg(not(target_arch = "bpf"))]
mod socket_addresses {
    use core::net::{IpAddr, Ipv6Addr, SocketAddr};

    use super::Endpoint;

    impl From<SocketAddr> for Endpoint {
        fn from(socket: SocketAddr) -> Self {
            let address = match socket.ip() {
                IpAddr::V4(v4) => v4.to_ipv6_mapped(),
                IpAddr::V6(v6) => v6,
            };
            Self { address: address.octets(), port: socket.port().to_be_bytes(), padding: [0; 2] }
        }
    }

    impl From<Endpoint> for SocketAddr {
        fn from(endpoint: Endpoint) -> Self {
            Self::new(Ipv6Addr::from(endpoint.address).to_canonical(), u16::from_be_bytes(endpoint.port))
        }
    }
}

/// An agent's, session's or tool's name.
#[repr(C, align(8))]
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
pub struct Name {
    len: u64,
    bytes: [u8; Name::MAX + 1],
}

impl Name {
    pub const MAX: usize = 127;

    /// None if `name` is empty, too long or holds a NUL.
    pub fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX + 1];
        bytes[..Self::MAX].get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        (!name.is_empty() && !name.contains('\0')).then_some(Self { len: name.len() as u64, bytes })
    }

    pub fn as_str(&self) -> &str {
        let bytes = usize::try_from(self.len).ok().and_then(|len| self.bytes.get(..len));
        bytes.and_then(|bytes| core::str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn write_to(&self, text: &mut Text) {
        text.bytes[..=Self::MAX].copy_from_slice(&self.bytes);
        (text.start, text.end) = (0, (self.len & 0x7f) as u32 + 1);
    }
}
