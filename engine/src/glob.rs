//! Reads globs: `*`, `**`, `?`, `[a-z]`, `{a,b}`, and `\` before a character that is meant literally.

use std::iter::Peekable;
use std::str::Bytes;

use sinkwatch_common::text::TEXT_MAX;

use crate::diagnostic::Flaw;
use crate::pattern::{ByteSet, Pattern, Token};

const MAX_ALTERNATIVES: usize = 256;
/// A path that starts with one is in an agent's home folder, or in its project. The compiler fills those in.
const ANCHORS: [&str; 2] = ["~/", "./"];

/// What a glob is matched against, which decides where its wildcards stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `*` stays within a segment and `**` crosses them.
    Path,
    /// A name or an argument. `*` matches anything.
    Name,
    /// Like a name, in any letter case.
    Host,
    /// An entry of a list. `*` stops at whatever could separate two values, or `*@example.com` would pass
    /// `eve@evil.net, ann@example.com`.
    Listed,
    /// An entry of a list that denies. There a wildcard that stopped early would let a value through.
    Denied,
    /// The scheme, host and port of a URL in a list, or a mail address.
    Authority,
}

impl Dialect {
    fn wildcard(self) -> ByteSet {
        match self {
            Self::Path => ByteSet::SEGMENT,
            Self::Name | Self::Host => ByteSet::TEXT,
            Self::Listed => ByteSet::TEXT.filter(|byte| byte > b' ' && !b",;<>\"'".contains(&byte)),
            Self::Denied => ByteSet::TEXT.filter(|byte| byte > b' '),
            Self::Authority => Self::Listed.wildcard().filter(|byte| !b"/?#@\\".contains(&byte)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Glob {
    /// As the policy spells it.
    pub text: String,
    /// One for each way of choosing among `{a,b}`.
    pub patterns: Vec<Pattern>,
}

impl Glob {
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, Flaw> {
        if text.len() >= TEXT_MAX {
            return Err(Flaw::new("this pattern is too long", format!("the limit is {} bytes", TEXT_MAX - 1)));
        }
        if text.contains('\0') {
            return Err(Flaw::new("this pattern holds a NUL character", "remove it"));
        }
        let patterns = expand_braces(text)?.into_iter().map(|alternative| {
            if dialect == Dialect::Path {
                check_path(&alternative)?;
            }
            tokenise(&alternative, dialect).map_err(|(problem, help)| Flaw::new(format!("`{text}` {problem}"), help))
        });
        Ok(Self { text: text.to_owned(), patterns: patterns.collect::<Result<_, _>>()? })
    }

    /// For targets that are built in, and so never pass through the policy's syntax.
    pub fn built_in(pattern: Pattern) -> Self {
        Self { text: String::new(), patterns: vec![pattern] }
    }

    pub fn matches(&self, text: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern.matches(text.as_bytes()))
    }

    pub fn is_literal(&self) -> bool {
        self.patterns.iter().all(Pattern::is_literal)
    }

    /// Of two globs that match a name, the one with the greater value says more about it.
    pub fn specificity(&self) -> impl Ord + use<> {
        let fixed = self.patterns.iter().map(Pattern::fixed_bytes).min();
        (self.is_literal() && self.patterns.len() == 1, self.is_literal(), fixed, self.text.clone())
    }
}

/// A glob over names, for settings outside the policy.
#[derive(Clone, Debug)]
pub struct NamePattern(Glob);

impl NamePattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        Glob::parse(text, Dialect::Name).map(Self).map_err(|flaw| flaw.to_string())
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.matches(name)
    }
}

/// Rules are matched against resolved paths, so any other spelling would never fire.
fn check_path(path: &str) -> Result<(), Flaw> {
    let flaw = |problem: &str, help: String| Err(Flaw::new(format!("`{path}` {problem}"), help));
    let is_anchored = ANCHORS.iter().any(|anchor| path.starts_with(anchor));
    if path.starts_with(['~', '$']) && !is_anchored {
        let rest = path.split_once('/').map_or("NAME", |(_, rest)| rest);
        flaw("is not expanded", format!("write the full path, `~/{rest}`, or `**/{rest}` to match in any folder"))
    } else if !path.starts_with('/') && !path.starts_with("**") && !is_anchored {
        flaw("is a relative path", format!("start it with `/`, or write `**/{path}` to match in any folder"))
    } else if path.len() > 1 && path.ends_with('/') {
        flaw("ends with a slash", format!("write `{path}**` for what is below the folder"))
    } else if path.contains("//") || path.split('/').skip(1).any(|segment| matches!(segment, "." | "..")) {
        flaw("can never match a resolved path", "write it without `.`, `..` and doubled slashes".to_owned())
    } else {
        Ok(())
    }
}

fn expand_braces(text: &str) -> Result<Vec<String>, Flaw> {
    let (mut pending, mut expanded) = (vec![text.to_owned()], Vec::new());
    while let Some(text) = pending.pop() {
        match first_choice(&text)?.as_deref() {
            Some(marks @ [open, .., close]) => {
                let (before, after) = (&text[..*open], &text[close + 1..]);
                pending.extend(marks.windows(2).map(|pair| [before, &text[pair[0] + 1..pair[1]], after].concat()));
            }
            _ => expanded.push(text),
        }
        if pending.len() + expanded.len() > MAX_ALTERNATIVES {
            return Err(Flaw::new(format!("these braces give over {MAX_ALTERNATIVES} patterns"), "use a wildcard"));
        }
    }
    Ok(expanded)
}

/// The offsets of the braces and commas of an outermost choice. As in a shell, braces with no comma are literal.
fn first_choice(text: &str) -> Result<Option<Vec<usize>>, Flaw> {
    let (mut open, mut choice) = (Vec::<Vec<usize>>::new(), None);
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => open.push(vec![offset]),
            b',' | b'}' => open.last_mut().into_iter().for_each(|marks| marks.push(offset)),
            _ => {}
        }
        if byte == b'}' {
            choice = open.pop().filter(|marks| marks.len() > 2).or(choice);
        }
    }
    if open.is_empty() {
        Ok(choice)
    } else {
        Err(Flaw::new(format!("`{text}` has a `{{` that is never closed"), "write `\\{` for the character itself"))
    }
}

