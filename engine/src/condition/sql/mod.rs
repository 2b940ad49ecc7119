//! Says what SQL would do: its kinds of statement, the tables it touches, and whether it takes a table whole.
//!
//! It reads the clauses that the common dialects share, and follows every subquery. It does not check that a database
//! would accept the text.

mod filter;
mod tokens;

use std::collections::BTreeSet;

use self::filter::picks_rows;
use self::tokens::{Parsed, Token, tokenise};
use super::value::Value;

pub(super) const FACTS: [&str; 4] = ["statements", "tables", "unbounded", "unbounded_tables"];
const MAX_BYTES: usize = 256 << 10;
/// Each level reads all that is in it, and `INSERT … WITH` nests without brackets.
const MAX_DEPTH: usize = 64;
/// Each table is looked for among the names that are in scope.
const MAX_DEFINITIONS: usize = 256;
/// A greater `LIMIT` bounds nothing.
const MAX_ROWS: u32 = 1000;
const QUERIES: [&str; 9] = ["select", "with", "values", "table", "insert", "replace", "update", "delete", "merge"];
/// Statements whose insides are not read. Any other, like `CALL` or `COPY`, could do anything and is refused.
const PLAIN: [&str; 13] = [
    "create", "alter", "drop", "truncate", "grant", "revoke", "begin", "start", "commit", "rollback", "show",
    "describe", "use",
];
const SET_OPERATORS: [&str; 4] = ["union", "intersect", "except", "minus"];
#[rustfmt::skip]
const CLAUSES: [&str; 15] = [
    "select", "from", "where", "group", "having", "window", "order", "limit", "offset", "fetch", "for", "into", "set",
    "values", "returning",
];
/// These put any number of rows into one.
const GATHERERS: [&str; 5] = ["agg", "group_concat", "group_array", "group_object", "xml"];
const SUMMARIES: [&str; 5] = ["count", "sum", "avg", "min", "max"];

pub(super) fn facts(text: &str) -> Parsed<Value> {
    if text.len() > MAX_BYTES {
        return Err("it is too long");
    }
    let mut survey = Survey::default();
    for statement in tokenise(text)?.split(|token| token.is(";")).filter(|statement| !statement.is_empty()) {
        survey.statement(statement)?;
    }
    let Survey { statements, tables, unbounded, .. } = survey;
    let any = Value::Bool(!unbounded.is_empty());
    Ok(Value::record(FACTS, [Value::texts(statements), Value::texts(tables), any, Value::texts(unbounded)]))
}

#[derive(Default)]
struct Survey {
    statements: BTreeSet<String>,
    tables: BTreeSet<String>,
    unbounded: BTreeSet<String>,
    /// What the enclosing `WITH` clauses define.
    defined: Vec<String>,
    depth: usize,
}

fn is_query(tokens: &[Token]) -> bool {
    match tokens {
        [Token::Group(inner), ..] => is_query(inner),
        // The function of that name.
        [first, Token::Group(_), ..] if first.is_any(&["replace", "insert"]) => false,
        _ => tokens.first().is_some_and(|first| first.is_any(&QUERIES)),
    }
}

/// What follows `keyword`, up to the next clause.
fn clause<'t>(tokens: &'t [Token], keyword: &str) -> Option<&'t [Token]> {
    // `t.limit` is a column, and `IS DISTINCT FROM` an operator.
    let is_keyword = |at: usize| {
        at == 0 || !(tokens[at - 1].is_any(&[".", "as"]) || (tokens[at - 1].is("distinct") && tokens[at].is("from")))
    };
    let start = 1 + (0..tokens.len()).find(|&at| tokens[at].is(keyword) && is_keyword(at))?;
    let end = (start..tokens.len()).find(|&at| tokens[at].is_any(&CLAUSES) && is_keyword(at));
    Some(&tokens[start..end.unwrap_or(tokens.len())])
}

