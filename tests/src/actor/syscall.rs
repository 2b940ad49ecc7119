//! A system call as data, which a test writes and an actor makes.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::host::IS_ARM64;

/// A [`Syscall`] from its name in `libc` and its arguments: `sys!(SYS_chmod, &path, 0o600)`.
#[macro_export]
macro_rules! sys {
    ($name:ident $(, $arg:expr)* $(,)?) => {
        $crate::Syscall::new(stringify!($name), $crate::actor::numbers::$name, vec![$($crate::Arg::from($arg)),*])
    };
}

/// An [`Arg::Words`] from its members.
#[macro_export]
macro_rules! words {
    ($($arg:expr),* $(,)?) => { $crate::Arg::Words(vec![$($crate::Arg::from($arg)),*]) };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Syscall {
    pub(super) name: String,
    pub(super) number: i64,
    pub(super) args: Vec<Arg>,
    pub(super) is_32_bit: bool,
}

impl Syscall {
    pub fn new(name: &str, number: i64, args: Vec<Arg>) -> Self {
        Self { name: name.to_owned(), number, args, is_32_bit: false }
    }

    /// The same call in this machine's 32-bit ABI, where it has one of these numbers.
    pub fn in_32_bits(self, i386: i64, arm: i64) -> Self {
        if IS_ARM64 {
            super::arm64::provide_helper();
        }
        Self { number: if IS_ARM64 { arm } else { i386 }, is_32_bit: true, ..self }
    }
}

impl fmt::Display for Syscall {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{}{} {:.200}",
            self.name,
            if self.is_32_bit { " (32-bit)" } else { "" },
            format!("{:?}", self.args)
        )
    }
}

/// All but `Number` are put in the actor's memory and passed by address.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Arg {
    Number(i64),
    /// Followed by a NUL.
    Text(String),
    Bytes(Vec<u8>),
    Zeros(usize),
    /// An array or struct whose members each take a word of the calling ABI, as `argv`, `iovec` and `msghdr` do.
    Words(Vec<Arg>),
}

impl Arg {
    /// The value of its register. `store` puts bytes in memory, and returns their address.
    pub(super) fn place(&self, word: usize, store: &mut impl FnMut(&[u8]) -> i64) -> i64 {
        let bytes = match self {
            Self::Number(number) => return *number,
            Self::Zeros(length) => vec![0; *length],
            Self::Text(text) => [text.as_bytes(), &[0]].concat(),
            Self::Bytes(bytes) => bytes.clone(),
            Self::Words(members) => members
                .iter()
                .flat_map(|member| member.place(word, store).to_le_bytes().into_iter().take(word))
                .collect(),
        };
        store(&bytes)
    }
}

macro_rules! from_numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Arg {
            fn from(number: $type) -> Self {
                Self::Number(i64::try_from(number).expect("a word"))
            }
        }
    )*};
}
from_numbers!(i32, u32, i64, u64, usize);

impl<T: AsRef<str> + ?Sized> From<&T> for Arg {
    fn from(text: &T) -> Self {
        Self::Text(text.as_ref().to_owned())
    }
}

pub type Outcome = Result<i64, Failure>;

pub const REFUSED: Outcome = Err(Failure::Errno(libc::EPERM));
pub const DIED: Outcome = Err(Failure::Died);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Errno(i32),
    /// The actor ended before it could answer.
    Died,
}

impl Failure {
    /// Reads a result as the kernel gives it.
    pub fn check(result: i64) -> Outcome {
        if result < 0 { Err(Self::Errno(i32::try_from(-result).expect("an error number"))) } else { Ok(result) }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Errno(errno) => write!(out, "{}", io::Error::from_raw_os_error(*errno)),
            Self::Died => out.write_str("the actor died"),
        }
    }
}
