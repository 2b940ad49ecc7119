//! Splits a sentence into words, and says which of them can stand for a name, a path or a number.

use std::collections::BTreeSet;

use crate::policy::duration;

/// Opening and closing, as people and their editors type them.
const QUOTES: [(&str, &str); 6] = [("`` ", " ``"), ("`", "`"), ("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’")];
const BELOW: &str = "{,/**}";
const SUBDOMAINS: &str = "{,*.}";
const UNITS: [(&str, &str); 4] = [("second", "s"), ("minute", "m"), ("hour", "h"), ("day", "d")];

pub(super) struct Word {
    pub text: String,
    pub is_quoted: bool,
}

/// What a plain English word may be the name of. Any other such word is asked about, unless it is in quotes.
pub struct Names<'a> {
    /// Tools, their fields, and agents.
    pub known: BTreeSet<String>,
    /// Where the program of this name is installed, with links followed.
    pub program: &'a dyn Fn(&str) -> Option<String>,
}

pub(super) fn split(sentence: &str) -> Vec<Word> {
    let (mut rest, mut words) = (sentence.trim().trim_start_matches('\u{feff}'), Vec::new());
    rest = rest.strip_suffix(['.', '!']).unwrap_or(rest);
    while !rest.is_empty() {
        let quoted = QUOTES.iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close));
        let bare = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        let bare = bare.strip_suffix([',', ';']).filter(|word| !word.is_empty()).unwrap_or(bare);
        let (text, after) = quoted.unwrap_or(rest.split_at(bare.len()));
        let text = if quoted.is_some() { text.to_owned() } else { text.replace('’', "'").replace(';', ",") };
        words.push(Word { text, is_quoted: quoted.is_some() });
        rest = after.trim_start();
    }
    words
}

impl Word {
    pub fn is(&self, word: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(word)
    }

    /// No English word is spelt like this.
    fn is_literal(&self) -> bool {
        let is_camel_case = self.text.chars().skip(1).any(char::is_uppercase) && self.text.contains(char::is_lowercase);
        self.is_quoted || is_camel_case || self.text.contains(|c: char| "_*@/.:~[{".contains(c))
    }
}

fn number(text: &str) -> Option<String> {
    let text = text.trim_start_matches(['$', '€', '£']).trim_end_matches('€');
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    // `1,5`, `1.000` and `2.500,00` are other numbers in other countries.
    let is_clear = whole.split(',').skip(1).all(|group| group.len() == 3) && fraction.len() != 3;
    let is_clear = is_clear && fraction.bytes().all(|byte| byte.is_ascii_digit());
    // A shell makes `00` of "$500".
    let is_clear = is_clear && !whole.starts_with(',') && (whole == "0" || !whole.starts_with('0'));
    let plain = text.replace(',', "");
    (is_clear && plain.starts_with(|c: char| c.is_ascii_digit()) && plain.parse::<f64>().is_ok()).then_some(plain)
}

/// A name may be a file's or a folder's, and one that is relative may be anywhere.
fn path(text: &str) -> String {
    let text = text.strip_suffix('/').unwrap_or(text);
    let is_rooted = ["/", "~/", "./", "**", "{"].iter().any(|start| format!("{text}/").starts_with(start));
    let is_open = text.rsplit('/').next().is_some_and(|last| last.contains('*'));
    format!("{}{text}{}", if is_rooted { "" } else { "**/" }, if is_open { "" } else { BELOW })
}

/// A domain has its subdomains. An address, a block or a glob stays as it is.
pub(super) fn domain(text: &str) -> String {
    let name = text.split(':').next().unwrap_or(text);
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
    let is_name = is_plain && name.rsplit_once('.').is_some_and(|(_, top)| top.starts_with(char::is_alphabetic));
    format!("{}{text}", if is_name { SUBDOMAINS } else { "" })
}

/// The kernel knows a program by its file, and `python` may be a link to `python3.11`.
fn program(word: &Word, names: &Names) -> Option<String> {
    let (name, installed) = (&word.text, (names.program)(&word.text).filter(|_| !word.is_quoted));
    match installed.as_deref().and_then(|path| path.rsplit('/').next()) {
        Some(file) if file != name => Some(format!("**/{{{name},{file}}}")),
        found => (found.is_some() || word.is_literal()).then(|| format!("**/{name}")),
    }
}

/// Reads a literal of this `kind` at the start of `words`. Returns it, and how many words it took.
pub(super) fn literal(kind: &str, words: &[Word], names: &Names) -> Option<(String, usize)> {
    let word = words.first().filter(|word| !word.is(","))?;
    let (text, is_known) = (&word.text, names.known.contains(&word.text));
    let is_identifier = !text.contains(['.', '/', '@', ':', ' ']);
    let fits = match kind {
        "number" => return Some((number(text)?, 1)),
        "duration" if duration(text).is_none() => {
            let unit = words.get(1)?.text.trim_end_matches('s');
            let (_, unit) = UNITS.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?;
            return Some((format!("{}{unit}", text.parse::<u32>().ok()?), 2));
        }
        "file" => return word.is_literal().then(|| (path(text), 1)),
        "domain" => return word.is_literal().then(|| (domain(text), 1)),
        "program" if !text.contains(['/', ':', ' ']) => return Some((program(word, names)?, 1)),
        // Anybody can give a file that name, so what is let off needs its whole path.
        "installed" if !text.contains(['/', ':']) => return Some(((names.program)(text)?, 1)),
        "duration" => true,
        "name" => !["with", "the", "or", "and"].iter().any(|it| word.is(it)),
        "quoted" => word.is_quoted,
        "flag" => text.starts_with('-'),
        "word" => word.is_literal() || is_known || text.starts_with('-'),
        "tool" => word.is_quoted || is_known || (word.is_literal() && is_identifier),
        // With nothing around it to say that it is a tool.
        "tool_name" => is_known || (text.contains('_') && is_identifier),
        _ => word.is_literal(),
    };
    fits.then(|| (text.clone(), 1))
}

/// A literal of this `kind`, so that it is read back the same. None if it is of another kind.
pub(super) fn spell(kind: &str, text: &str) -> Option<String> {
    let is_address = text.contains('@') && text.chars().all(|c| c.is_ascii_alphanumeric() || "*@.-_+".contains(c));
    let short = text.strip_prefix("**/").filter(|name| kind == "program" && !name.contains(['/', ':', ' ']));
    Some(match kind {
        "number" => number(text).unwrap_or_else(|| text.to_owned()),
        "duration" => text.replace(' ', ""),
        "flag" => return None,
        "file" => {
            let short = text.strip_suffix(BELOW).unwrap_or(text);
            let short =
                [short.strip_prefix("**/").unwrap_or(short), short, text].into_iter().find(|it| path(it) == text);
            return spell("text", short?);
        }
        "domain" => {
            let short = [text.strip_prefix(SUBDOMAINS).unwrap_or(text), text].into_iter().find(|it| domain(it) == text);
            return spell("text", short?);
        }
        _ if is_address && !text.ends_with('.') => text.to_owned(),
        _ if text.contains('`') => format!("`` {text} ``"),
        _ => format!("`{}`", short.unwrap_or(text)),
    })
}
