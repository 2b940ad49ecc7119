//! Splits an expression into tokens.

use super::value::Value;
use crate::diagnostic::Flaw;

/// Longer ones first.
const SYMBOLS: [&str; 22] = [
    "&&", "||", "==", "!=", "<=", ">=", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", ".", ",", "(", ")", "[", "]",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Literal(Value),
    Name(&'a str),
    Symbol(&'a str),
}

/// Each token with its spelling.
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, &str)>, Flaw> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = |also| &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && c != also).unwrap_or(rest.len())];
        let (token, length) = if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, next)| next.trim_start());
            continue;
        } else if rest.strip_prefix('r').unwrap_or(rest).starts_with(['"', '\'']) {
            string(rest)?
        } else if first.is_ascii_digit() {
            (Token::Literal(number(word('.'))?), word('.').len())
        } else if first.is_ascii_alphabetic() || first == '_' {
            (name(word('_')), word('_').len())
        } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            (Token::Symbol(symbol), symbol.len())
        } else {
            let help = "operators are spelt `==`, `!=`, `&&` and `||`, and there are no map literals";
            return Err(Flaw::new(format!("unexpected `{first}` in the condition"), help));
        };
        tokens.push((token, &rest[..length]));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn name(word: &str) -> Token<'_> {
    match word {
        "true" | "false" => Token::Literal(Value::Bool(word == "true")),
        "null" => Token::Literal(Value::Null),
        "in" => Token::Symbol(word),
        _ => Token::Name(word),
    }
}

fn number(word: &str) -> Result<Value, Flaw> {
    let number = word.parse().map(Value::Int).or_else(|_| word.parse().map(Value::Double));
    number.map_err(|_| Flaw::new(format!("`{word}` is not a number"), "write one like `10000` or `0.5`"))
}

fn string(source: &str) -> Result<(Token<'static>, usize), Flaw> {
    let is_raw = source.starts_with('r');
    let mut chars = source.char_indices().skip(usize::from(is_raw));
    let (quote, mut text) = (chars.next().map(|(_, quote)| quote), String::new());
    while let Some((at, c)) = chars.next() {
        text.push(match c {
            _ if Some(c) == quote => return Ok((Token::Literal(text.as_str().into()), at + 1)),
            '\\' if !is_raw => match chars.next().map(|(_, c)| c) {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some(c @ ('\\' | '"' | '\'')) => c,
                _ => return Err(Flaw::new("unknown escape in a string", "write a pattern as a raw string: `r'\\d+'`")),
            },
            _ => c,
        });
    }
    Err(Flaw::new("a string in the condition does not end", "add the closing quote"))
}
