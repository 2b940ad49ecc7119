//! Asks Codex which hooks it would run. It alone knows its cloud's requirements, and how its version computes trust.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};

use super::Invocation;
use super::handlers::Handler;

const PATIENCE: Duration = Duration::from_secs(15);
const LIST_ID: u32 = 2;

pub struct Listed {
    pub handler: Handler,
    pub enabled: bool,
    pub trusted: bool,
}

fn listed(hook: &Value) -> Option<Listed> {
    let mut event = hook["eventName"].as_str()?.to_owned();
    event.get_mut(..1)?.make_ascii_uppercase();
    let entry = json!({
        "type": hook["handlerType"], "command": hook["command"], "async": hook["async"], "timeout": hook["timeoutSec"],
    });
    let source = hook["sourcePath"].as_str()?.to_owned();
    Some(Listed {
        handler: Handler { source, event, place: (0, 0), matcher: hook["matcher"].clone(), entry },
        enabled: hook["enabled"].as_bool()?,
        trusted: ["trusted", "managed"].contains(&hook["trustStatus"].as_str()?),
    })
}

/// None if Codex is not installed, or gives no answer that is understood. `flags` are those that change its settings.
pub fn list_hooks(invocation: &Invocation, flags: &[String]) -> Option<Vec<Listed>> {
    let environment = &invocation.environment;
    let mut command = Command::new(environment.find_program(&invocation.program)?);
    command.args(flags).arg("app-server").env_clear().envs(&environment.variables).current_dir(&environment.folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let client = json!({"name": "sinkwatch", "version": env!("CARGO_PKG_VERSION")});
    let requests = [
        json!({"id": 1, "method": "initialize", "params": {"clientInfo": client}}),
        json!({"method": "initialized"}),
        json!({"id": LIST_ID, "method": "hooks/list", "params": {"cwds": [environment.folder.to_str()?]}}),
    ];

    // A group of its own, as npm's `codex` may be a script with the real one as its child.
    let mut server = command.process_group(0).spawn().ok()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take())?;
    let (tell, answer) = mpsc::channel();
    std::thread::spawn(move || {
        requests.iter().try_for_each(|request| writeln!(input, "{request}")).ok()?;
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        let mut messages = lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        tell.send(messages.find(|message| message["id"] == LIST_ID)?).ok()
    });
    let answer = answer.recv_timeout(PATIENCE);
    // It may have ended by itself.
    let _ = kill_process_group(Pid::from_child(&server), Signal::KILL);
    server.wait().ok()?;
    answer.ok()?["result"]["data"][0]["hooks"].as_array()?.iter().map(listed).collect()
}
