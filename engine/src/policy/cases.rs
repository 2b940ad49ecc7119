//! Reads the test cases that are kept beside a policy. docs/guides/policy-tests.md is the reference for their format.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value as Json};

use super::Policy;
use super::json::json;
use super::quantity::parse_duration;
use super::reader::{Fields, Reader};
use super::yaml::{self, Node};
use crate::call::Setting;
use crate::diagnostic::{Flaw, PolicyErrors};
use crate::label::Label;
use crate::verdict::Verdict;

/// Each kind of step, with the keys that it takes.
const STEPS: [(&str, &[&str]); 12] = [
    ("observe", &["observe", "source"]),
    ("wait", &["wait"]),
    ("session", &["session", "agent"]),
    ("remote", &["remote"]),
    ("env", &["env"]),
    ("call", &["call", "args", "result", "approved", "expect", "rule"]),
    ("exec", &["exec", "program", "expect", "rule"]),
    ("read", &["read", "program", "script", "expect", "rule"]),
    ("write", &["write", "program", "expect", "rule"]),
    ("connect", &["connect", "host", "program", "expect", "rule"]),
    ("reply", &["reply", "program", "expect", "rule"]),
    ("lookup", &["lookup", "program", "expect", "rule"]),
];

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub agent: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Observe {
        text: String,
        source: Label,
    },
    Wait(Duration),
    Session {
        id: String,
        agent: Option<String>,
    },
    /// One of the project's git remotes.
    Remote(Setting),
    /// The variables of its `.env`.
    Env(Vec<(String, String)>),
    Call {
        tool: String,
        args: Map<String, Json>,
        result: Option<String>,
        approved: bool,
        expected: Expectation,
    },
    Act {
        act: Act,
        program: Option<PathBuf>,
        script: Option<PathBuf>,
        expected: Expectation,
    },
}

/// Something that a process of the latest call does.
#[derive(Clone, Debug)]
pub enum Act {
    Exec(Vec<String>),
    Read(PathBuf),
    Write(PathBuf),
    Connect(SocketAddr, Option<String>),
    /// To this client.
    Reply(SocketAddr),
    Lookup(String),
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub line: usize,
    pub verdict: Verdict,
    pub rule: Option<String>,
}

impl Case {
    pub fn parse_all(bytes: &[u8], policy: &Policy) -> Result<Vec<Self>, PolicyErrors> {
        let (root, mut reader) = (yaml::parse(bytes)?, Reader::default());
        reader.refuse_empty(&root);
        let cases = root.items().iter().filter_map(|node| Self::read(&mut reader, node, policy)).collect();
        if reader.errors.is_empty() { Ok(cases) } else { Err(PolicyErrors(reader.errors)) }
    }

    fn read(reader: &mut Reader, node: &Node, policy: &Policy) -> Option<Self> {
        let fields = reader.fields(node, &["case", "agent", "steps"])?;
        let name = reader.required(&fields, "case", "WHAT IT SHOWS").and_then(|node| reader.one(node, owned));
        let agent = optional(reader, &fields, "agent", owned).unwrap_or("default".into());
        let nodes = reader.required(&fields, "steps", "[…]")?.items();
        let steps: Vec<_> = nodes.iter().filter_map(|node| read_step(reader, node, policy)).collect();
        if steps.len() == nodes.len() && !steps.iter().any(|step| matches!(step, Step::Call { .. } | Step::Act { .. }))
        {
            reader.error(node.at.problem("this case checks nothing").help("add a step with `call`"));
        }
        Some(Self { name: name?, agent, steps })
    }
}

fn owned(text: &str) -> Result<String, Flaw> {
    Ok(text.to_owned())
}

fn optional<T>(reader: &mut Reader, fields: &Fields, key: &str, parse: fn(&str) -> Result<T, Flaw>) -> Option<T> {
    fields.get(key).and_then(|node| reader.one(node, parse))
}

fn parse_path(text: &str) -> Result<PathBuf, Flaw> {
    let relative =
        || Flaw::new(format!("`{text}` is a relative path"), "the kernel sees whole paths, so start with `/`");
    text.starts_with('/').then(|| text.into()).ok_or_else(relative)
}

