//! Reads one word of a command line: its quotes, escapes and expansions.

use super::syntax::{Parsed, Parser, Script, ends_word, parse};
use crate::provenance::hex_number;

/// Stands for an expansion, whose text is not known before the command runs.
pub(crate) const UNKNOWN: char = '\u{fffc}';

#[derive(Clone, Debug, Default)]
pub(super) struct Word {
    /// Without its quotes.
    pub text: String,
    /// What `$(…)`, backquotes and `<(…)` run to make it.
    pub substitutions: Script,
}

impl Parser {
    pub fn word(&mut self) -> Parsed<Option<Word>> {
        let (start, mut word) = (self.at, Word::default());
        loop {
            if self.eat("<(") || self.eat(">(") {
                self.substitute(&mut word)?;
                continue;
            }
            let Some(c) = self.ahead().chars().next().filter(|&c| !ends_word(c)) else { break };
            self.next();
            match c {
                '\\' => word.text.extend(self.next().filter(|&c| c != '\n')),
                '\'' => {
                    let length = self.ahead().find('\'').ok_or("a quote is not closed")?;
                    word.text.push_str(&self.ahead()[..length]);
                    self.at += length + 1;
                }
                '"' => self.expanding(Some('"'), &mut word)?,
                '$' if self.eat("'") => self.escaped_string(&mut word)?,
                '$' if self.ahead().starts_with('"') => {}
                _ => self.character(c, &mut word)?,
            }
        }
        Ok((self.at > start).then_some(word))
    }

    /// Reads text in which only `$`, backquotes and backslashes are special.
    pub fn expanding(&mut self, end: Option<char>, word: &mut Word) -> Parsed<()> {
        self.nested(|parser| {
            loop {
                match parser.next() {
                    c if c == end => return Ok(()),
                    None => return Err("a quote or bracket is not closed"),
                    Some('\\') if parser.ahead().starts_with(['$', '`', '"', '\\', '\n', '}']) => {
                        word.text.extend(parser.next().filter(|&c| c != '\n'));
                    }
                    Some('"') if end == Some('}') => parser.expanding(Some('"'), word)?,
                    Some('\'')
                        if end == Some('}')
                            && parser.ahead().split('\'').next().is_some_and(|it| it.contains(['}', '"'])) =>
                    {
                        return Err("shells disagree on a quote inside `${…}`");
                    }
                    Some(c) => parser.character(c, word)?,
                }
            }
        })
    }

    /// Adds `c`, or the expansion that it starts.
    fn character(&mut self, c: char, word: &mut Word) -> Parsed<()> {
        let name = |text: &str| text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        let mut inner = Word::default();
        match c {
            '$' if self.eat("((") => inner = self.arithmetic()?,
            '$' if self.eat("(") => return self.substitute(word),
            '$' if self.eat("{") => self.expanding(Some('}'), &mut inner)?,
            '$' if self.ahead().starts_with(['@', '*', '#', '?', '-', '$', '!']) => self.at += 1,
            '$' if name(self.ahead()) > 0 => self.at += name(self.ahead()),
            '`' => {
                let mut script = String::new();
                while let Some(c) = Some(self.next().ok_or("a backquote is not closed")?).filter(|&c| c != '`') {
                    script.extend(if c == '\\' && self.ahead().starts_with(['`', '\\', '$']) {
                        self.next()
                    } else {
                        Some(c)
                    });
                }
                inner.substitutions = parse(&script, self.depth)?;
            }
            _ => {
                word.text.push(c);
                return Ok(());
            }
        }
        word.text.push(UNKNOWN);
        word.substitutions.append(&mut inner.substitutions);
        Ok(())
    }

    fn substitute(&mut self, word: &mut Word) -> Parsed<()> {
        word.text.push(UNKNOWN);
        self.script(&[")"]).map(|(script, _)| word.substitutions.extend(script))
    }

    pub fn arithmetic(&mut self) -> Parsed<Word> {
        self.nested(|parser| {
            let (mut word, mut open) = (Word::default(), 0_usize);
            loop {
                match parser.next().ok_or("a bracket is not closed")? {
                    '(' => open += 1,
                    // Bash would go back and read it as two subshells.
                    ')' if open == 0 => {
                        return if parser.eat(")") { Ok(word) } else { Err("`((` is not closed by `))`") };
                    }
                    ')' => open -= 1,
                    '\'' | '"' | '\\' | '#' => return Err("there is a quote or comment inside `((…))`"),
                    c => parser.character(c, &mut word)?,
                }
            }
        })
    }

    /// Reads the rest of `$'…'`.
    fn escaped_string(&mut self, word: &mut Word) -> Parsed<()> {
        loop {
            let c = match self.next().ok_or("a quote is not closed")? {
                '\'' => return Ok(()),
                '\\' => match self.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some(c @ ('\\' | '\'' | '"')) => c,
                    Some('x') => hex_number(self.ahead(), 2)
                        .inspect(|_| self.at += 2)
                        .and_then(char::from_u32)
                        .unwrap_or(UNKNOWN),
                    _ => UNKNOWN,
                },
                c => c,
            };
            word.text.push(c);
        }
    }
}
