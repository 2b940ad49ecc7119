//! The line between a test and one actor thread.
//!
//! It is a socket pair, handed down as a descriptor. Having no name, it is beyond any rule and leaves no event, and it
//! does not depend on the actor's parent, which may be dead or frozen.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::syscall::{Arg, Syscall};
use crate::sys;
use crate::wait::patience;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Perform(Syscall),
    /// Answered with how many times it succeeded.
    Repeat(Vec<Syscall>, u32),
    /// Answered with the address.
    Place(Arg),
    Peek(i64, usize),
    Poke(i64, Vec<u8>),
    /// Answered with the address of the count of signals caught.
    Catch(i32),
    /// The next two are followed by the new actor's channel, on which it answers with its process id.
    Fork,
    Thread,
    /// The last three are answered once they have begun, and never end.
    Flip(i64, [u8; 2]),
    Hop,
    Swarm,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub value: i64,
    pub bytes: Vec<u8>,
}

impl From<i64> for Answer {
    fn from(value: i64) -> Self {
        Self { value, bytes: Vec::new() }
    }
}

pub struct Channel(pub UnixStream);

impl Channel {
    /// Makes a channel, and passes its other end over this one.
    pub fn offer(&self) -> io::Result<Self> {
        let (near, far) = UnixStream::pair()?;
        near.set_read_timeout(Some(patience()))?;
        sys::send_descriptor(&self.0, far.as_fd())?;
        Ok(Self(near))
    }

    pub fn take_offer(&self) -> io::Result<Self> {
        Ok(Self(sys::receive_descriptor(&self.0)?.into()))
    }

    pub fn send(&self, message: &impl Serialize) -> io::Result<()> {
        let json = serde_json::to_vec(message)?;
        (&self.0).write_all(&[&json.len().to_ne_bytes()[..], &json].concat())
    }

    /// Reads by length, because reading ahead would discard a descriptor that follows.
    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<T> {
        let mut length = [0; size_of::<usize>()];
        (&self.0).read_exact(&mut length)?;
        let mut json = vec![0; usize::from_ne_bytes(length)];
        (&self.0).read_exact(&mut json)?;
        Ok(serde_json::from_slice(&json)?)
    }
}
