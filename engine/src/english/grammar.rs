//! Reads the notation of grammar.txt. Each line is `NAME: PATTERN`, and may end with `=> FACTS` that it stands for.
//!
//! | In a pattern | Means |
//! |---|---|
//! | `(a\|b c)` | A choice. The first is printed. |
//! | `[a]`, `[?a]` | It may be left out. Only the second is printed, if the rule has what it needs. |
//! | `<name>`, `<name*>` | Another pattern about the same thing, once or any number of times |
//! | `{key=name}` | The value of a key, by another pattern or as a literal. Without a key, the thing itself. |
//! | `{key:name}` | Several of those. `:` is one of the [`Joint`]s. |
//!
//! Commas and semicolons may be left out.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::facts::Facts;

pub(super) enum Part {
    Word(&'static str),
    Choice(Vec<Vec<Part>>),
    Optional { choices: Vec<Vec<Part>>, is_printed: bool },
    Phrase { name: &'static str, repeats: bool },
    Value { key: &'static str, joint: Joint, name: &'static str },
}

/// How the values of one key are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joint {
    Single,
    /// "And" would mean the same, as in "never read a and b".
    AnyOr,
    Or,
    And,
    OrTo,
    AsWellAs,
}

impl Joint {
    const SIGNS: [(char, Self); 6] = [
        ('=', Self::Single),
        (':', Self::AnyOr),
        ('/', Self::Or),
        ('&', Self::And),
        ('>', Self::OrTo),
        (';', Self::AsWellAs),
    ];

    /// What may stand between two values. The first is printed before the last value.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Single => &[],
            Self::AnyOr => &["or", ",", ", or", "and", ", and"],
            Self::Or => &["or", ",", ", or"],
            Self::And => &["and"],
            Self::OrTo => &[", or to", "or to", ", to", "and to", ", and to", "or", ",", ", or", "and", ", and"],
            Self::AsWellAs => &[", as well as", "as well as"],
        }
    }
}

pub(super) struct Pattern {
    pub parts: Vec<Part>,
    pub facts: Facts,
}

/// Reads up to the bracket that closes, or the end.
fn choices(rest: &mut &'static str) -> Vec<Vec<Part>> {
    let (mut all, mut parts) = (Vec::new(), Vec::new());
    while let Some(first) = rest.trim_start().chars().next() {
        let text = rest.trim_start();
        *rest = &text[1..];
        let mut until = |end| {
            let inside;
            (inside, *rest) = rest.split_once(end).expect("brackets are closed");
            inside
        };
        match first {
            ')' | ']' => break,
            '|' => all.push(std::mem::take(&mut parts)),
            '(' => parts.push(Part::Choice(choices(rest))),
            '[' => {
                let is_printed = rest.strip_prefix('?').inspect(|after| *rest = after).is_some();
                parts.push(Part::Optional { choices: choices(rest), is_printed });
            }
            '<' => {
                let name = until('>');
                parts.push(Part::Phrase { name: name.trim_end_matches('*'), repeats: name.ends_with('*') });
            }
            '{' => {
                let inside = until('}');
                let split = |(sign, joint)| inside.split_once(sign).map(|(key, name)| Part::Value { key, joint, name });
                parts.push(Joint::SIGNS.into_iter().find_map(split).expect("a value has a joint"));
            }
            _ => {
                let word;
                (word, *rest) = text.split_at(text.find(|c| " |()[]<{".contains(c)).unwrap_or(text.len()));
                parts.push(Part::Word(word));
            }
        }
    }
    all.push(parts);
    all
}

/// Reads `sink.does=pays mode=monitor`.
fn facts(text: &str) -> Facts {
    let mut facts = Facts::default();
    for (path, value) in text.split_whitespace().filter_map(|fact| fact.split_once('=')) {
        facts.merge(path.rsplit('.').fold(Facts::text(value), |inner, key| Facts::under(key, vec![inner])));
    }
    facts
}

/// None for the name of a kind of literal.
pub(super) fn patterns(name: &str) -> Option<&'static [Pattern]> {
    static GRAMMAR: LazyLock<HashMap<&str, Vec<Pattern>>> = LazyLock::new(|| {
        let mut grammar = HashMap::<_, Vec<_>>::new();
        let lines = include_str!("grammar.txt").lines().filter(|line| !line.starts_with('#'));
        for (name, line) in lines.filter_map(|line| line.split_once(": ")) {
            let (mut pattern, stated) = line.split_once("=>").unwrap_or((line, ""));
            let parts = vec![Part::Choice(choices(&mut pattern))];
            grammar.entry(name).or_default().push(Pattern { parts, facts: facts(stated) });
        }
        grammar
    });
    GRAMMAR.get(name).map(Vec::as_slice)
}
