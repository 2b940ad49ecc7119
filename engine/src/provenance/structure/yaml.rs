//! Reads YAML in block style, as programs write it.

use std::ops::Range;
use std::str::Chars;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use super::{Key, MAX_DEPTH, Shape};

pub(super) fn parse(text: &str) -> Option<Shape> {
    let first = text.trim_start().lines().next()?;
    let is_block = first.starts_with("- ") || first == "---" || first.contains(": ") || first.ends_with(':');
    // The parser takes a NUL for the end.
    if !is_block || text.contains('\0') {
        return None;
    }
    let mut reader = Reader { parser: Parser::new_from_str(text), length: text.len(), rest: text.chars(), passed: 0 };
    let mut root = None;
    loop {
        match reader.next()? {
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (Event::StreamEnd, _) => return root,
            event if root.is_none() => root = Some(reader.node(event, 0).filter(|shape| !is_prose(shape))?),
            _ => return None,
        }
    }
}

/// A sentence with a colon in it is valid YAML, but its first half is no key that a program would write.
fn is_prose(shape: &Shape) -> bool {
    const KEY_WORDS: usize = 3;
    matches!(shape, Shape::Record(entries) if entries.iter().any(|(key, _)| key.text.split(' ').count() > KEY_WORDS))
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    length: usize,
    /// The text after the first `passed` characters.
    rest: Chars<'a>,
    passed: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<(Event<'a>, Span)> {
        self.parser.next_event()?.ok()
    }

    /// The parser counts characters. Its places only ever move on, so they are turned into bytes in one pass.
    fn offset(&mut self, marker: Marker) -> usize {
        self.passed += self.rest.by_ref().take(marker.index().saturating_sub(self.passed)).count();
        self.length - self.rest.as_str().len()
    }

    fn span(&mut self, span: Span) -> Range<usize> {
        self.offset(span.start)..self.offset(span.end)
    }

    fn node(&mut self, (event, span): (Event<'a>, Span), depth: usize) -> Option<Shape> {
        let depth = Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
        match event {
            Event::Alias(_) => Some(Shape::Nothing),
            Event::Scalar(text, ScalarStyle::Plain, ..) if matches!(&*text, "" | "~" | "null") => Some(Shape::Nothing),
            Event::Scalar(text, ScalarStyle::Plain, ..) if matches!(&*text, "true" | "false") => {
                Some(Shape::Flag(text == "true"))
            }
            Event::Scalar(text, ..) => Some(Shape::Field(text.into_owned(), self.span(span))),
            Event::SequenceStart(..) => {
                let mut items = Vec::new();
                loop {
                    match self.next()? {
                        (Event::SequenceEnd, _) => return Some(Shape::List(items)),
                        event => items.push(self.node(event, depth)?),
                    }
                }
            }
            Event::MappingStart(..) => {
                let mut entries = Vec::new();
                loop {
                    let key = match self.next()? {
                        (Event::MappingEnd, _) => return Some(Shape::Record(entries)),
                        (Event::Scalar(text, ..), span) => Key { text: text.into_owned(), span: self.span(span) },
                        _ => return None,
                    };
                    let event = self.next()?;
                    entries.push((key, self.node(event, depth)?));
                }
            }
            _ => None,
        }
    }
}