fn is_limited(tokens: &[Token]) -> bool {
    let rows = match (clause(tokens, "limit"), clause(tokens, "fetch"), tokens) {
        (Some([rows] | [_, Token::Symbol(_), rows]), ..) | (_, Some([_, rows, _, _]), _) => rows,
        (.., [_, top, rows, next, ..]) if top.is("top") && !next.is_any(&["percent", "with"]) => rows,
        _ => return false,
    };
    let is_sum = matches!(clause(tokens, "limit"), Some([_, between, _]) if !between.is(","));
    !is_sum && matches!(rows, Token::Number(rows) if rows.parse().is_ok_and(|rows: u32| rows <= MAX_ROWS))
}

fn gathers(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| match token {
        Token::Word(word) => GATHERERS.iter().any(|ending| word.ends_with(ending)),
        Token::Group(inner) => gathers(inner),
        _ => false,
    })
}

/// Whether it gives one row of counts or sums.
fn is_summary(tokens: &[Token]) -> bool {
    let is_total = |item: &[Token]| match item {
        [function, Token::Group(_), alias @ ..] => function.is_any(&SUMMARIES) && !alias.iter().any(|it| it.is("over")),
        _ => false,
    };
    clause(tokens, "group").is_none()
        && clause(tokens, "select").is_some_and(|list| list.split(|it| it.is(",")).all(is_total))
}

impl Survey {
    fn statement(&mut self, tokens: &[Token]) -> Parsed<()> {
        match tokens {
            [first, ..] if first.is("explain") => {
                let start = (1..tokens.len()).find(|&at| tokens[at].is_any(&QUERIES));
                self.query(&tokens[start.ok_or("it explains nothing")?..], false)
            }
            [first @ Token::Word(kind), rest @ ..] if first.is_any(&PLAIN) => {
                self.statements.insert(kind.clone());
                // As in `CREATE TABLE copy AS SELECT …`.
                let query = rest.iter().position(|it| it.is("select")).filter(|_| !first.is_any(&["grant", "revoke"]));
                query.map_or(Ok(()), |start| self.query(&rest[start..], false))?;
                self.subqueries(&rest[..query.unwrap_or(rest.len())])
            }
            _ => self.query(tokens, false),
        }
    }

