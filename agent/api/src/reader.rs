//! What the daemon and its reader say to each other, a line of JSON each: a [`Setup`], then an [`Answer`] to each
//! [`Job`]. Both are the same executable, so this has no version. An empty line says that the reader is still at work.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Result, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sinkwatch_engine::coreset::{Fragment, Kept, MAX_FRAGMENT, Scan};

/// The most fragments that an alert quotes.
pub const MAX_CITED: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub outlier: f32,
    pub embeddings: Option<Endpoint>,
    pub correlator: Option<Endpoint>,
}

#[derive(Serialize, Deserialize)]
pub struct Endpoint {
    pub url: String,
    pub model: String,
    pub key: Option<String>,
    pub timeout_seconds: u32,
}

/// One agent's new texts. It names no agent, so neither can its answer.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub state: Option<String>,
    pub purpose: Option<String>,
    pub texts: Vec<Fragment>,
    /// Whether it is time to consult the correlator.
    pub correlate: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Done(Done),
    Failed(Trouble),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Done {
    /// The daemon stores this without reading it.
    pub state: String,
    /// The correlator has yet to read the coreset as it is now.
    pub unread: bool,
    /// The embedding space that was given up.
    pub was_in: Option<String>,
    pub fragments: u64,
    pub skipped: u32,
    pub scan: Option<Scan>,
    pub alerts: Vec<Alert>,
    pub troubles: Vec<Trouble>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ground {
    Outlier,
    Correlator,
}

#[derive(Serialize, Deserialize)]
pub struct Alert {
    pub ground: Ground,
    pub reason: String,
    pub cited: Vec<Citation>,
}

impl Alert {
    pub fn new<'a>(ground: Ground, reason: &str, cited: impl IntoIterator<Item = &'a Kept>) -> Self {
        let cite = |Kept { number, fragment, .. }: &Kept| {
            let Fragment { session, source, call, text, .. } = fragment.clone();
            Citation { number: *number, session, source, call, text }
        };
        Self { ground, reason: bounded(reason), cited: cited.into_iter().map(cite).collect() }
    }
}

/// A fragment as the log quotes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Citation {
    pub number: u64,
    pub session: String,
    pub source: String,
    pub call: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Part {
    Process,
    State,
    Embeddings,
    Correlator,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Process, Self::State, Self::Embeddings, Self::Correlator];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Process => "process",
            Self::State => "state",
            Self::Embeddings => "embeddings",
            Self::Correlator => "correlator",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Trouble {
    pub part: Part,
    pub message: String,
}

impl Trouble {
    pub fn new(part: Part, error: &impl Display) -> Self {
        Self { part, message: bounded(&format!("{error:#}")) }
    }
}

/// As much of a text as a fragment can hold.
pub fn bounded(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_FRAGMENT)].to_owned()
}

pub fn send(mut output: impl Write, message: &impl Serialize) -> Result<()> {
    output.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

/// Reads a message of at most `limit` bytes. None if the other end has closed.
pub fn receive<T: DeserializeOwned>(input: &mut impl BufRead, limit: u64) -> Result<Option<T>> {
    loop {
        let mut line = Vec::new();
        match input.take(limit).read_until(b'\n', &mut line)? {
            0 => return Ok(None),
            1 => {}
            _ => {
                return serde_json::from_slice(&line)
                    .map_err(|error| io::Error::other(format!("cannot make sense of a message: {error}")));
            }
        }
    }
}
