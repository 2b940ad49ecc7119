//! What an SDK does, from inside an actor: requests to the daemon, and binding threads. See docs/reference/protocol.md.

use std::ops::Deref;

use serde_json::{Value, json};

use super::{Actor, Arg, Outcome};
use crate::server::Endpoint;
use crate::sys;

const BINDER_MARK: u32 = 0x5357_4231;
/// What a thread can be bound to besides a call.
pub const OUTSIDE: u32 = 1;
pub const UNKNOWN: u32 = 2;

pub struct Call {
    pub id: String,
    pub token: u32,
}

/// A process that is sealed to a call.
pub struct Tool {
    pub call: Call,
    actor: Actor,
}

impl Deref for Tool {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        &self.actor
    }
}

impl Actor {
    /// Opens a new connection to the daemon for the requests that follow, and returns the reply to `hello`.
    #[track_caller]
    pub fn dial(&self) -> Value {
        let fd = self.connect(&Endpoint::unix(libc::SOCK_STREAM, &self.socket)).expect("the daemon can be reached");
        self.connection.set(Some(fd));
        self.request(json!({"op": "hello", "version": 1}))
    }

    /// Uses the connection that this actor inherited from `parent`.
    pub fn borrow_connection(&self, parent: &Self) {
        self.connection.set(parent.connection.get());
    }

    /// Returns the whole reply, with its `ok` or `error`.
    #[track_caller]
    pub fn request(&self, mut request: Value) -> Value {
        if self.connection.get().is_none() {
            self.dial();
        }
        request["id"] = 1.into();
        self.send(self.dialled(), &format!("{request}\n")).expect("the daemon takes the request");
        self.next_message()
    }

    fn dialled(&self) -> i64 {
        self.connection.get().expect("a connection to the daemon")
    }

    #[track_caller]
    pub fn next_message(&self) -> Value {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            let more = self.receive(self.dialled()).unwrap();
            assert!(!more.is_empty(), "the daemon hung up");
            line.extend(more);
        }
        serde_json::from_slice(&line).unwrap()
    }

    /// Asks for a call with one argument from each of `sources`, and returns the reply.
    #[track_caller]
    pub fn propose(&self, session: &str, tool: &str, sources: &[&str]) -> Value {
        let args: Value = sources.iter().map(|source| (*source, "value")).collect();
        let declared: Value = sources.iter().map(|source| json!({"path": [source], "source": source})).collect();
        self.request(json!({"op": "call", "session": session, "tool": tool, "args": args, "declared": declared}))
    }

    #[track_caller]
    pub fn call_in(&self, session: &str, tool: &str, sources: &[&str]) -> Call {
        let reply = self.propose(session, tool, sources);
        match (reply["ok"]["call"].as_str(), reply["ok"]["token"].as_u64(), reply["ok"]["proceed"].as_bool()) {
            (Some(id), Some(token), Some(true)) => Call { id: id.to_owned(), token: token.try_into().unwrap() },
            _ => panic!("the call was not opened: {reply}"),
        }
    }

    #[track_caller]
    pub fn call(&self, tool: &str, sources: &[&str]) -> Call {
        self.call_in("main", tool, sources)
    }

    #[track_caller]
    pub fn inspect(&self, call: &Call) -> Value {
        self.request(json!({"op": "inspect", "call": call.id}))["ok"].take()
    }

    #[track_caller]
    pub fn end(&self, call: &Call) {
        let reply = self.request(json!({"op": "end", "call": call.id}));
        assert!(reply["ok"].is_object(), "{reply}");
    }

    /// Binds this thread to a token, [`OUTSIDE`] or [`UNKNOWN`]. Children inherit the socket that it takes.
    pub fn bind(&self, value: u32) -> Outcome {
        match self.binder.get() {
            Some(binder) => self.set_send_buffer(binder, value),
            None => self.bind_with_new_socket(value),
        }
    }

    pub fn bind_with_new_socket(&self, value: u32) -> Outcome {
        let binder = self.perform(&sys!(SYS_socket, libc::AF_INET, libc::SOCK_DGRAM, 0))?;
        self.set_send_buffer(binder, BINDER_MARK)?;
        self.binder.set(Some(binder));
        self.set_send_buffer(binder, value)
    }

    pub fn set_send_buffer(&self, fd: i64, value: u32) -> Outcome {
        let value = Arg::Bytes(value.to_ne_bytes().to_vec());
        self.perform(&sys!(SYS_setsockopt, fd, libc::SOL_SOCKET, libc::SO_SNDBUF, value, size_of::<u32>()))
    }

    /// Forks a process under `call`, and leaves this thread outside any call.
    #[track_caller]
    pub fn seal(&self, call: Call) -> Tool {
        self.bind(call.token).expect("the thread binds to its call");
        let actor = self.fork();
        self.bind(OUTSIDE).expect("the thread leaves its call");
        Tool { call, actor }
    }

    #[track_caller]
    pub fn tool(&self, name: &str, sources: &[&str]) -> Tool {
        self.seal(self.call(name, sources))
    }

    /// A shell whose command came from a web page.
    #[track_caller]
    pub fn tainted(&self) -> Tool {
        self.tool("shell", &["web"])
    }

    /// A shell whose command came from the user.
    #[track_caller]
    pub fn clean(&self) -> Tool {
        self.tool("shell", &["user"])
    }
}
