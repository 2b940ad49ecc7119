//! NRI's transport: two ttrpc connections, one for each side's requests, in pieces over one socket.
//!
//! | | Its head, in big-endian numbers |
//! |---|---|
//! | A piece | The connection (4 bytes) and the length (4) |
//! | A ttrpc message | The length (4), the stream (4), the type (1) and flags (1) |

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;

use prost::Message;

const TO_PLUGIN: u32 = 1;
const TO_RUNTIME: u32 = 2;
const REQUEST: u8 = 1;
const RESPONSE: u8 = 2;
const HEAD: usize = 10;
const MAX_BYTES: usize = HEAD + (4 << 20);

#[derive(Message)]
struct Request {
    #[prost(string, tag = "1")]
    service: String,
    #[prost(string, tag = "2")]
    method: String,
    #[prost(bytes = "vec", tag = "3")]
    payload: Vec<u8>,
}

#[derive(Message)]
struct Response {
    #[prost(message, optional, tag = "1")]
    status: Option<Status>,
    #[prost(bytes = "vec", tag = "2")]
    payload: Vec<u8>,
}

#[derive(Message)]
struct Status {
    #[prost(int32, tag = "1")]
    code: i32,
    #[prost(string, tag = "2")]
    message: String,
}

pub struct Connection {
    socket: UnixStream,
    /// What has come of each connection's next message.
    unread: [Vec<u8>; 2],
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_be_bytes)
}

fn bounded(length: u32) -> io::Result<usize> {
    Some(length as usize).filter(|&it| it <= MAX_BYTES).ok_or_else(|| io::Error::other("a message is too long"))
}

/// Takes a whole message from the front, if there is one: its stream and its body.
fn take_message(unread: &mut Vec<u8>) -> io::Result<Option<(u32, Vec<u8>)>> {
    let Some((length, stream)) = number(unread, 0).zip(number(unread, 4)) else { return Ok(None) };
    let end = HEAD + bounded(length)?;
    Ok((unread.len() >= end).then(|| (stream, unread.drain(..end).skip(HEAD).collect())))
}

impl Connection {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, unread: Default::default() }
    }

    fn send(&mut self, connection: u32, stream: u32, kind: u8, message: &impl Message) -> io::Result<()> {
        let length = |len| u32::try_from(len).map(u32::to_be_bytes).map_err(io::Error::other);
        let body = message.encode_to_vec();
        let head = [connection.to_be_bytes(), length(HEAD + body.len())?, length(body.len())?, stream.to_be_bytes()];
        self.socket.write_all(&[head.as_flattened(), &[kind, 0], &body].concat())
    }

    /// Does not wait for the answer, since the runtime has requests of its own before it gives that.
    pub fn call(&mut self, method: &str, message: &impl Message) -> io::Result<()> {
        let request = Request {
            service: "nri.pkg.api.v1alpha1.Runtime".into(),
            method: method.into(),
            payload: message.encode_to_vec(),
        };
        self.send(TO_RUNTIME, 1, REQUEST, &request)
    }

    /// Its stream, method and payload. It is an error if the runtime has refused a call of ours.
    pub fn next_request(&mut self) -> io::Result<(u32, String, Vec<u8>)> {
        loop {
            let [requests, responses] = &mut self.unread;
            if let Some((stream, body)) = take_message(requests)? {
                let Request { method, payload, .. } = Request::decode(&*body)?;
                return Ok((stream, method, payload));
            } else if let Some((_, body)) = take_message(responses)? {
                match Response::decode(&*body)?.status {
                    Some(status) if status.code != 0 => return Err(io::Error::other(status.message)),
                    _ => continue,
                }
            }
            let mut head = [[0; 4]; 2];
            self.socket.read_exact(head.as_flattened_mut())?;
            let [connection, length] = head.map(u32::from_be_bytes);
            let mut piece = vec![0; bounded(length)?];
            self.socket.read_exact(&mut piece)?;
            (if connection == TO_PLUGIN { requests } else { responses }).extend(piece);
        }
    }

    pub fn answer(&mut self, stream: u32, payload: Vec<u8>) -> io::Result<()> {
        self.send(TO_PLUGIN, stream, RESPONSE, &Response { status: Some(Status::default()), payload })
    }
}
