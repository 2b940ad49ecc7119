//! Has brush parse a command line, within bounds on its work, and refuses what it would not read as Bash does.
//!
//! brush's grammar backtracks, which takes exponential time on some nests. So its tokens are looked over first.

use std::collections::HashSet;

use brush_parser::ast::Program;
use brush_parser::{ParserOptions, SourceSpan, Token, parse_tokens, uncached_tokenize_str, unquote_str};

use crate::condition::Fault;

/// Put into a word so that the grammar does not look inside it. No command can hold one.
pub(super) const MARK: char = '\0';
const HIDDEN_BRACKET: &str = "\u{1}";
pub(super) const TOO_DEEP: &str = "it is nested too deeply";
const UNCLEAR: &str = "it is unclear where a here-document starts or ends";
const MAX_DEPTH: usize = 24;
/// Each level can double the work.
const MAX_CASE_DEPTH: usize = 6;
/// The tokenizer copies the text once for each level of these, and cannot be told to stop.
const MAX_EXPANSIONS: usize = 8192;
/// The grammar recurses for each, if they are nested.
const MAX_BLOCKS: usize = 4096;
/// What follows `<<END` on its line takes the tokenizer quadratic time. In a shorter text that does no harm.
const SHORT_TEXT_BYTES: usize = 16 << 10;
const MAX_TRAILING_BYTES: usize = 1024;

/// The tokenizer ends a `$(…)` at the `)` after a pattern of `case`. This is a guess at which those are, each replaced
/// with a mark. A wrong guess leaves a word with a bare bracket in it, which is refused.
pub(super) fn with_patterns_hidden(text: &str) -> Option<String> {
    let (mut hidden, mut open, mut is_in_pattern) = (String::new(), Vec::new(), false);
    let ends_word = |c: char| c.is_whitespace() || "();".contains(c);
    for piece in text.split_inclusive(ends_word) {
        let (word, is_in_substitution) = (piece.trim_end_matches(ends_word), open.contains(&true));
        is_in_pattern = (is_in_pattern || word == "in") && !["esac", "do"].contains(&word) && !piece.ends_with('(');
        match piece.chars().next_back() {
            Some(')') if std::mem::take(&mut is_in_pattern) && is_in_substitution => {
                hidden.extend([word, HIDDEN_BRACKET]);
                continue;
            }
            Some(')') => drop(open.pop()),
            Some('(') if open.len() < MAX_DEPTH => open.push(word.ends_with('$')),
            Some(';') => is_in_pattern = hidden.ends_with(';') && word.is_empty(),
            _ => {}
        }
        hidden.push_str(piece);
    }
    (text.contains("esac") && !text.contains(HIDDEN_BRACKET) && hidden != text).then_some(hidden)
}

/// `shown` is what the tokenizer gets: `text`, or that [with its patterns hidden](with_patterns_hidden).
pub(super) fn parse(text: &str, shown: &str) -> Parsed<Program> {
    if text.contains(MARK) || text.contains("(\\\n(") {
        return Err("it has a NUL, or a line break inside `((`".into());
    }
    if ["$(", "${", "$["].iter().map(|opener| text.matches(opener).count()).sum::<usize>() > MAX_EXPANSIONS {
        return Err("it has too many expansions".into());
    }
    if text.len() > SHORT_TEXT_BYTES && has_endless_line(text) {
        return Err("a line runs on after the start of a here-document".into());
    }
    // The tokenizer never returns from a text that ends on the line of a `<<''`.
    let source = format!("{text}\n\n");
    let mut tokens = tokenise(&format!("{shown}\n\n"))?;
    for Token::Word(word, _) | Token::Operator(word, _) in tokens.iter_mut().filter(|_| shown != text) {
        *word = word.replace(HIDDEN_BRACKET, ")");
    }
    let opens_block =
        |token: &&Token| ["{", "!", "if", "while", "until", "for", "select", "coproc"].contains(&token.to_str());
    if tokens.iter().filter(opens_block).count() > MAX_BLOCKS {
        return Err("it has too many blocks".into());
    }
    let offsets = source.char_indices().map(|(at, _)| at).chain([source.len()]).collect();
    let mut review = Review { source: &source, offsets, tokens: Vec::new(), open: Vec::new() };
    review.read(without_strays(tokens))?;
    parse_tokens(&review.tokens, &ParserOptions::default()).map_err(|error| error.to_string())
}

fn tokenise(text: &str) -> Parsed<Vec<Token>> {
    uncached_tokenize_str(text, &ParserOptions::default().tokenizer_options()).map_err(|error| error.to_string())
}

