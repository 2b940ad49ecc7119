//! Builds the tree of an expression, and checks every name in it.

use std::iter::Peekable;
use std::vec::IntoIter;

use regex_lite::Regex;

use super::functions::{FUNCTIONS, Function};
use super::lexer::{Token, tokens};
use super::value::Value;
use super::{shell, sql};
use crate::diagnostic::{Flaw, suggest};

/// In the order in which the interpreter holds them. The variables of macros come after.
const VARIABLES: [&str; 4] = ["args", "tool", "agent", "value"];
pub(super) const VALUE_SLOT: usize = 3;
/// Loosest first.
const OPERATORS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">=", "in"], &["+", "-"], &["*", "/", "%"]];
const MACROS: [(&str, Macro); 5] = [
    ("all", Macro::All),
    ("exists", Macro::Exists),
    ("exists_one", Macro::ExistsOne),
    ("filter", Macro::Filter),
    ("map", Macro::Map),
];
/// With these, neither the parser nor the interpreter can run out of stack.
const MAX_TOKENS: usize = 400;
const MAX_DEPTH: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    Map,
}

#[derive(Debug)]
pub(super) enum Expression {
    Literal(Value),
    Variable(usize),
    List(Vec<Self>),
    /// `a.b` as well as `a[b]`.
    Index(Box<[Self; 2]>),
    Has(Box<[Self; 2]>),
    Not(Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
    Call(Function, Vec<Self>),
    Matches(Box<Self>, Regex),
    /// The collection, and what is evaluated for each item.
    Each(Macro, Box<[Self; 2]>),
}

/// Also says whether `value` is mentioned.
pub(super) fn parse(text: &str) -> Result<(Expression, bool), Flaw> {
    let tokens = tokens(text)?;
    if tokens.len() > MAX_TOKENS {
        return Err(Flaw::new("this condition is too long", "split it into several rules"));
    }
    let mut parser =
        Parser { tokens: tokens.into_iter().peekable(), scope: VARIABLES.into(), uses_value: false, depth: 0 };
    let expression = parser.expression()?;
    match parser.tokens.peek() {
        None => Ok((expression, parser.uses_value)),
        Some(_) => Err(parser.unexpected("an operator, such as `&&` or `||`")),
    }
}

struct Parser<'a> {
    tokens: Peekable<IntoIter<(Token<'a>, &'a str)>>,
    scope: Vec<&'a str>,
    uses_value: bool,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn unexpected(&mut self, wanted: &str) -> Flaw {
        let found = self.tokens.peek().map_or("end".to_owned(), |(_, spelling)| format!("`{spelling}`"));
        Flaw::new(format!("unexpected {found} in the condition"), format!("expected {wanted}"))
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.tokens.next_if(|(token, _)| *token == Token::Symbol(symbol)).is_some()
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Flaw> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn name(&mut self, wanted: &str) -> Result<&'a str, Flaw> {
        let name = self.tokens.next_if(|(token, _)| matches!(token, Token::Name(_)));
        name.map(|(_, name)| name).ok_or_else(|| self.unexpected(wanted))
    }

