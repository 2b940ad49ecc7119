//! Finds patterns that are valid but can hardly match what their author meant, and gives the right spelling.
//!
//! Each is a warning and not an error, since any of them could be a real name. A backslash says that it is one.

use super::writing::quoted;
use super::yaml::{Entry, Node};
use crate::diagnostic::{Diagnostic, Position};
use crate::provenance::fold::is_invisible;

/// What a pattern is matched against.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Name,
    Field,
    Path,
    Program,
    Host,
    Subcommand,
    Argument,
    Listed,
}

const KINDS: [(Kind, &str); 7] = [
    (Kind::Name, "tool agent users"),
    (Kind::Field, "field runs fetches reaches"),
    (Kind::Path, "read write path paths except log_reads caches script"),
    (Kind::Program, "exec program clients carriers"),
    (Kind::Host, "connect hosts"),
    (Kind::Subcommand, "subcommand"),
    (Kind::Argument, "args"),
];
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const WORDS_FOR_ALL: [&str; 5] = ["any", "all", "anything", "everything", "true"];

/// A pattern as its author wrote it.
pub(super) struct Written<'n> {
    pub at: Position,
    pub text: &'n str,
    kind: Kind,
}

/// Every pattern in a policy.
pub(super) fn patterns(root: &Node) -> Vec<Written<'_>> {
    let (mut found, mut pending) = (Vec::new(), vec![(root, None)]);
    while let Some((node, kind)) = pending.pop() {
        found.extend(node.as_text().zip(kind).map(|(text, kind)| Written { at: node.at, text, kind }));
        pending.extend(node.items().iter().filter(|item| !std::ptr::eq(*item, node)).map(|item| (item, kind)));
        for Entry { key, value, .. } in node.entries().iter().filter(|entry| !entry.key.starts_with("x-")) {
            // These have the author's own names for keys.
            let (of_keys, of_values) = match key.as_str() {
                "tools" | "agents" | "services" => (Some(Kind::Name), None),
                "parts" => (Some(Kind::Field), None),
                "lists" => (None, Some(Kind::Listed)),
                "value" | "target" => {
                    pending.push((value, kind));
                    continue;
                }
                _ => {
                    let known = KINDS.iter().find(|(_, keys)| keys.split(' ').any(|known| known == key));
                    pending.push((value, known.map(|(kind, _)| *kind)));
                    continue;
                }
            };
            for entry in value.entries() {
                found.extend(of_keys.map(|kind| Written { at: entry.at, text: &entry.key, kind }));
                pending.push((&entry.value, of_values));
            }
        }
    }
    found
}

/// Comes with text that was pasted, or was typed where accents are kept apart from their letters, as on a Mac.
fn is_unseen(c: char) -> bool {
    is_invisible(c) || (c.is_whitespace() && !c.is_ascii()) || ('\u{1161}'..='\u{11c2}').contains(&c)
}

fn spelt(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte));
    if is_plain { text.to_owned() } else { quoted(text) }
}

fn list<'t>(items: impl Iterator<Item = &'t str>) -> String {
    let items: Vec<_> = items.map(str::trim).filter(|it| !it.is_empty()).map(spelt).collect();
    if let [only] = &items[..] { format!("write `{only}`") } else { format!("write `[{}]`", items.join(", ")) }
}

