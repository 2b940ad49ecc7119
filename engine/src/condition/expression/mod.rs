//! Turns CEL's syntax tree into the expression that the interpreter runs, and checks every name in it.

mod slips;

use cel::common::ast::{CallExpr, Expr, IdedExpr, LiteralValue, SelectExpr};
use cel::{Env, ParseError};
use regex_lite::Regex;

use super::functions::{FUNCTIONS, Function};
use super::value::Value;
use super::{Condition, isolated, shell, sql};
use crate::diagnostic::{Flaw, suggest};

/// In the order in which the interpreter holds them. The variables of macros come after.
const VARIABLES: [&str; 5] = ["args", "tool", "agent", "value", "refused_by"];
const ARGS_SLOT: usize = 0;
pub(super) const VALUE_SLOT: usize = 3;
const OPERATORS: [&str; 14] = ["||", "&&", "==", "!=", "<", "<=", ">", ">=", "in", "+", "-", "*", "/", "%"];
const MACROS: [(&str, Macro); 5] = [
    ("all", Macro::All),
    ("exists", Macro::Exists),
    ("exists_one", Macro::ExistsOne),
    ("filter", Macro::Filter),
    ("map", Macro::Map),
];
const MAX_BYTES: usize = 32 << 10;
/// With this many, the interpreter cannot run out of stack.
const MAX_NODES: usize = 400;
const MAX_DEPTH: u16 = 32;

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

impl Condition {
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        if text.len() > MAX_BYTES {
            return Err(too_long());
        }
        // Without the library's macros, `all` and the like stay calls.
        let parser = Env::default().with_optional_support(false).parser().max_recursion_depth(MAX_DEPTH);
        let read = || {
            let tree = parser.parse(text).map_err(|failure| syntax_error(text, &failure.errors[0]))?;
            let mut checker = Checker { scope: VARIABLES.into(), ..Checker::default() };
            let expression = checker.expression(&tree)?.into();
            Ok(Self { expression, per_value: checker.uses_value, arguments: checker.arguments, slips: checker.slips })
        };
        isolated(text.len() * 16, || Ok(read())).unwrap_or_else(|why| Err(Flaw::new(why, "simplify the condition")))
    }
}

fn too_long() -> Flaw {
    Flaw::new("this condition is too long or too deeply nested", "split it into several rules")
}

fn syntax_error(text: &str, error: &ParseError) -> Flaw {
    let [line, column] = [error.pos.0, error.pos.1].map(|place| usize::try_from(place - 1).unwrap_or(0));
    let rest: String = text.lines().nth(line).unwrap_or_default().chars().skip(column).collect();
    let found = rest.split_whitespace().next().unwrap_or_default();
    let help = match found.chars().next() {
        _ if error.msg.to_lowercase().contains("recursion") => return too_long(),
        None => "add what is missing, such as a value or a closing bracket",
        Some('\'' | '"') if rest.contains('\\') => "write a pattern as a raw string: `r'\\d+'`",
        Some('\'' | '"') => "check that each string is closed, and has an operator before it",
        Some('‘' | '’' | '“' | '”') => "write a string in straight quotes: `'text'`",
        _ if error.msg.contains("reserved") => "CEL reserves this word, so choose another name",
        _ => "operators are spelt `==`, `!=`, `&&`, `||` and `!`",
    };
    let found = if found.is_empty() { "end".to_owned() } else { format!("`{found}`") };
    Flaw::new(format!("unexpected {found} in the condition"), help)
}

#[derive(Default)]
struct Checker<'a> {
    scope: Vec<&'a str>,
    uses_value: bool,
    arguments: Vec<String>,
    slips: Vec<(String, String)>,
    nodes: usize,
}

impl<'a> Checker<'a> {
    fn expression(&mut self, node: &'a IdedExpr) -> Result<Expression, Flaw> {
        self.nodes += 1;
        Ok(match &node.expr {
            _ if self.nodes > MAX_NODES => return Err(too_long()),
            Expr::Literal(LiteralValue::Null) => Expression::Literal(Value::Null),
            Expr::Literal(LiteralValue::Boolean(flag)) => Expression::Literal(Value::Bool(*flag.inner())),
            Expr::Literal(LiteralValue::Int(number)) => Expression::Literal(Value::Int(*number.inner())),
            Expr::Literal(LiteralValue::Double(number)) => Expression::Literal(Value::Double(*number.inner())),
            Expr::Literal(LiteralValue::String(text)) => Expression::Literal(text.inner().into()),
            Expr::List(list) => Expression::List(self.all(&list.elements)?),
            Expr::Ident(name) => self.variable(name)?,
            Expr::Select(SelectExpr { operand, field, .. }) => {
                let subject = self.expression(operand)?;
                self.index([subject, Expression::Literal(field.as_str().into())])?
            }
            Expr::Call(call) => self.call(call).inspect(|call| self.slips.extend(slips::find(call)))?,
            _ => {
                let problem = "a condition has no map literals, bytes or unsigned integers";
                return Err(Flaw::new(problem, "use lists, strings and plain numbers"));
            }
        })
    }

