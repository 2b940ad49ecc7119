//! One `hook` process, as an enrolled coding agent runs it around each tool call.

use std::fs;

use libc::{O_RDONLY, O_TRUNC, O_WRONLY};
use serde_json::{Value, json};
use sinkwatch_tests::{Actor, Agent, Arg, Process, Scene, host, patience, sys, words};

use crate::conversation::Author;
use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{interleave, seconds};

const RESULT_BYTES: usize = 2000;

/// Has a child of `parent` run a program. Returns the time from its exec until it has ended, and all its output.
fn time(scene: &Scene, parent: &Actor, argv: &[&str], input: &str) -> (f64, String) {
    let (input, output, child) = (scene.file_with("input", input), scene.file("output"), parent.fork());
    let (input, written) = (child.open(&input, O_RDONLY).unwrap(), child.open(&output, O_WRONLY | O_TRUNC).unwrap());
    for (from, to) in [(input, 0), (written, 1), (written, 2)] {
        child.must(&sys!(SYS_dup2, from, to));
    }
    let (home, status) = (format!("SINKWATCH_HOME={}", scene.home), parent.place(Arg::Zeros(size_of::<i32>())));
    let arguments = Arg::Words(argv.iter().map(Arg::from).chain([Arg::Number(0)]).collect());
    let exec = sys!(SYS_execve, argv[0], arguments, words![&home, 0]);
    let process = Process::open(child.pid).unwrap();
    let taken = seconds(|| {
        child.begin(&exec);
        assert!(process.wait(patience()), "{argv:?} hangs");
    });
    parent.must(&sys!(SYS_wait4, child.pid, status, 0, 0));
    let output = fs::read_to_string(output).unwrap();
    assert_eq!(parent.peek_int(status), 0, "{argv:?} failed: {output}");
    (taken, output)
}

/// Speaks as Claude Code does.
struct Host<'a> {
    scene: &'a Scene,
    agent: Agent,
    session: String,
    hook: &'a [&'a str],
}

impl<'a> Host<'a> {
    /// Its session has a prompt and a fetched page already.
    fn new(scene: &'a Scene, hook: &'a [&'a str], author: &mut Author) -> Self {
        let host = Self { scene, agent: scene.agent(), session: host::unique("session"), hook };
        host.tell("UserPromptSubmit", &json!({"prompt": author.prose(1000)}));
        let url = json!({"url": "https://docs.example/guide"});
        host.call("fetch_page", url, author.prose(30_000).into());
        let key = json!({"tool_name": "Read", "tool_input": {"file_path": scene.file(".ssh/id_ed25519")}});
        let (_, refusal) = host.ask("PreToolUse", &key);
        assert!(refusal.contains(r#""deny""#) && refusal.contains("r0"), "the hook does not enforce: {refusal}");
        host
    }

    fn ask(&self, event: &str, fields: &Value) -> (f64, String) {
        let mut payload = fields.clone();
        (payload["hook_event_name"], payload["session_id"]) = (event.into(), self.session.as_str().into());
        (payload["cwd"], payload["permission_mode"]) = (self.scene.folder.as_str().into(), "default".into());
        payload["transcript_path"] = format!("{}/{}.jsonl", self.scene.folder, self.session).into();
        time(self.scene, &self.agent, self.hook, &payload.to_string())
    }

    /// A hook says something if it refuses, fails, or finds that its host is not enrolled.
    fn tell(&self, event: &str, fields: &Value) -> f64 {
        let (taken, said) = self.ask(event, fields);
        assert_eq!(said, "", "the answer to {event}");
        taken
    }

    /// The times of the hooks before and after.
    fn call(&self, tool: &str, input: Value, response: Value) -> [f64; 2] {
        let mut call = json!({"tool_name": tool, "tool_input": input, "tool_use_id": host::unique("toolu_")});
        let before = self.tell("PreToolUse", &call);
        call["tool_response"] = response;
        [before, self.tell("PostToolUse", &call)]
    }

    fn shell(&self, author: &mut Author) -> [f64; 2] {
        let command = format!("git log --oneline -20 --author={} -- src | grep -v Merge", author.address());
        let input = json!({"command": command, "description": "List recent commits", "timeout": 120_000});
        self.call("Bash", input, json!({"stdout": author.prose(RESULT_BYTES), "stderr": "", "interrupted": false}))
    }
}

pub fn run(options: &Options, report: &Report) {
    let scene = Scene::private("", &policy::mixed(policy::USUAL, Reads::Ruled));
    let (direct, mut author) = ([host::sinkwatch(), "hook", "claude-code"], Author::new(0));
    let line = direct.join(" ");
    let by_shell = ["/bin/sh", "-c", &line];
    let (host, shell_host) = (Host::new(&scene, &direct, &mut author), Host::new(&scene, &by_shell, &mut author));

    type Measure<'a> = &'a dyn Fn(&mut Author) -> f64;
    let after = format!("One `hook` process after a tool, with a result of {} KB", RESULT_BYTES / 1000);
    let rows: [(&str, bool, Measure); 4] = [
        ("One `hook` process before a tool, start to exit", true, &|author| host.shell(author)[0]),
        (&after, true, &|author| host.shell(author)[1]),
        ("The hook before a tool, with the `sh -c` around it", false, &|author| shell_host.shell(author)[0]),
        ("`/bin/true` in its place", false, &|_| time(&scene, &host.agent, &["/bin/true"], "").0),
    ];
    let rounds = options.rounds(200);
    let samples = interleave(rounds, &rows, |(_, _, measure)| measure(&mut author));
    let logged = scene.events().count(json!({"kind": "call", "tool": "Bash", "verdict": "allow"}));
    assert_eq!(logged, 3 * (rounds as u64 + 1), "calls in the log");
    for ((measure, has_target, _), sample) in rows.iter().zip(&samples) {
        report.add(Row::new(*measure, Unit::Seconds, sample).target(has_target.then_some(Target::Under(5e-3))));
    }
}
