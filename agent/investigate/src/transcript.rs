//! Reads a file of recorded conversations, one at a time.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserializer as _;
use serde::de::{Deserialize, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use sinkwatch_engine::conversation::{Conversation, mend_surrogates};
use sinkwatch_host::saved::BYTE_ORDER_MARK;

/// Gives each conversation with its id, or else its number, and returns how many there were.
///
/// Reading values and not lines also takes a file that was pretty-printed. A list is read an item at a time.
pub fn read_each(mut input: impl BufRead, take: impl FnMut(Value, Conversation) -> Result<()>) -> Result<usize> {
    let start = input.fill_buf()?;
    ensure!(
        !matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] | [_, 0, ..]),
        "it seems to be UTF-16; save it as UTF-8"
    );
    ensure!(!start.starts_with(&[0x1f, 0x8b]), "it is compressed; pipe it through `zcat`");
    if start.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        input.consume(BYTE_ORDER_MARK.len());
    }
    let (mut input, mut file) = (Lines { input, line: 1 }, File { take, open: Conversation::default(), count: 0 });
    while let Some(first) = input.next_value()? {
        let (line, mut json) = (input.line, Deserializer::from_reader(&mut input));
        let read = match first {
            b'[' => json.deserialize_seq(&mut file),
            _ => Box::<RawValue>::deserialize(&mut json).map(|raw| file.add(&raw)),
        };
        // An agent that is still running may have written half a line. What came before it is judged all the same.
        read.or_else(|error| {
            let cause = error.to_string();
            let (cause, line) = (cause.split(" at line ").next().unwrap_or_default(), line + error.line().max(1) - 1);
            Ok::<_, anyhow::Error>(file.close().and(Err(anyhow!("it is not JSON: {cause} on line {line}"))))
        })??;
    }
    file.close().map(|()| file.count)
}

struct Lines<R> {
    input: R,
    line: usize,
}

impl<R: BufRead> Lines<R> {
    /// Passes over white space, and returns the byte after it.
    fn next_value(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf()?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => self.read_exact(&mut [0])?,
                other => return Ok(other),
            }
        }
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.line += buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
        Ok(count)
    }
}

struct File<F> {
    take: F,
    /// Made of the single messages that have been read since the last one ended.
    open: Conversation,
    count: usize,
}

impl<F: FnMut(Value, Conversation) -> Result<()>> File<F> {
    fn add(&mut self, raw: &RawValue) -> Result<()> {
        let mut bytes = Vec::from(raw.get());
        mend_surrogates(&mut bytes);
        let place = |count: usize| format!("conversation {}", count + 1);
        let value: Value = serde_json::from_slice(&bytes).with_context(|| place(self.count))?;
        let is_whole = Conversation::is_whole(&value);
        if is_whole || self.open.ends_before(&value) {
            self.close()?;
        }
        ensure!(
            value.is_object() || is_whole,
            "{}: expected a conversation or a message, found {value:.40}",
            place(self.count)
        );
        if is_whole { self.open.add_whole(&value) } else { self.open.add(&value) }
            .with_context(|| place(self.count))?;
        if is_whole { self.give() } else { Ok(()) }
    }

    fn close(&mut self) -> Result<()> {
        if self.open.is_empty() { Ok(()) } else { self.give() }
    }

    fn give(&mut self) -> Result<()> {
        self.count += 1;
        let mut conversation = std::mem::take(&mut self.open);
        (self.take)(conversation.id.take().unwrap_or(self.count.to_string().into()), conversation)
    }
}

impl<'de, F: FnMut(Value, Conversation) -> Result<()>> Visitor<'de> for &mut File<F> {
    type Value = Result<()>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut outcome = self.close();
        // The reader insists that a list be read to its end.
        while let Some(raw) = list.next_element::<Box<RawValue>>()? {
            outcome = outcome.and_then(|()| self.add(&raw));
        }
        Ok(outcome.and_then(|()| self.close()))
    }
}