impl Written<'_> {
    pub fn slip(&self) -> Option<Diagnostic> {
        let (problem, help) = self.pasted().or_else(|| self.several().or_else(|| self.other_syntax()))?;
        Some(self.at.problem(format!("`{}` {problem}", self.text.trim_end_matches('\n'))).help(help))
    }

    /// The text with what is escaped, or inside braces or brackets, blanked out.
    fn bare(&self) -> String {
        let (mut depth, mut is_escaped) = (0_usize, false);
        let blanked = self.text.chars().flat_map(|c| {
            depth += usize::from(!is_escaped && "{[".contains(c));
            let is_hidden = is_escaped || depth > 0;
            depth -= usize::from(!is_escaped && depth > 0 && "}]".contains(c));
            is_escaped = c == '\\' && !is_escaped;
            std::iter::repeat_n(if is_hidden { '_' } else { c }, if is_hidden { c.len_utf8() } else { 1 })
        });
        blanked.collect()
    }

    /// Its parts between the bare `separators`.
    fn split(&self, separators: &[char]) -> Vec<&str> {
        let bare = self.bare();
        bare.split(separators).map(|part| &self.text[crate::provenance::decode::span_of(part, &bare)]).collect()
    }

    fn pasted(&self) -> Option<(String, String)> {
        let Self { text, .. } = *self;
        let write = |text: &str| format!("write `{}`", spelt(text));
        let in_braces = |at: usize| self.bare().as_bytes()[at] == b'_' && !text[..at].ends_with('\\');
        let is_padding = |&(at, _): &(usize, &str)| {
            in_braces(at) && (text[..at].ends_with([',', '{']) || text[at + 1..].starts_with([',', '}']))
        };
        Some(if text.contains('\n') {
            (
                "is taken with its line breaks, as a block of text is".into(),
                list(text.lines().map(|it| it.trim_start_matches("- "))),
            )
        } else if self.bare().trim().len() != text.len() && self.kind != Kind::Argument {
            ("starts or ends with a space, which would have to match too".into(), write(text.trim()))
        } else if text.starts_with(CURLY_QUOTES) || text.ends_with(CURLY_QUOTES) {
            (
                "has curly quotes, which YAML takes for a part of it".into(),
                format!("write `{}`", quoted(text.trim_matches(CURLY_QUOTES))),
            )
        } else if let Some(odd) =
            text.chars().find(|&c| is_unseen(c)).filter(|_| self.kind != Kind::Listed || text.contains(['@', '/']))
        {
            let problem = format!("has U+{:04X} in it, and is compared byte for byte", u32::from(odd));
            (problem, "a name that only looks the same does not match, so copy the real one".into())
        } else if let Some((before, after)) = [("{{", "}}"), ("<", ">")]
            .iter()
            .find_map(|(open, close)| {
                text.split_once(open).and_then(|(before, rest)| Some((before, rest.split_once(close)?.1)))
            })
            .filter(|_| matches!(self.kind, Kind::Path | Kind::Program))
        {
            ("has a placeholder, which nothing fills in".into(), write(&format!("{before}*{after}")))
        } else if text.starts_with(['—', '–']) && self.kind == Kind::Argument {
            ("starts with a typographic dash".into(), write(&text.replace(['—', '–'], "--")))
        } else if text.contains('{') && text.match_indices(' ').take(64).any(|space| is_padding(&space)) {
            let tight = [(", ", ","), (" ,", ","), ("{ ", "{"), (" }", "}")]
                .iter()
                .fold(text.to_owned(), |it, (a, b)| it.replace(a, b));
            ("has a space inside its braces, which would have to match too".into(), write(&tight))
        } else {
            return None;
        })
    }

    /// Several values written as one.
    fn several(&self) -> Option<(String, String)> {
        if let Some((before, (choices, after))) =
            self.text.split_once('(').and_then(|it| Some((it.0, it.1.split_once(')')?)))
            && choices.contains('|')
            && !before.trim_start_matches('^').is_empty()
        {
            let glob = format!("{before}{{{}}}{after}", choices.replace('|', ","));
            return Some((
                "is read as a glob, not as a regular expression".into(),
                format!("write `{}`", spelt(&glob)),
            ));
        }
        let parts = self.split(&[',', '|', ';']);
        let is_word = |part: &&str| !part.trim().is_empty() && !part.trim().contains(' ');
        let are_values = parts.len() > 1
            && parts.iter().all(is_word)
            && match self.kind {
                Kind::Name | Kind::Field | Kind::Host | Kind::Subcommand => true,
                Kind::Path | Kind::Program => {
                    self.bare().contains('|') || parts[1].trim().starts_with(['/', '*', '~', '.'])
                }
                Kind::Argument => self.bare().contains('|') || parts[1].starts_with([' ', '-']),
                Kind::Listed => {
                    self.bare().contains('|')
                        || parts.iter().all(|part| part.trim().trim_end_matches('.').contains(['@', '.']))
                }
            };
        if are_values {
            // In `*:80,443` and `**/*.yml|*.yaml`, the later ones lean on the first.
            let lead = |end: char| parts[0].rfind(end).map_or("", |at| &parts[0][..=at]);
            let whole = |part: &str| match self.kind {
                Kind::Host if part.parse::<u16>().is_ok() => format!("{}{part}", lead(':')),
                Kind::Path | Kind::Program if !part.contains('/') => format!("{}{part}", lead('/')),
                _ => part.to_owned(),
            };
            let parts: Vec<_> = parts.iter().map(|it| whole(it.trim().trim_matches(['(', ')', '^', '$']))).collect();
            let help = list(parts.iter().map(String::as_str));
            // Entries of `args` must all match, so choices are a list within it.
            let is_choice = self.kind == Kind::Argument && self.text.contains('|');
            return Some((
                "is taken for one value".into(),
                if is_choice { format!("{help} in its place, as an inner list") } else { help },
            ));
        }
        let words = self.split(&[' ']);
        let help = match (self.kind, &words[..]) {
            // It looks into one long argument, such as a query.
            (Kind::Argument, _) if self.text.starts_with('*') && !self.text.contains(" -") => return None,
            (Kind::Argument | Kind::Field, [_, _, ..]) => list(words.into_iter()),
            (Kind::Subcommand, [first, rest @ ..]) if !rest.is_empty() => {
                format!(
                    "write `subcommand: {}, args: [{}]`",
                    spelt(first),
                    Vec::from_iter(rest.iter().map(|it| spelt(it))).join(", ")
                )
            }
            (Kind::Name, [first, _]) if first.contains('_') => list(words.into_iter()),
            (Kind::Path, [_, second, ..]) if ["/", "~/", "./", "**/"].iter().any(|it| second.starts_with(it)) => {
                list(words.into_iter())
            }
            (Kind::Program, [program, args @ ..])
                if args.first().is_some_and(|it| !it.contains('/') || it.starts_with(['-', '/'])) =>
            {
                let args: Vec<_> = args.iter().map(|it| spelt(it)).collect();
                format!("write `exec: {}, args: [{}]`", spelt(program), args.join(", "))
            }
            _ => return None,
        };
        Some(("is taken for one word, spaces and all".into(), format!("{help}, or `\\ ` for a space that is meant")))
    }

    /// The syntax of some other tool.
    fn other_syntax(&self) -> Option<(String, String)> {
        let (text, bare) = (self.text, self.bare());
        let write = |text: &str| format!("write `{}`", spelt(text));
        let is_name = matches!(self.kind, Kind::Name | Kind::Argument | Kind::Listed);
        let is_for_all = WORDS_FOR_ALL.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_regex = bare.starts_with('^')
            || (bare.ends_with('$') && self.kind == Kind::Path)
            || (is_name && bare.contains(".*") && (self.kind == Kind::Name || bare.starts_with(".*@")))
                // As in `github.*`, for tools with a dot in their names.
                && !bare.strip_suffix(".*").is_some_and(|it| it.ends_with(char::is_alphanumeric) && !it.contains('^'));
        let (problem, help) = match self.kind {
            Kind::Name | Kind::Field if is_for_all => ("is taken for a name", write("*")),
            Kind::Host if is_for_all || text == "internet" => ("is taken for the name of a host", write("*")),
            Kind::Host if text == "0.0.0.0" => ("is one address", write("*")),
            Kind::Host if let Some(("0.0.0.0" | "tcp" | "udp" | "any", port)) = text.split_once(':') => {
                ("is taken for one host", write(&format!("*:{port}")))
            }
            Kind::Argument if bare.starts_with('-') && bare.ends_with(".*") => {
                ("is read as a glob, not as a regular expression", write(&text.replace(".*", "*")))
            }
            Kind::Argument | Kind::Subcommand => return None,
            Kind::Name
                if let Some((name, _)) =
                    text.split_once('(').filter(|it| bare.ends_with(')') && !it.0.contains(' ')) =>
            {
                (
                    "is taken for a name, brackets and all",
                    format!("{}, and test its arguments with `when`", write(name)),
                )
            }
            _ if bare.starts_with('!') => {
                ("does not negate anything", "leave things out with `except` or `unless`".into())
            }
            _ if is_regex => {
                let glob = text.trim_matches(['^', '$']).replace(".*", "*").replace(".+", "*").replace("\\.", ".");
                ("is read as a glob, not as a regular expression", write(&glob))
            }
            Kind::Field => ("does not name a field of a call", write(&field_path(text).filter(|it| it != text)?)),
            Kind::Listed if text.starts_with(['@', '.']) && is_domain(&text[1..]) => {
                ("matches only that very text", write(&format!("*{text}")))
            }
            Kind::Listed
                if text
                    .split_once('/')
                    .is_some_and(|(it, bits)| it.parse::<std::net::IpAddr>().is_ok() && bits.parse::<u8>().is_ok()) =>
            {
                ("matches only that very text", "a list holds globs, like `10.*`; a `connect` sink takes blocks".into())
            }
            _ => return None,
        };
        Some((problem.into(), help))
    }

    /// It is the path of one file or folder, with no wildcard at its end.
    pub fn is_plain_path(&self) -> bool {
        let name = self.text.rsplit('/').next().unwrap_or_default();
        matches!(self.kind, Kind::Path | Kind::Program) && self.text.contains('/') && !name.contains('*')
    }
}

fn is_domain(text: &str) -> bool {
    crate::provenance::link::has_public_ending(&text.to_lowercase())
}

/// Without the marks of JSONPath, JSON Pointer and conditions, and without the numbers of items.
fn field_path(text: &str) -> Option<String> {
    let keys: Vec<_> = text.trim_start_matches(['$', '.', '/']).split(['.', '/']).collect();
    let is_start = |key: &str| keys.len() > 1 && ["args", "arguments", "tool_input"].contains(&key);
    let kept =
        keys.iter().enumerate().filter(|&(n, key)| if n == 0 { !is_start(key) } else { key.parse::<u8>().is_err() });
    let path = kept.map(|(_, key)| *key).collect::<Vec<_>>().join(".");
    // As in `$ref` and `$filter`.
    let is_own_name = text.strip_prefix('$').is_some_and(|rest| !rest.starts_with('.'));
    (!path.is_empty() && !is_own_name).then_some(path)
}
