//! Paths into nested data, such as `to.email`, `items[*].url` or `**.password`, followed one step at a time.

use std::fmt::Write;

use crate::diagnostic::Flaw;
use crate::glob::{Dialect, Glob};

/// Each key takes a bit of a [`Progress`], and the end takes one more.
const MAX_KEYS: usize = 63;

/// One step down into nested data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Like `to[1].email`. Whoever made the data chose the keys, so the result is cut short.
pub(crate) fn spell(path: &[Step]) -> String {
    const MAX_BYTES: usize = 160;
    let mut text = String::new();
    for step in path {
        let dot = if text.is_empty() { "" } else { "." };
        // Writing to a string cannot fail.
        let _ = match step {
            Step::Key(key) => write!(text, "{dot}{}", &key[..key.floor_char_boundary(MAX_BYTES)]),
            Step::Index(index) => write!(text, "[{index}]"),
        };
        if text.len() >= MAX_BYTES {
            return text + "…";
        }
    }
    text
}

#[derive(Clone, Debug, PartialEq)]
enum Key {
    Named(Glob),
    /// `*`: any key, or any item of a list.
    Any,
    /// `**`: any number of steps.
    Deep,
}

/// Covers everything at or below the places that it names. The empty path covers all.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FieldPath {
    keys: Vec<Key>,
    text: String,
}

/// Every way in which the steps so far fit a path: bit `n` is set if its key `n` may come next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Progress(u64);

impl Progress {
    pub fn is_lost(self) -> bool {
        self.0 == 0
    }
}

impl FieldPath {
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        // Lists are passed through anyway, so saying so changes nothing.
        let dotted = text.replace("[*]", "").replace("[]", "");
        if dotted.contains('[') || dotted.split('.').any(str::is_empty) || dotted.split('.').count() > MAX_KEYS {
            let help =
                "write keys joined by dots, like `to.email`; a list needs no index, as all its items are checked";
            return Err(Flaw::new(format!("`{text}` is not a field"), help));
        }
        let keys = dotted.split('.').map(|key| match key {
            "*" => Ok(Key::Any),
            "**" => Ok(Key::Deep),
            _ => Glob::parse(key, Dialect::Name).map(Key::Named),
        });
        Ok(Self { keys: keys.collect::<Result<_, _>>()?, text: text.to_owned() })
    }

    /// As the policy spells it.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn start(&self) -> Progress {
        self.skip_deep(1)
    }

    pub fn has_arrived(&self, progress: Progress) -> bool {
        progress.0 >> self.keys.len() != 0
    }

    pub fn advance(&self, progress: Progress, step: Step) -> Progress {
        match step {
            // Some tools flatten their data, so `{"a.b": 1}` is the field `a.b` too.
            Step::Key(key) => key.split('.').fold(progress, |progress, key| self.take(progress, Some(key))),
            Step::Index(_) => self.take(progress, None),
        }
    }

    fn take(&self, progress: Progress, name: Option<&str>) -> Progress {
        if self.has_arrived(progress) {
            return progress;
        }
        let live = self.keys.iter().enumerate().filter(|(n, _)| progress.0 >> n & 1 != 0);
        self.skip_deep(live.fold(0, |next, (n, key)| {
            let (stays, advances) = match key {
                Key::Named(glob) => (name.is_none(), name.is_some_and(|name| glob.matches(name))),
                Key::Any => (name.is_none(), true),
                Key::Deep => (true, false),
            };
            next | u64::from(stays) << n | u64::from(advances) << (n + 1)
        }))
    }

    fn skip_deep(&self, bits: u64) -> Progress {
        let deep = self.keys.iter().enumerate().filter(|(_, key)| matches!(key, Key::Deep));
        Progress(deep.fold(bits, |bits, (n, _)| bits | (bits >> n & 1) << (n + 1)))
    }
}