    /// `limited` says that a `LIMIT` further out applies to it.
    fn query(&mut self, mut tokens: &[Token], limited: bool) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err("it is nested too deeply");
        }
        let outer = self.defined.len();
        if tokens.first().is_some_and(|first| first.is("with")) {
            tokens = self.definitions(&tokens[1..])?;
        }
        let branches: Vec<_> = tokens.split(|token| token.is_any(&SET_OPERATORS)).collect();
        for branch in &branches {
            let start = branch.iter().take_while(|token| token.is_any(&["all", "distinct"])).count();
            // A limit on a union leaves each branch free to fill it with the rows of its choice.
            let limited = branches.len() == 1 && (limited || is_limited(branch));
            match &branch[start..] {
                [Token::Group(inner), rest @ ..] => self.query(inner, limited).and_then(|()| self.subqueries(rest))?,
                block => self.block(block, limited)?,
            }
        }
        self.defined.truncate(outer);
        self.depth -= 1;
        Ok(())
    }

    /// Reads `name AS (query), …`, and returns the rest.
    fn definitions<'t>(&mut self, mut tokens: &'t [Token]) -> Parsed<&'t [Token]> {
        const MALFORMED: &str = "a `WITH` clause is malformed";
        loop {
            let is_recursive = tokens.first().is_some_and(|first| first.is("recursive"));
            let Some(Token::Word(name) | Token::Name(name)) = tokens.get(usize::from(is_recursive)) else {
                return Err(MALFORMED);
            };
            let body = tokens
                .windows(2)
                .position(|it| it[0].is_any(&["as", "materialized"]) && matches!(it[1], Token::Group(_)));
            let Some([Token::Group(body), rest @ ..]) = body.map(|at| &tokens[at + 1..]) else { return Err(MALFORMED) };
            self.defined.extend(is_recursive.then(|| name.clone()));
            self.query(body, false)?;
            self.defined.push(name.clone());
            if self.defined.len() > MAX_DEFINITIONS {
                return Err("it has too many `WITH` clauses");
            }
            match rest {
                [comma, more @ ..] if comma.is(",") => tokens = more,
                _ => return Ok(rest),
            }
        }
    }

    /// One statement with no set operator in it.
    fn block(&mut self, tokens: &[Token], limited: bool) -> Parsed<()> {
        let Some(Token::Word(kind)) = tokens.first() else { return Err("a statement is missing") };
        let mut tables = Vec::new();
        match kind.as_str() {
            "insert" | "replace" => {
                self.statements.insert("insert".into());
                self.sources(clause(tokens, "into").ok_or("`INTO` is missing")?, &mut tables)?;
                self.tables.extend(tables);
                let query = tokens.iter().position(|token| token.is_any(&["select", "with", "table"]));
                query.map_or(Ok(()), |start| self.query(&tokens[start..], false))?;
                return self.subqueries(&tokens[..query.unwrap_or(tokens.len())]);
            }
            "update" | "table" => self.sources(clause(tokens, kind).unwrap_or_default(), &mut tables)?,
            "delete" if clause(tokens, "from").is_none() => return Err("`FROM` is missing"),
            "select" | "delete" | "values" => {}
            _ => return Err("it has a statement of an unknown kind"),
        }
        // Some dialects need no `;` between statements.
        let starts_another = |pair: &[Token]| {
            !pair[0].is_any(&[".", "for", "as"])
                && pair[1]
                    .is_any(&["select", "insert", "update", "delete", "drop", "alter", "create", "exec", "execute"])
        };
        if tokens.windows(2).any(starts_another) {
            return Err("two statements run together");
        }
        let reads = !matches!(kind.as_str(), "update" | "delete");
        self.statements.insert(if reads { "select" } else { kind }.into());
        self.statements.extend(clause(tokens, "into").map(|_| "insert".into()));
        clause(tokens, "from").map_or(Ok(()), |from| self.sources(from, &mut tables))?;

        let is_small = (limited || (reads && is_summary(tokens))) && !gathers(tokens);
        if !is_small && !clause(tokens, "where").is_some_and(picks_rows) {
            self.unbounded.extend(tables.iter().cloned());
        }
        self.tables.extend(tables);
        self.subqueries(tokens)
    }

    /// Adds the tables that a `FROM` clause names, without their schemas.
    fn sources(&self, tokens: &[Token], tables: &mut Vec<String>) -> Parsed<()> {
        for source in tokens.split(|token| token.is_any(&[",", "join", "straight_join", "apply"])) {
            let mut source = &source[source.iter().take_while(|it| it.is_any(&["only", "lateral"])).count()..];
            let is_qualified = source.get(1).is_some_and(|next| next.is("."));
            while let [_, dot, rest @ ..] = source
                && dot.is(".")
            {
                source = rest;
            }
            match source.first() {
                Some(Token::Group(inner)) if is_query(inner) => {}
                Some(Token::Group(inner)) => self.sources(inner, tables)?,
                Some(Token::Word(name) | Token::Name(name)) if !is_qualified && self.defined.contains(name) => {}
                Some(Token::Word(name) | Token::Name(name)) => tables.push(name.clone()),
                _ => return Err("the name of a table is missing"),
            }
            // `DELETE FROM a USING b`, as against `JOIN b USING (id)`.
            if let Some(Token::Word(name) | Token::Name(name)) = clause(source, "using").and_then(<[_]>::first) {
                tables.push(name.clone());
            }
        }
        Ok(())
    }

    fn subqueries(&mut self, tokens: &[Token]) -> Parsed<()> {
        tokens.iter().try_for_each(|token| match token {
            Token::Group(inner) if is_query(inner) => self.query(inner, false),
            Token::Group(inner) if inner.iter().any(|it| it.is("select")) => Err("a subquery is out of place"),
            Token::Group(inner) => self.subqueries(inner),
            _ => Ok(()),
        })
    }
}