/// Whether some `<<` may start a here-document, and its line may go on past the next line break.
fn has_endless_line(text: &str) -> bool {
    let lines: HashSet<_> = text.split('\n').flat_map(|line| [line, line.trim_start_matches('\t')]).collect();
    let mut starts = text.match_indices("<<").take_while(|(at, _)| text.len() - at > SHORT_TEXT_BYTES);
    starts.any(|(at, _)| {
        let rest = &text[at + 2..text.floor_char_boundary(at + MAX_TRAILING_BYTES)];
        let Some((line, _)) = rest.strip_prefix('-').unwrap_or(rest).split_once('\n') else { return true };
        let Ok(tokens) = tokenise(&line.replace("<<", "< ")) else { return true };
        let closes =
            |token: &Token| token.to_str() == ")" || token.to_str().contains('}') != token.to_str().contains('{');
        tokens.first().is_some_and(|tag| lines.contains(&*unquote_str(tag.to_str()))) && tokens.iter().any(closes)
    })
}

/// On the line of a here-document, the tokenizer also emits the insides of each `$(…)`, just before its word.
fn without_strays(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept = Vec::<Token>::with_capacity(tokens.len());
    for token in tokens {
        let SourceSpan { start, end } = token.location();
        while kept.pop_if(|last| (start.index + 1..end.index).contains(&last.location().start.index)).is_some() {}
        kept.push(token);
    }
    kept
}

struct Review<'a> {
    source: &'a str,
    /// The tokenizer counts characters.
    offsets: Vec<usize>,
    tokens: Vec<Token>,
    /// The brackets and `case` blocks that are open.
    open: Vec<&'static str>,
}

