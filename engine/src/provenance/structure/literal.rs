//! Reads JSON and Python reprs, which are near enough to share a grammar.

use super::{Key, MAX_DEPTH, Shape};
use crate::provenance::decode::hex_number;

pub(super) fn parse(text: &str) -> Option<Shape> {
    let mut cursor = Cursor { text, at: 0 };
    let shape = cursor.value(0)?;
    cursor.rest().trim().is_empty().then_some(shape)
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.take_while(char::is_whitespace);
        self.rest().starts_with(wanted) && self.next().is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Shape> {
        let depth = Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
        self.take_while(char::is_whitespace);
        let start = self.at;
        let word = self.take_while(|c| c.is_ascii_alphanumeric() || "_.+-".contains(c));
        match (word, self.rest().chars().next()) {
            ("" | "b", Some(quote @ ('"' | '\''))) => Some(Shape::Field(self.string(quote)?, start..self.at)),
            ("", Some('[')) => self.items(']', depth),
            ("", Some('{')) => self.items('}', depth),
            ("", Some('(')) => self.items(')', depth),
            // Like `<Status.sent: 'sent'>`.
            ("", Some('<')) => {
                self.take_while(|c| c != '>');
                self.next().map(|_| Shape::Nothing)
            }
            // The parts of a date are not values of their own.
            (_, Some('(')) if word.starts_with("datetime.") => self.items(')', depth).map(|_| Shape::Nothing),
            (_, Some('(')) => self.items(')', depth),
            ("null" | "None", _) => Some(Shape::Nothing),
            ("true" | "True", _) => Some(Shape::Flag(true)),
            ("false" | "False", _) => Some(Shape::Flag(false)),
            _ => word.parse::<f64>().ok().map(|_| Shape::Field(word.to_owned(), start..self.at)),
        }
    }

    /// A list, tuple or set; a dict; or the arguments of a constructor.
    fn items(&mut self, close: char, depth: usize) -> Option<Shape> {
        self.next();
        let mut entries = Vec::new();
        while !self.eat(close) {
            let mut key = self.keyword();
            let mut value = self.value(depth)?;
            if close == '}' && self.eat(':') {
                key = Some(if let Shape::Field(text, span) = value { Key { text, span } } else { Key::default() });
                value = self.value(depth)?;
            }
            entries.push((key, value));
            if !self.eat(',') && !self.rest().starts_with(close) {
                return None;
            }
        }
        Some(if entries.iter().all(|(key, _)| key.is_none()) {
            Shape::List(entries.into_iter().map(|(_, value)| value).collect())
        } else {
            Shape::Record(entries.into_iter().map(|(key, value)| (key.unwrap_or_default(), value)).collect())
        })
    }

    /// The `name=` before an argument.
    fn keyword(&mut self) -> Option<Key> {
        let start = self.at;
        let name = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
        if !name.is_empty() && self.eat('=') {
            return Some(Key { text: name.to_owned(), span: start..self.at });
        }
        self.at = start;
        None
    }

    fn string(&mut self, quote: char) -> Option<String> {
        self.next();
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| c != quote && c != '\\' && c != '\n'));
            match self.next()? {
                '\\' => text.push(self.escape()?),
                '\n' => return None,
                _ => return Some(text),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let digits = match self.next()? {
            'n' => return Some('\n'),
            'r' => return Some('\r'),
            't' => return Some('\t'),
            'b' => return Some('\x08'),
            'f' => return Some('\x0c'),
            'x' => 2,
            'u' => 4,
            'U' => 8,
            c @ ('\\' | '/' | '"' | '\'') => return Some(c),
            _ => return None,
        };
        let mut code = hex_number(self.rest(), digits)?;
        self.at += digits;
        let low = self.rest().strip_prefix("\\u").and_then(|rest| hex_number(rest, 4));
        if let (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) = (code, low) {
            code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
            self.at += "\\udc00".len();
        }
        Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}
