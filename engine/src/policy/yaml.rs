//! Turns the file's bytes into a tree in which every value knows its position.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput};

use crate::diagnostic::{Diagnostic, Position};

const MAX_FILE_BYTES: usize = 4 << 20;
/// Bounds the tree, which aliases could otherwise make exponentially larger than the file.
const MAX_TREE_BYTES: usize = 32 << 20;
const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub at: Position,
    pub value: Value,
    /// It is a scalar without quotes, which in a test's arguments may be a number or a boolean.
    pub is_plain: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Null,
    /// Any scalar, as it is spelt. Its key decides what it means, so `no` and `010` hold no surprises.
    Text(String),
    List(Vec<Node>),
    Mapping(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub at: Position,
    pub value: Node,
}

impl Node {
    /// Roughly the memory that a copy takes, and how deep it is.
    fn measure(&self) -> (usize, usize) {
        let add = |(bytes, depth): (usize, usize), extra: usize, child: &Self| {
            let (child_bytes, child_depth) = child.measure();
            (bytes + extra + child_bytes, depth.max(child_depth + 1))
        };
        let own = (size_of::<Self>(), 0);
        match &self.value {
            Value::Null => own,
            Value::Text(text) => (own.0 + text.len(), 0),
            Value::List(items) => items.iter().fold(own, |sum, item| add(sum, 0, item)),
            Value::Mapping(entries) => entries.iter().fold(own, |sum, entry| add(sum, entry.key.len(), &entry.value)),
        }
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Node, Diagnostic> {
    let text = decode(bytes)?;
    let mut builder = Builder { text, parser: Parser::new_from_str(text), anchors: HashMap::new(), copied: 0 };
    let (mut root, mut start) = (None, Position::START);
    loop {
        match builder.next()? {
            (Event::DocumentStart(_), at) => start = at,
            (Event::StreamStart | Event::DocumentEnd, _) => {}
            (Event::StreamEnd, _) => {
                let help = "a policy starts with `version: 1`, and a file of test cases with `- case:`";
                return root.ok_or_else(|| Position::START.problem("the file is empty").help(help));
            }
            (event, at) => match builder.node(event, at, 0)? {
                // As after a final `---`.
                Node { value: Value::Null, .. } => {}
                _ if root.is_some() => {
                    return Err(start.problem("a second YAML document starts here").help("a policy is one document"));
                }
                node => root = Some(node),
            },
        }
    }
}

fn decode(bytes: &[u8]) -> Result<&str, Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Position::START.problem(format!("the policy is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..]) {
        return Err(Position::START.problem("the policy seems to be UTF-16").help("save it as UTF-8"));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    // The parser takes a NUL for the end of the file, and would drop every rule after it.
    let text = valid.split('\0').next().unwrap_or_default();
    if text.len() == bytes.len() {
        return Ok(text);
    }
    let column = text.chars().rev().take_while(|&c| c != '\n').count() + 1;
    let at = Position { line: text.matches('\n').count() + 1, column };
    Err(at.problem("this is not UTF-8 text").help("save the policy as UTF-8"))
}

struct Builder<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    copied: usize,
}

impl<'a> Builder<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Position), Diagnostic> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, position(&span.start))),
            Some(Err(error)) => Err(syntax_error(&error, self.text)),
            None => Ok((Event::StreamEnd, Position::START)),
        }
    }

    fn node(&mut self, event: Event<'a>, at: Position, depth: usize) -> Result<Node, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(at.problem("this is nested too deeply"));
        }
        let is_plain = matches!(event, Event::Scalar(_, ScalarStyle::Plain, ..));
        let (value, anchor) = match event {
            Event::Scalar(.., Some(tag)) | Event::SequenceStart(_, Some(tag)) | Event::MappingStart(_, Some(tag)) => {
                let help = "quote a value that starts with `!`; to leave targets out, use `except`";
                return Err(at.problem(format!("the YAML tag `{tag}` has no meaning in a policy")).help(help));
            }
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) if matches!(&*text, "" | "~" | "null") => {
                (Value::Null, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Value::Text(text.into_owned()), anchor),
            Event::SequenceStart(anchor, _) => (Value::List(self.items(depth + 1)?), anchor),
            Event::MappingStart(anchor, _) => (Value::Mapping(self.entries(depth + 1)?), anchor),
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).ok_or_else(|| at.problem("this alias refers to itself"))?;
                return copy(node, at, depth, &mut self.copied);
            }
            _ => return Err(at.problem("expected a value")),
        };
        let node = Node { at, value, is_plain };
        if anchor != 0 {
            self.anchors.insert(anchor, copy(&node, at, depth, &mut self.copied)?);
        }
        Ok(node)
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(items),
                (event, at) => items.push(self.node(event, at, depth)?),
            }
        }
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<Entry>, Diagnostic> {
        let (mut entries, mut merged) = (Vec::<Entry>::new(), Vec::new());
        loop {
            let (event, at) = self.next()?;
            if event == Event::MappingEnd {
                // The mapping's own keys win, and then those that were merged first.
                let mut keys: HashSet<_> =
                    entries.iter().filter(|_| !merged.is_empty()).map(|it| it.key.clone()).collect();
                entries.extend(merged.into_iter().filter(|entry: &Entry| keys.insert(entry.key.clone())));
                return Ok(entries);
            }
            let Value::Text(key) = self.node(event, at, depth)?.value else {
                return Err(at.problem("a key must be a name"));
            };
            let (event, value_at) = self.next()?;
            let mut value = self.node(event, value_at, depth)?;
            // The parser places a missing value at whatever comes next, which may be lines away.
            if matches!(value.value, Value::Null) {
                value.at = at;
            }
            if key != "<<" {
                entries.push(Entry { key, at, value });
                continue;
            }
            for source in value.items() {
                let Value::Mapping(more) = &source.value else {
                    return Err(at.problem("`<<` merges mappings").help("write `<<: *NAME`, or `<<: [*ONE, *OTHER]`"));
                };
                merged.extend_from_slice(more);
            }
        }
    }
}

fn copy(node: &Node, at: Position, depth: usize, copied: &mut usize) -> Result<Node, Diagnostic> {
    let (bytes, height) = node.measure();
    *copied += bytes;
    if *copied > MAX_TREE_BYTES || depth + height > MAX_DEPTH {
        return Err(at.problem("aliases make this policy too large"));
    }
    Ok(node.clone())
}

fn position(marker: &Marker) -> Position {
    Position { line: marker.line().max(1), column: marker.col() + 1 }
}

fn syntax_error(error: &ScanError, text: &str) -> Diagnostic {
    let diagnostic = position(error.marker()).problem(format!("invalid YAML: {}", error.info()));
    // The parser may notice only on the next line.
    let mut near = (1..).zip(text.lines()).take(diagnostic.line).skip(diagnostic.line.saturating_sub(2));
    if let Some((line, _)) = near.find(|(_, text)| text.contains('\u{a0}')) {
        diagnostic.help(format!("line {line} has a no-break space, which YAML does not take for a space"))
    } else if error.info().contains("anchor") {
        diagnostic.help("put a value that starts with `*` in quotes")
    } else if error.info().contains("trailing content after") {
        diagnostic.help("a value that starts with a quote ends at the next one, so put all of it in double quotes")
    } else {
        diagnostic
    }
}