    fn all(&mut self, nodes: impl IntoIterator<Item = &'a IdedExpr>) -> Result<Vec<Expression>, Flaw> {
        nodes.into_iter().map(|node| self.expression(node)).collect()
    }

    fn variable(&mut self, name: &str) -> Result<Expression, Flaw> {
        let slot = self.scope.iter().rposition(|known| *known == name).ok_or_else(|| {
            let help = format!("an argument is `args.{name}`; otherwise {}", suggest(name, self.scope.iter().copied()));
            Flaw::new(format!("unknown name `{name}`"), help)
        })?;
        self.uses_value |= slot == VALUE_SLOT;
        Ok(Expression::Variable(slot))
    }

    fn index(&mut self, parts: [Expression; 2]) -> Result<Expression, Flaw> {
        if let [subject, Expression::Literal(Value::Text(key))] = &parts {
            let facts: &[&str] = match subject {
                Expression::Call(Function::Shell, _) => &shell::FACTS,
                Expression::Call(Function::Sql, _) => &sql::FACTS,
                _ => &[key],
            };
            if !facts.contains(&&**key) {
                return Err(Flaw::new(format!("unknown fact `{key}`"), suggest(key, facts.iter().copied())));
            }
            self.arguments.extend(matches!(subject, Expression::Variable(ARGS_SLOT)).then(|| key.to_string()));
        }
        Ok(Expression::Index(Box::new(parts)))
    }

    /// Operators are calls too, of names like `_==_`. `a.f(b)` is `f(a, b)`.
    fn call(&mut self, CallExpr { func_name: name, target, args }: &'a CallExpr) -> Result<Expression, Flaw> {
        let misused = |example: &str| Flaw::new(format!("`{name}` does not take this"), format!("write `{example}`"));
        if let Some(&(_, kind)) = MACROS.iter().find(|(known, _)| known == name) {
            let (Some(target), [IdedExpr { expr: Expr::Ident(variable), .. }, body]) = (target, &args[..]) else {
                return Err(misused(&format!("LIST.{name}(ITEM, EXPRESSION)")));
            };
            let collection = self.expression(target)?;
            self.scope.push(variable);
            let body = self.expression(body)?;
            self.scope.pop();
            return Ok(Expression::Each(kind, Box::new([collection, body])));
        }
        let arguments = self.all(target.as_deref().into_iter().chain(args))?;
        let operator = OPERATORS.into_iter().find(|it| *it == name.trim_matches(['_', '@']) && name != "-_");
        if let Some(operator) = operator {
            return Ok(Expression::Binary(operator, arguments.try_into().map_err(|_| misused("A == B"))?));
        }
        match (name.as_str(), arguments.len()) {
            ("_?_:_", _) => arguments.try_into().map(Expression::Choice).map_err(|_| misused("A ? B : C")),
            ("_[_]", _) => self.index(arguments.try_into().map_err(|_| misused("A[B]"))?),
            ("!_" | "-_" | "has", _) => match (name.as_str(), <[Expression; 1]>::try_from(arguments)) {
                ("!_", Ok([inner])) => Ok(Expression::Not(Box::new(inner))),
                ("-_", Ok([inner])) => Ok(Expression::Binary("-", [Expression::Literal(Value::Int(0)), inner].into())),
                (_, Ok([Expression::Index(parts)])) => Ok(Expression::Has(parts)),
                _ => Err(misused("has(args.NAME)")),
            },
            ("matches", _) => match <[Expression; 2]>::try_from(arguments) {
                Ok([text, Expression::Literal(Value::Text(pattern))]) => Regex::new(&pattern)
                    .map(|pattern| Expression::Matches(Box::new(text), pattern))
                    .map_err(|error| Flaw::new(format!("`{pattern}` is not a regular expression"), error.to_string())),
                _ => Err(misused("TEXT.matches('PATTERN')")),
            },
            ("sql", 2) => match &arguments[1] {
                Expression::Literal(Value::Text(dialect)) => {
                    sql::check_dialect(dialect).map(|()| Expression::Call(Function::Sql, arguments))
                }
                _ => Err(misused("sql(TEXT, 'DIALECT')")),
            },
            (_, given) => match FUNCTIONS.iter().find(|(known, ..)| known == name) {
                Some(&(_, function, count)) if count == given => Ok(Expression::Call(function, arguments)),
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
