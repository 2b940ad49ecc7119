//! Takes the quotes off a word, and finds the commands that its expansions run.
//!
//! brush has a grammar for words too, but it takes exponential time on nested expansions, and loses its way in a
//! here-document inside `$(…)`, which is how coding agents write commit messages.

use super::{Reader, Script};
use crate::condition::shell::tokens::{MARK, Parsed};

/// Stands for an expansion, whose text is not known before the command runs.
pub(crate) const UNKNOWN: char = '\u{fffc}';
const UNCLOSED: &str = "a quote or bracket is not closed";

#[derive(Clone, Debug, Default)]
pub(in crate::condition::shell) struct Word {
    /// Without its quotes.
    pub text: String,
    /// What `$(…)`, backquotes and `<(…)` run to make it.
    pub substitutions: Script,
}

impl Word {
    pub fn literal(text: &str) -> Self {
        Self { text: text.to_owned(), substitutions: Script::new() }
    }
}

/// Where a character stands, which decides what is special.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    /// One word, so it can hold no bare space or operator.
    Bare,
    /// The right side of a test, where it can.
    Pattern,
    DoubleQuoted,
    Document,
    /// Inside `${…}` or arithmetic, where Bash may expand even what is in single quotes.
    Operand,
}

impl Reader {
    pub fn word(&mut self, source: &str) -> Parsed<Word> {
        let Some((name, rest)) = source.split_once(MARK) else { return self.scan(source, Context::Bare) };
        let mut word = self.scan(&[name.trim_end_matches('='), rest].concat(), Context::Bare)?;
        if let Some((subscript, _)) = rest.split_once("]=").or(rest.split_once("]+=")).filter(|it| it.0.contains('\''))
        {
            word.substitutions.extend(self.arithmetic(subscript)?.substitutions);
        }
        Ok(word)
    }

    pub fn pattern(&mut self, source: &str) -> Parsed<Word> {
        self.scan(source, Context::Pattern)
    }

    pub fn document(&mut self, source: &str) -> Parsed<Word> {
        self.scan(source, Context::Document)
    }

    pub fn arithmetic(&mut self, source: &str) -> Parsed<Word> {
        self.scan(source, Context::Operand)
    }

    fn scan(&mut self, mut source: &str, context: Context) -> Parsed<Word> {
        self.until(None, &mut source, context)
    }

    /// Reads up to and including `end`.
    fn until(&mut self, end: Option<char>, rest: &mut &str, context: Context) -> Parsed<Word> {
        self.nested(|reader| {
            let mut word = Word::default();
            loop {
                reader.spend(1)?;
                match next(rest) {
                    c if c == end => return Ok(word),
                    None => return Err(UNCLOSED.into()),
                    Some(c) => reader.piece(c, end, rest, context, &mut word)?,
                }
            }
        })
    }

    /// Adds `c`, or all that it starts.
    fn piece(&mut self, c: char, end: Option<char>, rest: &mut &str, context: Context, word: &mut Word) -> Parsed<()> {
        let is_quoted = matches!(context, Context::DoubleQuoted | Context::Document);
        let is_escapable = |c| "$`\\\n".contains(c) || (c == '"' && context == Context::DoubleQuoted);
        let piece = match c {
            '\\' if !is_quoted || rest.starts_with(is_escapable) => {
                word.text.extend(next(rest).filter(|&c| c != '\n'));
                return Ok(());
            }
            '$' if !is_quoted && eat(rest, "'") => self.quoted(&escaped_string(rest)?, end, context)?,
            '$' if !is_quoted && rest.starts_with('"') => return Ok(()),
            '$' => self.expansion(rest)?.map_or(Word::literal("$"), unknown),
            '`' => unknown(self.script(&backquoted(rest, context)?)?),
            _ if is_quoted => {
                word.text.push(c);
                return Ok(());
            }
            '\'' => {
                let text;
                (text, *rest) = rest.split_once('\'').ok_or(UNCLOSED)?;
                self.quoted(text, end, context)?
            }
            '"' => self.until(Some('"'), rest, Context::DoubleQuoted)?,
            '<' | '>' if rest.starts_with('(') && (end == Some('}') || context == Context::Pattern) => {
                unknown(self.substitution_at(rest, ['(', ')'])?)
            }
            '[' if end == Some(']') => self.until(end, rest, context)?,
            '(' if end == Some(')') || (context == Context::Bare && word.text.ends_with(['@', '!', '?', '+', '*'])) => {
                let inner = if context == Context::Bare { Context::Pattern } else { context };
                let group = self.until(Some(')'), rest, inner)?;
                Word { text: format!("({})", group.text), ..group }
            }
            // The tokenizer took more for this word than Bash would.
            _ if context == Context::Bare && " \t\n;&|()<>".contains(c) => return Err(UNCLOSED.into()),
            _ => {
                word.text.push(c);
                return Ok(());
            }
        };
        word.text.push_str(&piece.text);
        word.substitutions.extend(piece.substitutions);
        Ok(())
    }