impl<'a> Review<'a> {
    fn slice(&self, start: usize, end: usize) -> &'a str {
        &self.source[self.offsets[start.min(end)]..self.offsets[end]]
    }

    /// What is written after a token.
    fn after(&self, token: &Token) -> &'a str {
        &self.source[self.offsets[token.location().end.index]..]
    }

    fn read(&mut self, tokens: Vec<Token>) -> Parsed<()> {
        let mut spans: Vec<_> = tokens.iter().map(|it| (it.location().start.index, it.location().end.index)).collect();
        spans.push((0, 0));
        spans.sort_unstable();
        let is_blank = |text: &str| text.bytes().all(|byte| b" \t\n\\".contains(&byte));
        // A line break inside an expansion starts a here-document too soon, and the tokenizer loses its place.
        if !spans.windows(2).all(|pair| pair[0].1 <= pair[1].0 && is_blank(self.slice(pair[0].1, pair[1].0))) {
            return Err(UNCLEAR.into());
        }
        let mut rest = &tokens[..];
        while let [token, next @ ..] = rest {
            let used = match token {
                Token::Word(text, span) => {
                    self.word(text, span, next);
                    0
                }
                Token::Operator(text, _) => self.operator(token, text, next)?,
            };
            rest = &next[used..];
            if self.open.len() > MAX_DEPTH || self.open.iter().filter(|it| **it == "case").count() > MAX_CASE_DEPTH {
                return Err(TOO_DEEP.into());
            }
        }
        if self.open.contains(&"(") { Err("a bracket is not closed".into()) } else { Ok(()) }
    }

    fn may_start_command(&self) -> bool {
        const LEADERS: [&str; 10] = ["!", "{", "if", "then", "elif", "else", "while", "until", "do", "time"];
        self.tokens.last().is_none_or(|last| match last {
            Token::Operator(text, _) => !text.contains(['<', '>']),
            Token::Word(text, _) => LEADERS.contains(&text.as_str()),
        })
    }

    fn word(&mut self, text: &str, span: &SourceSpan, next: &[Token]) {
        // The tokenizer rewrites what is inside an expansion, so such a word is taken from the source.
        let mut source = self.slice(span.start.index, span.end.index);
        while let Some(rest) = source.strip_prefix([' ', '\t', '\n']).or(source.strip_prefix("\\\n")) {
            source = rest;
        }
        let mut text = if text.contains('$') { source } else { text }.to_owned();
        let name = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        let precedes_in = || next.iter().skip(1).find(|it| it.to_str() != "\n").is_some_and(|it| it.to_str() == "in");
        match text.as_str() {
            // They have one grammar, and brush knows only `for`.
            "select" if self.may_start_command() && precedes_in() => text = "for".into(),
            "case" if precedes_in() => self.open.push("case"),
            "esac" if self.may_start_command() || self.tokens.last().is_some_and(|it| it.to_str() == "in") => {
                let is_pattern = self.tokens.last().is_some_and(|it| matches!(it.to_str(), "(" | "|"));
                if self.open.pop_if(|it| *it == "case" && !is_pattern).is_some() {
                    // The grammar would take `esac)` for one more pattern, but not with a redirection in between.
                    let (word, operator) = (|it: &str| Token::Word(it.into(), span.clone()), Token::Operator);
                    return self.tokens.extend([word("esac"), operator(">&".into(), span.clone()), word("-")]);
                }
            }
            "[[" if self.may_start_command() => self.open.push("[["),
            "]]" => drop(self.open.pop_if(|it| *it == "[[")),
            // The grammar would parse the subscript.
            _ if name > 0 && text[name..].starts_with('[') => {
                let assigns = text.contains("]=") || text.contains("]+=");
                text.insert_str(name, &format!("{}{MARK}", if assigns { "=" } else { "" }));
            }
            // It would take this for a descriptor, and panic.
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) && text.parse::<i32>().is_err() => text.push(MARK),
            _ => {}
        }
        self.tokens.push(Token::Word(text, span.clone()));
    }

    /// Returns how many of the `next` tokens it has used up.
    fn operator(&mut self, token: &Token, text: &str, next: &[Token]) -> Parsed<usize> {
        let (span, is_in_test) = (token.location(), self.open.contains(&"[["));
        let is_comment = text == "\n" && self.slice(span.start.index, span.end.index).contains('#');
        // After a bracket, or in a regular expression, a `#` can belong to a word.
        if (text == ")" && self.after(token).starts_with('#'))
            || (is_comment && self.open.last() != Some(&"[[") && is_in_test)
            || (is_in_test && text == "|" && self.after(token).starts_with('#'))
        {
            return Err("it has a `#` that may or may not start a comment".into());
        }
        let follows_for = self.tokens.last().is_some_and(|last| last.to_str() == "for");
        let is_substitution = self.tokens.last().is_some_and(|last| matches!(last.to_str(), "<" | ">"));
        self.tokens.push(token.clone());
        match text {
            "<<" | "<<-" => return self.here_document(next),
            ")" => drop(self.open.pop_if(|it| *it == "(")),
            "(" => {
                if !is_in_test && next.first().is_some_and(|it| it.to_str() == "(") {
                    if self.after(token).starts_with('(') && !is_substitution {
                        return self.arithmetic(next, follows_for);
                    }
                    // The grammar would take `( (a) )` for arithmetic.
                    self.tokens.push(Token::Operator("\n".into(), span.clone()));
                }
                self.open.push("(");
            }
            _ => {}
        }
        Ok(0)
    }

    /// Makes one word of all that is in `((…))`. `next` starts at its second bracket.
    fn arithmetic(&mut self, next: &[Token], is_loop: bool) -> Parsed<usize> {
        let mut depth = 0;
        let close = next.iter().position(|token| {
            depth += i32::from(token.to_str() == "(") - i32::from(token.to_str() == ")");
            depth == 0
        });
        let close = close.filter(|&at| self.after(&next[at]).starts_with(')')).ok_or("`((` is not closed by `))`")?;
        let (first, last) = (next[0].location(), next[close].location());
        if next[..close].iter().any(|token| token.location().end.index > last.end.index) {
            return Err("it has a `<<` that may or may not start a here-document".into());
        }
        let expression = Token::Word(self.slice(first.end.index, last.end.index - 1).into(), first.clone());
        let separators = std::iter::repeat_n(Token::Operator(";".into(), last.clone()), if is_loop { 2 } else { 0 });
        self.tokens.extend([next[0].clone(), expression].into_iter().chain(separators));
        self.tokens.extend_from_slice(next.get(close..close + 2).ok_or("`((` is not closed by `))`")?);
        Ok(close + 2)
    }

    fn here_document(&mut self, next: &[Token]) -> Parsed<usize> {
        // The tokenizer makes the last of these up, unless it has missed the document.
        let [tag, Token::Word(document, _), Token::Word(end, end_span), ..] = next else { return Err(UNCLEAR.into()) };
        let quotes = ['\'', '"', '\\'].iter().filter(|quote| tag.to_str().contains(**quote)).count();
        let is_plain = end_span.length() == 0 && quotes <= 1 && !tag.to_str().contains(['$', '`', '\n']);
        // Bash joins continued lines before it looks for the end, and in a substitution also ends at `END)`.
        let joined = if quotes == 0 { document.replace("\\\n", "") } else { document.clone() };
        let ends_early = |line: &str| line.strip_prefix(end).is_some_and(|it| it.is_empty() || it.contains(')'));
        let is_cut = quotes == 0 && document.ends_with("\\\n");
        if !is_plain || is_cut || joined.split_terminator('\n').any(ends_early) {
            return Err(UNCLEAR.into());
        }
        self.tokens.extend_from_slice(&next[..3]);
        Ok(3)
    }
}

pub(super) type Parsed<T> = Result<T, Fault>;
