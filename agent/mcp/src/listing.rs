//! Starts a server only to ask for its tools' definitions, for `policy draft`.

use std::io::{BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use sinkwatch_host::signals::die_with_parent;

use crate::wire;

/// For all of it. `npx` may have to fetch the server first.
const PATIENCE: Duration = Duration::from_secs(120);
const MAX_PAGES: u32 = 256;

struct Session {
    requests: ChildStdin,
    replies: Receiver<Value>,
    deadline: Instant,
}

impl Session {
    /// Returns the whole reply, which may be an error.
    fn ask(&mut self, id: u32, method: &str, params: &Value) -> Result<Value> {
        let ended = || format!("it ended or hung before it answered `{method}`");
        writeln!(self.requests, "{}", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
            .with_context(ended)?;
        loop {
            let reply = self
                .replies
                .recv_timeout(self.deadline.saturating_duration_since(Instant::now()))
                .ok()
                .with_context(ended)?;
            if reply["id"] == id && reply["method"].is_null() {
                return Ok(reply);
            }
        }
    }

    fn tools(&mut self) -> Result<Vec<Value>> {
        let client = json!({"name": "sinkwatch", "version": env!("CARGO_PKG_VERSION")});
        let greeting = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
        let mut params = json!({});
        if self.ask(0, "initialize", &greeting)?["error"].is_null() {
            writeln!(self.requests, r#"{{"jsonrpc":"2.0","method":"notifications/initialized"}}"#)?;
        } else {
            // The stateless generation has no greeting.
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientInfo": client,
                "io.modelcontextprotocol/clientCapabilities": {},
            });
        }
        let mut tools = Vec::new();
        for id in 1..=MAX_PAGES {
            let reply = self.ask(id, "tools/list", &params)?;
            let page = reply["result"]["tools"].as_array();
            tools.extend_from_slice(page.with_context(|| format!("it lists no tools: {}", reply["error"]))?);
            params["cursor"] = reply["result"]["nextCursor"].clone();
            if params["cursor"].is_null() {
                return Ok(tools);
            }
        }
        bail!("its list of tools has over {MAX_PAGES} pages")
    }
}

pub fn tools_of(mut command: Command) -> Result<Vec<Value>> {
    die_with_parent(&mut command);
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (requests, output) = server.stdin.take().zip(server.stdout.take()).context("it has no pipes")?;
    let (tell, replies) = mpsc::sync_channel(16);
    std::thread::spawn(move || {
        let mut output = BufReader::new(output);
        let messages = std::iter::from_fn(|| wire::next(&mut output).ok()?).flatten().flatten();
        messages.map(|message| message.body().clone()).try_for_each(|body| tell.send(body))
    });
    let tools = Session { requests, replies, deadline: Instant::now() + PATIENCE }.tools();
    // With its input closed, it may have ended already.
    let _ = server.kill().and_then(|()| server.wait());
    tools
}
