//! Parses SQL in one dialect.

use std::collections::HashSet;

use sqlparser::ast::{Statement, Visit};
use sqlparser::dialect::{Dialect, MsSqlDialect, MySqlDialect, dialect_from_str};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Location, Token, TokenWithSpan, Tokenizer};

use super::survey::{Facts, Failure, PLAIN, Survey, starts_statement};

const MAX_BRACKETS: usize = 32;
/// A subquery takes several of the parser's levels.
const MAX_RECURSION: usize = 4 * MAX_BRACKETS;
/// SQLite's, which only report. Those in the first line take the name of what to report on.
const PRAGMAS: [&str; 2] = [
    "table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list foreign_key_check \
     integrity_check quick_check",
    "database_list collation_list function_list module_list pragma_list compile_options encoding foreign_keys \
     freelist_count journal_mode page_count page_size schema_version user_version application_id",
];

pub(super) struct Reading {
    /// Where it has the tokens without which code can do no harm.
    pub landmarks: Vec<Location>,
    pub outcome: Result<Facts, Failure>,
}

impl Reading {
    pub fn of(text: &str, dialect: &str) -> Self {
        let dialect = dialect_from_str(dialect).unwrap_or_else(|| Box::new(MySqlDialect {}));
        let mut tokens = Vec::new();
        let lexed = Tokenizer::new(&*dialect, text).tokenize_with_location_into_buf(&mut tokens);
        tokens.retain(|it| !matches!(it.token, Token::Whitespace(_)));
        let landmarks = tokens.iter().filter(|it| is_landmark(&it.token)).map(|it| it.span.start).collect();
        let lexed = lexed.map_err(|error| ParserError::from(error).into());
        let outcome =
            check(text, &*dialect, &tokens).and(lexed).and_then(|()| read(with_parameters(tokens), &*dialect));
        Self { landmarks, outcome }
    }
}

fn is_landmark(token: &Token) -> bool {
    use Keyword as K;
    match token {
        Token::Word(word) => {
            matches!(word.keyword, K::FROM | K::INTO | K::JOIN | K::OR | K::XOR | K::UNION | K::TABLE)
                || (word.quote_style.is_none() && starts_statement(&word.value))
        }
        _ => matches!(token, Token::SemiColon | Token::LParen | Token::StringConcat),
    }
}

fn check(text: &str, dialect: &dyn Dialect, tokens: &[TokenWithSpan]) -> Result<(), Failure> {
    let refuse = |why: &str| Err(Failure::Opaque(why.into()));
    // Whether MySQL runs such a comment depends on its version.
    if dialect.is::<MySqlDialect>() && (text.contains("/*!") || text.contains("/*M!")) {
        return refuse("it has an executable comment");
    }
    if text.contains('\0') {
        return refuse("it has a NUL, at which some databases stop reading");
    }
    let mut depth = 0_usize;
    for token in tokens {
        depth = (depth + usize::from(token.token == Token::LParen))
            .saturating_sub(usize::from(token.token == Token::RParen));
        if depth > MAX_BRACKETS {
            return refuse(&format!("it is nested too deeply{}", token.span.start));
        }
    }
    Ok(())
}

/// Python's drivers fill in `%s` and `%(name)s`.
fn with_parameters(tokens: Vec<TokenWithSpan>) -> Vec<TokenWithSpan> {
    let mut kept = Vec::<TokenWithSpan>::with_capacity(tokens.len());
    for token in tokens {
        let is_suffix = matches!(&token.token, Token::Word(word) if word.value == "s" && word.quote_style.is_none());
        let before: Vec<_> = kept.iter().rev().take(if is_suffix { 4 } else { 0 }).map(|it| &it.token).collect();
        let parts = match before[..] {
            _ if kept.last().is_some_and(|last| last.span.end != token.span.start) => 0,
            [Token::Mod, ..] => 1,
            [Token::RParen, Token::Word(_), Token::LParen, Token::Mod] => 4,
            _ => 0,
        };
        kept.truncate(kept.len() - parts);
        kept.push(if parts == 0 { token } else { TokenWithSpan::new(Token::Placeholder("?".into()), token.span) });
    }
    kept
}

fn read(tokens: Vec<TokenWithSpan>, dialect: &dyn Dialect) -> Result<Facts, Failure> {
    let follows_as = |pair: &&[TokenWithSpan]| matches!(&pair[0].token, Token::Word(it) if it.keyword == Keyword::AS);
    let named: HashSet<_> = tokens.windows(2).filter(follows_as).map(|pair| pair[1].span.start).collect();
    let mut parser = Parser::new(dialect).with_recursion_limit(MAX_RECURSION).with_tokens_with_locations(tokens);
    let (mut statements, mut facts) = (Vec::<Statement>::new(), Facts::default());
    while parser.peek_token_ref().token != Token::EOF {
        if parser.consume_token(&Token::SemiColon) {
            continue;
        }
        match unread_kind(&mut parser)? {
            Some(kind) => drop(facts.statements.insert(kind.into())),
            None if parser.peek_keyword(Keyword::TABLE) => statements.push(Statement::Query(parser.parse_query()?)),
            None => statements.push(parser.parse_statement()?),
        }
        // T-SQL needs no semicolons.
        if !dialect.is::<MsSqlDialect>() && parser.peek_token_ref().token != Token::EOF {
            parser.expect_token(&Token::SemiColon)?;
        }
    }
    let mut survey = Survey::new(facts, named);
    statements.visit(&mut survey).break_value().map_or(Ok(survey.facts), Err)
}

/// Passes over the next statement, if its first word says all about it. Each database has forms of these that the
/// parser does not know.
fn unread_kind(parser: &mut Parser) -> Result<Option<&'static str>, Failure> {
    let word = |at: usize| match &parser.peek_nth_token_ref(at).token {
        Token::Word(word) if word.quote_style.is_none() => word.value.to_ascii_lowercase(),
        _ => String::new(),
    };
    let first = word(0);
    if first == "pragma" {
        return pragma(parser).map(Some);
    }
    let Some(kind) = PLAIN.into_iter().find(|kind| *kind == first) else { return Ok(None) };
    let start = parser.index() + 1 + usize::from(kind == "show" && word(1) == "create");
    let end = (start..).find(|&at| match &parser.token_at(at).token {
        Token::SemiColon | Token::EOF => true,
        Token::Word(word) => word.quote_style.is_none() && starts_statement(&word.value),
        token => kind == "show" && *token == Token::LParen,
    });
    let end = end.unwrap_or(start);
    match parser.token_at(end).token {
        Token::SemiColon | Token::EOF => (parser.index()..end).for_each(|_| parser.advance_token()),
        // The parser would take any words for the name of what to show.
        _ if kind == "show" => parser.expected_ref("the end of the statement", parser.token_at(end))?,
        _ => return Ok(None),
    }
    Ok(Some(kind))
}

fn pragma(parser: &mut Parser) -> Result<&'static str, Failure> {
    parser.advance_token();
    let name = parser.parse_object_name(false)?;
    let name = name.0.last().and_then(|part| part.as_ident()).map(|it| it.value.to_ascii_lowercase());
    let has_operand = parser.consume_token(&Token::LParen);
    if has_operand {
        parser.advance_token();
        parser.expect_token(&Token::RParen)?;
    }
    let mut known = PRAGMAS[..if has_operand { 1 } else { 2 }].iter().flat_map(|names| names.split(' '));
    if known.any(|known| Some(known) == name.as_deref()) && parser.peek_token_ref().token != Token::Eq {
        return Ok("show");
    }
    Err(Failure::Opaque("it has a `PRAGMA` that may change something".into()))
}