    fn quoted(&mut self, text: &str, end: Option<char>, context: Context) -> Parsed<Word> {
        match context {
            Context::Operand if end == Some('}') && text.contains('}') => {
                Err("shells disagree on a quote inside `${…}`".into())
            }
            Context::Operand => self.document(text),
            _ => Ok(Word::literal(text)),
        }
    }

    /// What the expansion after a `$` runs. None if there is none.
    fn expansion(&mut self, rest: &mut &str) -> Parsed<Option<Script>> {
        if let Some(mut inner) = rest.strip_prefix("((") {
            let expression = self.until(Some(')'), &mut inner, Context::Operand);
            // Otherwise it starts with a subshell, as in `$((cd a; ls) | wc)`.
            if expression.is_err() || eat(&mut inner, ")") {
                *rest = inner;
                return Ok(Some(expression?.substitutions));
            }
        }
        let name = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        Ok(Some(match rest.as_bytes() {
            [b'(', ..] => self.substitution_at(rest, ['(', ')'])?,
            [b'{', b' ' | b'\t' | b'\n' | b'|', ..] => self.substitution_at(rest, ['{', '}'])?,
            [b'\\', b'\n', ..] => return Err("a line ends inside an expansion".into()),
            _ if eat(rest, "{") => self.until(Some('}'), rest, Context::Operand)?.substitutions,
            _ if eat(rest, "[") => self.until(Some(']'), rest, Context::Operand)?.substitutions,
            _ if name == 0 && !rest.starts_with(['@', '*', '#', '?', '-', '$', '!']) => return Ok(None),
            _ => {
                *rest = &rest[name.max(1)..];
                Script::new()
            }
        }))
    }

    /// Reads the commands in the brackets at the start of `rest`. Only a parser can say where they end, since a bracket
    /// may be in a quote, a comment or a here-document. So the likely ends are tried first, and then all.
    fn substitution_at(&mut self, rest: &mut &str, [open, close]: [char; 2]) -> Parsed<Script> {
        let (text, mut depth) = (*rest, 0);
        let balanced = text.find(|c| {
            depth += i32::from(c == open) - i32::from(c == close);
            depth == 0
        });
        self.spend(balanced.unwrap_or(text.len()) / 8)?;
        let last = std::iter::once_with(|| text.rfind(close)).flatten();
        for end in balanced.into_iter().chain(last).chain(text.match_indices(close).map(|(at, _)| at)) {
            let inner = text[1..end].strip_prefix('|').unwrap_or(&text[1..end]);
            let script = match inner.trim() {
                "" => Some(Script::new()),
                _ => self.group(&format!("{open} {inner}{close}"))?,
            };
            if let Some(script) = script {
                *rest = &text[end + 1..];
                return Ok(script);
            }
        }
        Err("a substitution is not closed, or holds no valid command".into())
    }
}

fn unknown(substitutions: Script) -> Word {
    Word { text: UNKNOWN.into(), substitutions }
}

fn next(rest: &mut &str) -> Option<char> {
    rest.chars().next().inspect(|c| *rest = &rest[c.len_utf8()..])
}

fn eat(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start).map(|after| *rest = after).is_some()
}

/// The script up to the next backquote.
fn backquoted(rest: &mut &str, context: Context) -> Parsed<String> {
    let is_escapable = |c| "`\\$".contains(c) || (c == '"' && context == Context::DoubleQuoted);
    let mut script = String::new();
    loop {
        match next(rest).ok_or(UNCLOSED)? {
            '`' => return Ok(script),
            '\\' if eat(rest, "\n") => {}
            '\\' if rest.starts_with(is_escapable) => script.extend(next(rest)),
            c => script.push(c),
        }
    }
}

/// The rest of `$'…'`.
fn escaped_string(rest: &mut &str) -> Parsed<String> {
    let number = |rest: &mut &str, radix: u32, most: usize| {
        let digits;
        (digits, *rest) = rest.split_at(rest.chars().take(most).take_while(|c| c.is_digit(radix)).count());
        // A NUL cuts the string short, and a byte from 0x80 is no character.
        let code = u32::from_str_radix(digits, radix).ok().filter(|code| (1..0x80).contains(code));
        code.and_then(char::from_u32).unwrap_or(UNKNOWN)
    };
    let mut text = String::new();
    loop {
        text.push(match next(rest).ok_or(UNCLOSED)? {
            '\'' => return Ok(text),
            '\\' if rest.starts_with(|c: char| c.is_digit(8)) => number(rest, 8, 3),
            '\\' => match next(rest) {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(c @ ('\\' | '\'' | '"')) => c,
                Some('x') => number(rest, 16, 2),
                Some('u') => number(rest, 16, 4),
                Some('U') => number(rest, 16, 8),
                _ => UNKNOWN,
            },
            c => c,
        });
    }
}