fn parse_address(text: &str) -> Result<SocketAddr, Flaw> {
    let help = "write one like `192.0.2.1:443`, and give its name under `host`";
    text.parse().map_err(|_| Flaw::new(format!("`{text}` is not an address with a port"), help))
}

fn read_step(reader: &mut Reader, node: &Node, policy: &Policy) -> Option<Step> {
    let entries = reader.entries(node, "a step, like `{call: NAME, args: {…}, expect: block}`")?;
    let Some(&(kind, keys)) = STEPS.iter().find(|(kind, _)| entries.iter().any(|entry| entry.key == *kind)) else {
        let help = format!("give it one of `{}`", STEPS.map(|(kind, _)| kind).join("`, `"));
        reader.error(node.at.problem("this step does nothing").help(help));
        return None;
    };
    let fields = reader.fields(node, keys)?;
    let subject = fields.get(kind)?;
    let act = match kind {
        "observe" => {
            let source = reader.required(&fields, "source", "user")?;
            let known = |name| policy.source(name).map_err(|it| Flaw::new(format!("unknown source `{name}`"), it.help));
            return Some(Step::Observe { text: text(subject), source: reader.one(source, known)? });
        }
        "wait" => return reader.one(subject, parse_duration).map(Step::Wait),
        "session" => {
            return Some(Step::Session {
                id: reader.one(subject, owned)?,
                agent: optional(reader, &fields, "agent", owned),
            });
        }
        "remote" => {
            let flaw =
                |link| Flaw::new(format!("`{link}` is not a remote"), "write one like `git@example.com:team/app`");
            return reader.one(subject, |link| Setting::of_remote(link).ok_or_else(|| flaw(link))).map(Step::Remote);
        }
        "env" => {
            let entries = reader.entries(subject, "a mapping of variables")?;
            return Some(Step::Env(entries.iter().map(|entry| (entry.key.clone(), text(&entry.value))).collect()));
        }
        "reply" => Act::Reply(reader.one(subject, parse_address)?),
        "lookup" => Act::Lookup(reader.one(subject, owned)?),
        "call" => {
            let args = fields.get("args").and_then(|node| reader.entries(node, "a mapping of arguments"));
            return Some(Step::Call {
                tool: reader.one(subject, owned)?,
                args: args.into_iter().flatten().map(|entry| (entry.key.clone(), json(&entry.value))).collect(),
                result: fields.get("result").map(text),
                approved: fields.get("approved").and_then(|node| reader.flag(node)).unwrap_or(false),
                expected: read_expectation(reader, &fields),
            });
        }
        "exec" => {
            subject.items().first().and_then(|program| reader.one(program, parse_path));
            Act::Exec(reader.some(subject, owned))
        }
        "read" => Act::Read(reader.one(subject, parse_path)?),
        "write" => Act::Write(reader.one(subject, parse_path)?),
        _ => Act::Connect(reader.one(subject, parse_address)?, optional(reader, &fields, "host", owned)),
    };
    Some(Step::Act {
        act,
        program: optional(reader, &fields, "program", parse_path),
        script: optional(reader, &fields, "script", parse_path),
        expected: read_expectation(reader, &fields),
    })
}

fn read_expectation(reader: &mut Reader, fields: &Fields) -> Expectation {
    let verdicts = [Verdict::Allow, Verdict::Alert, Verdict::Strip, Verdict::Approve, Verdict::Block, Verdict::Kill];
    let verdict =
        fields.get("expect").and_then(|node| reader.choice(node, "verdict", &verdicts.map(|it| (it.as_str(), it))));
    Expectation {
        line: fields.at.line,
        verdict: verdict.unwrap_or(Verdict::Allow),
        rule: optional(reader, fields, "rule", owned),
    }
}

/// A list or mapping stands for its JSON.
fn text(node: &Node) -> String {
    node.as_text().map_or_else(|| json(node).to_string(), str::to_owned)
}
