//! Reads lines as JSON-RPC messages. What is passed on must mean to any parser what it meant to ours.

use std::collections::HashSet;
use std::io::{self, BufRead, Read};

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::spelling;

pub const MAX_LINE: usize = 64 << 20;
/// How much of each end of an unreadable line is searched for its id.
const END: usize = 128;
const MEMBERS: [&str; 6] = ["jsonrpc", "id", "method", "params", "result", "error"];

pub struct Message {
    body: Value,
    /// The line as it came, if that can be read in only one way and `body` is unchanged.
    original: Option<Vec<u8>>,
}

/// A line that is not passed on.
pub struct Unreadable {
    pub why: String,
    /// A guess, so that whoever waits for an answer can be given one.
    pub id: Value,
    pub start: String,
}

impl From<Value> for Message {
    fn from(body: Value) -> Self {
        Self { body, original: None }
    }
}

impl Message {
    pub fn body(&self) -> &Value {
        &self.body
    }

    pub fn edit(&mut self) -> &mut Value {
        self.original = None;
        &mut self.body
    }

    pub fn method(&self) -> Option<&str> {
        self.body["method"].as_str()
    }

    pub fn id(&self) -> &Value {
        &self.body["id"]
    }

    pub fn params(&self) -> &Value {
        &self.body["params"]
    }

    pub fn into_line(self) -> Vec<u8> {
        let mut line = self.original.unwrap_or_else(|| self.body.to_string().into_bytes());
        line.push(b'\n');
        line
    }
}

/// What an id is known by. The official SDKs take `7`, `7.0` and `"7"` for the same.
pub fn key(id: &Value) -> Option<String> {
    match id {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The messages of the next line: none if it is blank, several if it is a batch. None at the end of the stream.
pub fn next(stream: &mut impl BufRead) -> io::Result<Option<Vec<Result<Message, Unreadable>>>> {
    if stream.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut line = Vec::new();
    let mut read_on = |line: &mut Vec<u8>| {
        let count = stream.take(MAX_LINE as u64 + 1).read_until(b'\n', line)?;
        io::Result::Ok(line.pop_if(|byte| *byte == b'\n').is_none() && count > MAX_LINE)
    };
    if read_on(&mut line)? {
        let mut goes_on = true;
        while goes_on {
            line.drain(END..line.len() - END);
            goes_on = read_on(&mut line)?;
        }
        return Ok(Some(vec![Err(unreadable(&line, format!("it is longer than {} MiB", MAX_LINE >> 20)))]));
    }
    Ok(Some(parse(line)))
}

/// As [`next`], for a line or for the body of an HTTP message.
pub fn parse(line: Vec<u8>) -> Vec<Result<Message, Unreadable>> {
    if line.trim_ascii().is_empty() {
        return Vec::new();
    }
    // Python's text streams end a line at a carriage return, where JSON sees only white space.
    let plain = !line.contains(&b'\n')
        && !line.trim_ascii_end().contains(&b'\r')
        && serde_json::from_slice::<Distinct>(&line).is_ok();
    let parsed = if plain { serde_json::from_slice(&line) } else { serde_json::from_str(&mend(&line)) };
    match parsed {
        Err(error) => vec![Err(unreadable(&line, format!("it is not JSON: {error}")))],
        Ok(Value::Array(batch)) if !batch.is_empty() => batch.into_iter().map(|body| check(body.into())).collect(),
        Ok(body) => vec![check(Message { body, original: plain.then_some(line) })],
    }
}

fn check(message: Message) -> Result<Message, Unreadable> {
    let has = |member| message.body.get(member).is_some();
    // Some servers write the unused one of `result` and `error` as null.
    let kinds = ["method", "result", "error"].iter().filter(|member| !message.body[member].is_null()).count();
    let why = match message.body.as_object() {
        None => "it is not an object".into(),
        Some(members) if let Some(fault) = spelling::among(members.keys(), &MEMBERS) => fault,
        Some(_) if kinds > 1 || (kinds == 0 && !has("result")) => {
            "it must have one of `method`, `result` and `error`".into()
        }
        Some(_) if has("method") && message.method().is_none() => "its `method` is not a string".into(),
        Some(_) if has("method") && has("id") && key(message.id()).is_none() => {
            "its `id` is neither a string nor a number".into()
        }
        Some(_) => return Ok(message),
    };
    let id = if key(message.id()).is_some() { message.id().clone() } else { Value::Null };
    Err(Unreadable { id, ..unreadable(&message.into_line(), why) })
}

fn unreadable(line: &[u8], why: String) -> Unreadable {
    let start = String::from_utf8_lossy(&line[..line.len().min(END)]).into_owned();
    let end = String::from_utf8_lossy(&line[line.len().saturating_sub(END)..]);
    let value = |text: &str| serde_json::Deserializer::from_str(text).into_iter::<Value>().next()?.ok();
    // Some SDKs write the id before what is nested, and others after it.
    let first = start.split_once(r#""id":"#).filter(|(before, _)| before.matches('{').count() == 1);
    let last = || end.rsplit_once(r#""id":"#).filter(|(_, after)| after.matches('}').count() == 1);
    let id = first.or_else(last).and_then(|(_, after)| value(after)).filter(|id| key(id).is_some());
    Unreadable { why, id: id.unwrap_or_default(), start }
}

/// Drops a byte order mark, and puts U+FFFD for bad UTF-8 and for the half characters that JavaScript lets through.
fn mend(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let mut rest = text.trim_start_matches('\u{feff}');
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(rest.len());
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let (length, whole) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, true),
            (Some(0xd800..0xe000), _) => (6, false),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, true),
        };
        mended.extend([before, if whole { &escape[..length] } else { "\u{fffd}" }]);
        rest = &escape[length..];
    }
    mended + rest
}

