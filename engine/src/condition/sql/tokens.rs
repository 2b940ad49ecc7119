//! Splits SQL into tokens and bracketed groups. What the common dialects would split differently is refused.

const MAX_DEPTH: usize = 32;
const OPERATORS: [&str; 10] = ["<=>", "->>", "<=", ">=", "<>", "!=", "||", "::", "->", "=="];

pub(super) type Parsed<T> = Result<T, &'static str>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// A keyword or a bare name, in lower case.
    Word(String),
    /// A quoted name, in lower case.
    Name(String),
    Number(String),
    /// A string or a parameter.
    Constant,
    Symbol(String),
    Group(Vec<Token>),
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        matches!(self, Self::Word(own) | Self::Symbol(own) if own == text)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

pub(super) fn tokenise(text: &str) -> Parsed<Vec<Token>> {
    let (mut open, mut tokens, mut rest) = (Vec::new(), Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = comment(rest)? {
            length
        } else if first == '(' && open.len() < MAX_DEPTH {
            open.push(std::mem::take(&mut tokens));
            1
        } else if first == ')' {
            let inner = std::mem::replace(&mut tokens, open.pop().ok_or("a bracket is not opened")?);
            tokens.push(Token::Group(inner));
            1
        } else {
            let (token, length) = token(first, rest)?;
            tokens.push(token);
            length
        };
        rest = rest[length..].trim_start();
    }
    if open.is_empty() { Ok(tokens) } else { Err("a bracket is not closed") }
}

fn comment(text: &str) -> Parsed<Option<usize>> {
    const DISPUTED: &str = "dialects disagree on a comment in it";
    if let Some(body) = text.strip_prefix("--") {
        let line = body.lines().next().unwrap_or_default();
        let is_plain = (line.is_empty() || line.starts_with([' ', '\t'])) && !line.contains('\r');
        return if is_plain { Ok(Some(line.len() + 2)) } else { Err(DISPUTED) };
    }
    let Some(body) = text.strip_prefix("/*") else { return Ok(None) };
    let end = body.find("*/").ok_or("a comment is not closed")?;
    // MySQL runs `/*! … */`, and PostgreSQL nests comments.
    if body.starts_with(['!', 'M']) || body[..=end].contains("/*") { Err(DISPUTED) } else { Ok(Some(end + 4)) }
}

fn token(first: char, text: &str) -> Parsed<(Token, usize)> {
    let run = |from: usize, belongs: fn(char) -> bool| {
        text[from..].find(|c| !belongs(c)).map_or(text.len(), |end| from + end)
    };
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    Ok(match first {
        '\'' | '"' | '`' | '[' => {
            let close = if first == '[' { ']' } else { first };
            let mut end = 1 + text[1..].find(close).ok_or("a quote is not closed")?;
            while first != '[' && text[end + 1..].starts_with(close) {
                end += 2 + text[end + 2..].find(close).ok_or("a quote is not closed")?;
            }
            let inside = &text[1..end];
            // Brackets and backquotes are quotes only in some dialects.
            let hides_code = matches!(first, '[' | '`') && inside.contains(['(', ')', ';', '\'', '"', '-', '/']);
            if inside.ends_with('\\') || inside.contains(&format!("\\{close}")) || hides_code {
                return Err("dialects disagree on where a quote in it ends");
            }
            (if first == '\'' { Token::Constant } else { Token::Name(inside.to_lowercase()) }, end + 1)
        }
        '0'..='9' => {
            let end = run(0, |c| c.is_ascii_digit() || c == '.');
            // `1union` and `1e0from` are two tokens to some.
            if text[end..].starts_with(in_word) {
                return Err("a number runs into a word");
            }
            (Token::Number(text[..end].to_owned()), end)
        }
        '?' => (Token::Constant, run(1, |c| c.is_ascii_digit())),
        '$' if text[1..].starts_with(|c: char| c.is_ascii_digit()) => (Token::Constant, run(1, |c| c.is_ascii_digit())),
        ':' | '@' if text[1..].starts_with(in_word) => (Token::Constant, run(1, in_word)),
        '%' if text.starts_with("%s") && run(1, in_word) == 2 => (Token::Constant, 2),
        _ if in_word(first) => {
            let end = run(0, in_word);
            let word = text[..end].to_lowercase();
            if matches!(&*word, "q" | "nq") && text[end..].starts_with('\'') {
                return Err("dialects disagree on where a quote in it ends");
            }
            (Token::Word(word), end)
        }
        _ if "=<>!+-*/%|&^~,;.:".contains(first) => {
            let symbol = OPERATORS.into_iter().find(|operator| text.starts_with(operator)).unwrap_or(&text[..1]);
            (Token::Symbol(symbol.to_owned()), symbol.len())
        }
        _ => return Err("it has a character that dialects disagree on, or is nested too deeply"),
    })
}
