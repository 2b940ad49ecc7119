//! An agent that does nothing but ask the gate. It is this program again, run enrolled.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::sync::Barrier;
use std::time::Instant;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sinkwatch_tests::wait_for_input;

use crate::sample::seconds;

/// The first argument, by which the program knows that it is to be this.
pub const ROLE: &str = "--gate-client";
const HELLO: &str = "{\"op\":\"hello\",\"version\":1}\n";

/// What one connection is to do. client.py reads this too.
#[derive(Serialize, Deserialize)]
pub struct Script {
    pub session: String,
    pub prompt: String,
    pub pages: Vec<String>,
    pub calls: Vec<super::texts::Case>,
}

/// In seconds.
#[derive(Serialize, Deserialize)]
pub struct Times {
    /// For all pages of the first script.
    pub observing: f64,
    /// From sending each call until its decision is read.
    pub decisions: Vec<f64>,
    /// From the first call of any script to the end of the last.
    pub calling: f64,
    /// Of requests that do nothing, made afterwards.
    #[serde(default)]
    pub greetings: Vec<f64>,
}

pub struct Connection {
    stream: BufReader<UnixStream>,
    reply: String,
}

#[derive(Deserialize)]
struct Reply<T> {
    ok: T,
}

#[derive(Deserialize)]
struct Decision {
    call: String,
    proceed: bool,
    labels: Vec<String>,
    token: Option<u32>,
}

pub fn line(request: &Value) -> String {
    format!("{request}\n")
}

impl Connection {
    fn open() -> Self {
        Self::to(&format!("{}/sinkwatch.sock", env::var("SINKWATCH_HOME").unwrap()), HELLO)
    }

    pub fn to(socket: &str, hello: &str) -> Self {
        let mut connection =
            Self { stream: BufReader::new(UnixStream::connect(socket).unwrap()), reply: String::new() };
        connection.ask(hello);
        connection
    }

    fn end(&mut self, call: &str) {
        self.ask(&format!("{{\"op\":\"end\",\"call\":\"{call}\"}}\n"));
    }

    pub fn call_and_end(&mut self, request: &str) {
        let Reply::<Decision> { ok: decision } = serde_json::from_str(self.ask(request)).unwrap();
        self.end(&decision.call);
    }

    pub fn ask(&mut self, request: &str) -> &str {
        self.stream.get_mut().write_all(request.as_bytes()).unwrap();
        self.reply.clear();
        // As the SDKs do. A thread that waits in `read` is woken once more, when the daemon takes its request.
        wait_for_input(self.stream.get_ref());
        self.stream.read_line(&mut self.reply).unwrap();
        assert!(self.reply.starts_with(r#"{"id":null,"ok":"#), "{}", self.reply);
        &self.reply
    }
}

/// Returns the time for observing, that of each decision, and when the calls began and ended.
fn play(Script { session, prompt, pages, calls }: &Script, start: &Barrier) -> (f64, Vec<f64>, [Instant; 2]) {
    let mut connection = Connection::open();
    let observe = |source, text| line(&json!({"op": "observe", "session": session, "source": source, "text": text}));
    let texts: Vec<_> =
        [observe("user", prompt)].into_iter().chain(pages.iter().map(|it| observe("web", it))).collect();
    let requests =
        calls.iter().map(|it| line(&json!({"op": "call", "session": session, "tool": it.tool, "args": it.args})));
    let requests: Vec<_> = requests.collect();
    let observing = seconds(|| texts.iter().for_each(|text| _ = connection.ask(text)));

    start.wait();
    let began = Instant::now();
    let decisions = calls.iter().zip(&requests).map(|(case, request)| {
        let asked = Instant::now();
        let Reply::<Decision> { ok: decision } = serde_json::from_str(connection.ask(request)).unwrap();
        let seconds = asked.elapsed().as_secs_f64();
        assert_eq!((decision.proceed, decision.token.is_some()), (case.proceeds, case.proceeds), "{request}");
        assert!(!case.from_web || decision.labels.iter().any(|label| label == "web"), "{request}");
        if decision.proceed {
            connection.end(&decision.call);
        }
        seconds
    });
    let decisions = decisions.collect();
    let ended = Instant::now();

    // A session that has lost text gives its sources to every value, and has less to search.
    let made_up = json!({"op": "call", "session": session, "tool": "search", "args": {"query": "zzyzx"}});
    assert!(
        connection.ask(&line(&made_up)).contains(r#""labels":["model"]"#),
        "the session does not hold all its text"
    );
    (observing, decisions, [began, ended])
}

/// Plays the scripts in the file after [`ROLE`] side by side, and prints their [`Times`].
pub fn run_if_asked(words: &[String]) -> bool {
    let Some(file) = words.get(1).filter(|_| words[0] == ROLE) else { return false };
    let scripts: Vec<Script> = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let start = Barrier::new(scripts.len());
    let played: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = scripts.iter().map(|script| scope.spawn(|| play(script, &start))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let moments = || played.iter().flat_map(|(.., moments)| *moments);
    let calling = (moments().max().unwrap() - moments().min().unwrap()).as_secs_f64();
    let decisions = played.iter().flat_map(|(_, decisions, _)| decisions).copied().collect();
    let mut connection = Connection::open();
    let greetings = scripts[0].calls.iter().map(|_| seconds(|| _ = connection.ask(HELLO))).collect();
    println!("{}", json!(Times { observing: played[0].0, decisions, calling, greetings }));
    true
}