    fn expression(&mut self) -> Result<Expression, Flaw> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Flaw::new("this condition is nested too deeply", "split it into several rules"));
        }
        let mut expression = self.binary(0)?;
        if self.eat("?") {
            let then = self.expression()?;
            self.expect(":")?;
            expression = Expression::Choice(Box::new([expression, then, self.expression()?]));
        }
        self.depth -= 1;
        Ok(expression)
    }

    fn binary(&mut self, level: usize) -> Result<Expression, Flaw> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expression, Flaw> {
        if self.eat("!") {
            return Ok(Expression::Not(Box::new(self.unary()?)));
        }
        if self.eat("-") {
            return Ok(Expression::Binary("-", Box::new([Expression::Literal(Value::Int(0)), self.unary()?])));
        }
        let mut subject = self.primary()?;
        loop {
            if self.eat("[") {
                subject = Expression::Index(Box::new([subject, self.expression()?]));
                self.expect("]")?;
            } else if self.eat(".") {
                let name = self.name("a name")?;
                subject = if self.eat("(") { self.call(name, Some(subject))? } else { member(subject, name)? };
            } else {
                return Ok(subject);
            }
        }
    }

    fn primary(&mut self) -> Result<Expression, Flaw> {
        if let Some((Token::Literal(value), _)) = self.tokens.next_if(|(token, _)| matches!(token, Token::Literal(_))) {
            return Ok(Expression::Literal(value));
        }
        if self.eat("[") {
            return self.list("]").map(Expression::List);
        }
        if self.eat("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        let name = self.name("a value")?;
        if self.eat("(") {
            return self.call(name, None);
        }
        let slot = self.scope.iter().rposition(|known| *known == name).ok_or_else(|| {
            let help = format!("an argument is `args.{name}`; otherwise {}", suggest(name, self.scope.iter().copied()));
            Flaw::new(format!("unknown name `{name}`"), help)
        })?;
        self.uses_value |= slot == VALUE_SLOT;
        Ok(Expression::Variable(slot))
    }

    fn list(&mut self, close: &str) -> Result<Vec<Expression>, Flaw> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.expression()?);
            if !self.eat(",") {
                return self.expect(close).map(|()| items);
            }
        }
        Ok(items)
    }

    /// The `(` has been read. `a.f(b)` is `f(a, b)`.
    fn call(&mut self, name: &str, mut subject: Option<Expression>) -> Result<Expression, Flaw> {
        if let Some(&(_, kind)) = MACROS.iter().find(|(known, _)| *known == name)
            && let Some(subject) = subject.take()
        {
            let variable = self.name("a name for each item")?;
            self.expect(",")?;
            self.scope.push(variable);
            let body = self.expression()?;
            self.scope.pop();
            return self.expect(")").map(|()| Expression::Each(kind, Box::new([subject, body])));
        }
        let mut arguments: Vec<_> = subject.into_iter().chain(self.list(")")?).collect();
        let misused = |example: &str| Flaw::new(format!("`{name}` does not take this"), format!("write `{example}`"));
        match name {
            "has" => match (arguments.pop(), arguments.is_empty()) {
                (Some(Expression::Index(parts)), true) => Ok(Expression::Has(parts)),
                _ => Err(misused("has(args.NAME)")),
            },
            "matches" => match <[Expression; 2]>::try_from(arguments) {
                Ok([text, Expression::Literal(Value::Text(pattern))]) => Regex::new(&pattern)
                    .map(|pattern| Expression::Matches(Box::new(text), pattern))
                    .map_err(|error| Flaw::new(format!("`{pattern}` is not a regular expression"), error.to_string())),
                _ => Err(misused("TEXT.matches('PATTERN')")),
            },
            _ => match FUNCTIONS.iter().find(|(known, ..)| *known == name) {
                Some(&(_, function, count)) if count == arguments.len() => Ok(Expression::Call(function, arguments)),
                Some((.., 1)) => Err(misused(&format!("{name}(VALUE)"))),
                Some(_) => Err(misused(&format!("TEXT.{name}(TEXT)"))),
                None => {
                    let known = FUNCTIONS.iter().map(|it| it.0).chain(MACROS.map(|it| it.0)).chain(["has", "matches"]);
                    Err(Flaw::new(format!("unknown function `{name}`"), suggest(name, known)))
                }
            },
        }
    }
}

fn member(subject: Expression, name: &str) -> Result<Expression, Flaw> {
    let known: Option<&[&str]> = match subject {
        Expression::Call(Function::Shell, _) => Some(&shell::FACTS),
        Expression::Call(Function::Sql, _) => Some(&sql::FACTS),
        _ => None,
    };
    match known.filter(|known| !known.contains(&name)) {
        Some(known) => Err(Flaw::new(format!("unknown fact `{name}`"), suggest(name, known.iter().copied()))),
        None => Ok(Expression::Index(Box::new([subject, Expression::Literal(name.into())]))),
    }
}