/// JSON in which no object repeats a key. Parsers differ on which of two counts.
pub struct Distinct;

impl<'de> Deserialize<'de> for Distinct {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for Distinct {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some((key, Self)) = entries.next_entry::<String, Self>()? {
            if !seen.insert(key) {
                return Err(serde::de::Error::custom("a key is repeated"));
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each line that would be passed on, or the id of each that would not.
    fn passed(mut input: &[u8]) -> Vec<Result<String, Value>> {
        let lines = std::iter::from_fn(|| next(&mut input).unwrap()).flatten();
        lines.map(|read| read.map(|it| String::from_utf8(it.into_line()).unwrap()).map_err(|it| it.id)).collect()
    }

    #[test]
    fn a_plain_line_keeps_its_bytes() {
        let line = "{ \"method\":\"\\u0078\",\t\"id\": 1.0, \"params\": [123456789012345678901234567890] }\r\n";
        assert_eq!(passed(format!("\n \n{line}").as_bytes()), [Ok(line.into())]);
    }

    #[test]
    fn a_line_that_parsers_differ_on_is_written_anew() {
        for (line, expected) in [
            (&br#"{"method":"a","m\u0065thod":"b"}"#[..], json!({"method": "b"})),
            (b"\xef\xbb\xbf{\"method\":\"a\xff\"}", json!({"method": "a\u{fffd}"})),
            (b"{\"method\":\"a\",\"params\":\r{}\r}", json!({"method": "a", "params": {}})),
            (br#"{"method":"\ud83d \ud83d\ude00 \\ud83d"}"#, json!({"method": "\u{fffd} \u{1f600} \\ud83d"})),
            (br#"[ {"method": "a"} ]"#, json!({"method": "a"})),
        ] {
            assert_eq!(passed(line), [Ok(format!("{expected}\n"))]);
        }
    }

    #[test]
    fn what_is_no_single_message_is_not_passed_on() {
        for (line, id) in [
            (r#"{"id":1,"method":"a","Method":"b"}"#, json!(1)),
            (r#"{"id":2,"method":"a","result":{}}"#, json!(2)),
            (r#"{"id":"x","result":NaN}"#, json!("x")),
            (r#"{"result":{"id":8,"a":NaN},"id":3}"#, json!(3)),
            (r#"{"id":null,"method":"a"}"#, Value::Null),
            (r#"{"method":"a"}{"method":"b"}"#, Value::Null),
            (r#"[[{"method":"a"}]]"#, Value::Null),
        ] {
            assert_eq!(passed(line.as_bytes()), [Err(id)], "{line}");
        }
    }

    #[test]
    fn no_part_of_an_over_long_line_is_taken_for_a_message() {
        let input = format!("{}{{\"method\":\"a\",\"id\":4}}\n{{\"method\":\"b\"}}\n", " ".repeat(MAX_LINE + 1));
        assert_eq!(passed(input.as_bytes()), [Err(json!(4)), Ok("{\"method\":\"b\"}\n".into())]);
    }
}