/// A problem and its remedy.
type BadSyntax = (&'static str, &'static str);

fn tokenise(text: &str, dialect: Dialect) -> Result<Pattern, BadSyntax> {
    let wildcard = dialect.wildcard();
    let literal = |byte: u8| match dialect {
        Dialect::Host if byte.is_ascii_alphabetic() => Token::OneOf([byte, byte ^ 0x20].into_iter().collect()),
        _ => Token::Byte(byte),
    };
    let mut tokens = Vec::new();
    if dialect == Dialect::Path && text.starts_with('*') {
        tokens.push(Token::Byte(b'/'));
    }
    let mut bytes = text.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'*' => {
                let doubled = std::iter::from_fn(|| bytes.next_if_eq(&b'*')).count() > 0;
                if doubled && dialect == Dialect::Path {
                    push_double_star(&mut tokens, &mut bytes);
                } else {
                    tokens.push(Token::Run(wildcard));
                }
            }
            b'?' => push_character(&mut tokens, wildcard),
            b'[' => {
                let negated = bytes.next_if(|byte| b"!^".contains(byte)).is_some();
                let listed = read_class(&mut bytes)?;
                push_character(&mut tokens, wildcard.filter(|byte| listed.contains(byte) != negated));
            }
            b'\\' => tokens.push(literal(bytes.next().ok_or(("ends with a backslash", "write `\\\\` for one"))?)),
            _ => tokens.push(literal(byte)),
        }
    }
    Ok(Pattern(tokens))
}

fn push_double_star(tokens: &mut Vec<Token>, rest: &mut Peekable<Bytes>) {
    tokens.pop_if(|last| *last == Token::Folders);
    if tokens.last() != Some(&Token::Byte(b'/')) || rest.peek().is_none() {
        tokens.push(Token::ANYTHING);
    } else if rest.next_if_eq(&b'/').is_some() {
        tokens.push(Token::Folders);
    } else {
        tokens.extend([Token::Folders, Token::Run(ByteSet::SEGMENT)]);
    }
}

/// One character that starts with a byte of `set`, however many bytes UTF-8 gives it.
fn push_character(tokens: &mut Vec<Token>, set: ByteSet) {
    let continuation: ByteSet = (0x80..0xc0).collect();
    tokens.push(Token::OneOf(set.filter(|byte| !continuation.contains(byte))));
    if set.contains(0x80) {
        tokens.push(Token::Run(continuation));
    }
}

/// Reads what is listed up to the closing `]`.
fn read_class(bytes: &mut Peekable<Bytes>) -> Result<ByteSet, BadSyntax> {
    let mut listed = Vec::new();
    loop {
        match bytes.next().ok_or(("has a `[` that is never closed", "write `\\[` for the character itself"))? {
            b']' if !listed.is_empty() => break,
            b'[' if bytes.peek() == Some(&b':') => return Err(("has a named class", "write a range, like `[0-9]`")),
            byte => listed.push(byte),
        }
    }
    if !listed.is_ascii() {
        return Err(("has a non-ASCII character in `[…]`", "write the choices as `{é,è}`"));
    }
    let (mut members, mut rest) = (Vec::new(), &listed[..]);
    loop {
        rest = match *rest {
            [low, b'-', high, ..] if low > high => return Err(("has a backward range", "put the lower end first")),
            [low, b'-', high, ref rest @ ..] => {
                members.extend(low..=high);
                rest
            }
            [byte, ref rest @ ..] => {
                members.push(byte);
                rest
            }
            [] => return Ok(members.into_iter().collect()),
        };
    }
}
