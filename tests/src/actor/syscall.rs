//! A system call as data, which a test writes and an actor makes.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// A [`Syscall`] from its name in `libc` and its arguments: `sys!(SYS_chmod, &path, 0o600)`.
#[macro_export]
macro_rules! sys {
    ($name:ident $(, $arg:expr)* $(,)?) => {
        $crate::Syscall::new(stringify!($name), libc::$name, vec![$($crate::Arg::from($arg)),*])
    };
}

/// An [`Arg::Words`] from its members.
#[macro_export]
macro_rules! words {
    ($($arg:expr),* $(,)?) => { $crate::Arg::Words(vec![$($crate::Arg::from($arg)),*]) };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Syscall {
    name: String,
    pub(super) number: i64,
    pub(super) args: Vec<Arg>,
    pub(super) i386: bool,
}

impl Syscall {
    pub fn new(name: &str, number: i64, args: Vec<Arg>) -> Self {
        Self { name: name.to_owned(), number, args, i386: false }
    }

    /// The same call through `int 0x80`, where it has another number.
    pub fn i386(self, number: i64) -> Self {
        Self { number, i386: true, ..self }
    }
}

impl fmt::Display for Syscall {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{} {:.200}", self.name, if self.i386 { " (32-bit)" } else { "" }, format!("{:?}", self.args))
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
