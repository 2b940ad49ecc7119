//! The least of HTTP for a model's server and its client, so that the time between them is the proxy's.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::json;

/// The reply that a request asks for, in a header.
#[derive(Clone, Copy, Debug)]
pub enum Reply {
    Text,
    Call,
    /// A stream that never ends.
    Stream,
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    fn new(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn to(address: &str) -> Self {
        Self::new(TcpStream::connect(address).unwrap())
    }

    /// Its head in lower case, and a body whose length that gives. None at the end of the stream.
    pub fn receive(&mut self) -> Option<(String, Vec<u8>)> {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            self.0.read_line(&mut head).ok().filter(|&count| count != 0)?;
        }
        head.make_ascii_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        self.0.read_exact(&mut body).ok().map(|()| (head, body))
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }
}

pub fn request(path: &str, key: &str, reply: Reply, body: &str) -> Vec<u8> {
    let headers =
        format!("Host: model\r\nAuthorization: Bearer {key}\r\nReply: {reply:?}\r\nContent-Length: {}", body.len());
    format!("POST {path}/chat/completions HTTP/1.1\r\n{headers}\r\n\r\n{body}").into()
}

fn answer(head: &str) -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    if head.contains("reply: stream") {
        let event = format!("data: {}\n\n", json!({"choices": [{"delta": {"content": "Let me see."}}]}));
        let headers = "Content-Type: text/event-stream\r\nTransfer-Encoding: chunked";
        return format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{:x}\r\n{event}\r\n", event.len());
    }
    let mut message = json!({"role": "assistant", "content": format!("That is step {number} of the work.")});
    if head.contains("reply: call") {
        let function = json!({"name": "search_tickets", "arguments": json!({"query": "nightly build"}).to_string()});
        message["tool_calls"] = json!([{"id": format!("call_{number:024}"), "type": "function", "function": function}]);
    }
    let body = json!({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).to_string();
    format!("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// Serves until the process ends. Returns its address.
pub fn start_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let serve = |mut connection: Connection| {
        while let Some((head, _)) = connection.receive() {
            connection.send(answer(&head).as_bytes());
        }
    };
    thread::spawn(move || {
        listener.incoming().flatten().for_each(|it| drop(thread::spawn(move || serve(Connection::new(it)))))
    });
    address
}
