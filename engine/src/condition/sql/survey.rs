//! Draws the facts from the syntax trees of statements.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::ptr;

use sqlparser::ast::{
    AccessExpr, Expr, FromTable, Ident, ObjectName, Query, Select, SelectItem, SetExpr, Statement, TableFactor,
    TableObject, TableWithJoins, UpdateTableFromKind, Visitor,
};
use sqlparser::parser::ParserError;
use sqlparser::tokenizer::Location;

use super::filter::{has_small_limit, has_small_top, is_small_number, is_summary, picks_rows};
use super::functions::{Effect, effect, gathers, may_be_function};
use crate::condition::Fault;

/// The kinds of statement besides queries and changes of rows. Any other, like `CALL` or `COPY`, could do anything.
pub(super) const PLAIN: [&str; 12] =
    ["create", "alter", "drop", "truncate", "grant", "revoke", "begin", "start", "commit", "rollback", "show", "use"];
/// Each table is looked for among the names that are in scope.
const MAX_DEFINITIONS: usize = 256;

/// Whether T-SQL would start a new statement at this word.
pub(super) fn starts_statement(word: &str) -> bool {
    const WORDS: &str = "select insert update delete merge create alter drop truncate grant revoke deny exec execute \
                         backup restore checkpoint dbcc kill reconfigure revert shutdown waitfor";
    WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

#[derive(Default)]
pub(super) struct Facts {
    pub statements: BTreeSet<String>,
    pub tables: BTreeSet<String>,
    pub unbounded: BTreeSet<String>,
    /// Those that are not known only to compute or read.
    pub functions: BTreeSet<String>,
}

impl Facts {
    pub fn extend(&mut self, other: Self) {
        self.statements.extend(other.statements);
        self.tables.extend(other.tables);
        self.unbounded.extend(other.unbounded);
        self.functions.extend(other.functions);
    }
}

/// A name from a `WITH` clause. Within its own query it still means the table, unless the clause is recursive.
struct Definition {
    name: String,
    query: *const Query,
    is_in_scope: bool,
}

#[derive(Default)]
pub(super) struct Survey {
    pub facts: Facts,
    /// The places of the names that follow an `AS`.
    named: HashSet<Location>,
    definitions: Vec<Definition>,
    /// The selects that a `LIMIT` applies to.
    limited: HashSet<*const Select>,
    /// How many functions so far put many rows into one, and how many did as each enclosing select began.
    gatherers: usize,
    gatherers_before: Vec<usize>,
}

type Flow = ControlFlow<Failure>;

fn opaque(why: String) -> Flow {
    ControlFlow::Break(Failure::Opaque(why))
}

/// Without the schema, in lower case.
fn last_name(name: &ObjectName) -> String {
    name.0.last().and_then(|part| part.as_ident()).map_or_else(String::new, |it| it.value.to_lowercase())
}

fn exact(name: &Ident) -> String {
    if name.quote_style.is_some() { name.value.clone() } else { name.value.to_lowercase() }
}

impl Survey {
    pub fn new(facts: Facts, named: HashSet<Location>) -> Self {
        Self { facts, named, ..Self::default() }
    }

    fn add_kind(&mut self, kind: &str) {
        self.facts.statements.insert(kind.into());
    }

    /// What a statement changes is a table, whatever `WITH` has defined.
    fn add_tables(&mut self, sources: &[TableWithJoins], is_target: bool, is_bounded: bool) {
        for source in sources {
            for (n, factor) in
                [&source.relation].into_iter().chain(source.joins.iter().map(|it| &it.relation)).enumerate()
            {
                self.add_factor(factor, is_target && n == 0, is_bounded);
            }
        }
    }

    fn add_factor(&mut self, factor: &TableFactor, is_target: bool, is_bounded: bool) {
        match factor {
            TableFactor::Table { name, args: Some(_), .. } if effect(name) == Effect::None => {}
            TableFactor::Table { name, .. } => {
                let bare = name.0.first().and_then(|it| it.as_ident()).filter(|_| name.0.len() == 1 && !is_target);
                let bare = bare.map(exact);
                if !self.definitions.iter().any(|it| it.is_in_scope && Some(&it.name) == bare.as_ref()) {
                    self.add_table(last_name(name), is_bounded);
                }
            }
            TableFactor::NestedJoin { table_with_joins, .. } => {
                self.add_tables(std::slice::from_ref(table_with_joins), is_target, is_bounded);
            }
            TableFactor::Pivot { table, .. }
            | TableFactor::Unpivot { table, .. }
            | TableFactor::MatchRecognize { table, .. } => self.add_factor(table, is_target, false),
            _ => {}
        }
    }

    fn add_table(&mut self, name: String, is_bounded: bool) {
        self.facts.unbounded.extend((!is_bounded).then(|| name.clone()));
        self.facts.tables.insert(name);
    }

    fn add_function(&mut self, name: &ObjectName) -> Flow {
        self.gatherers += usize::from(gathers(&last_name(name)));
        match effect(name) {
            Effect::None => {}
            Effect::Unknown => {
                self.add_kind("call");
                self.facts.functions.insert(last_name(name));
            }
            Effect::RunsText => return opaque("it calls a function that runs more SQL".into()),
        }
        ControlFlow::Continue(())
    }

    /// In `SELECT 1 DELETE FROM t`, most dialects see an alias.
    fn check_alias(&self, alias: &Ident) -> Flow {
        if alias.quote_style.is_none() && starts_statement(&alias.value) && !self.named.contains(&alias.span.start) {
            return ControlFlow::Break(Failure::Syntax(format!("two statements run together{}", alias.span.start)));
        }
        ControlFlow::Continue(())
    }
}

impl Visitor for Survey {
    type Break = Failure;

    fn pre_visit_statement(&mut self, statement: &Statement) -> Flow {
        let is_bounded = |filter: &Option<Expr>, limit: &Option<Expr>| {
            filter.as_ref().is_some_and(picks_rows) || limit.as_ref().is_some_and(is_small_number)
        };
        match statement {
            Statement::Query(query) if matches!(*query.body, SetExpr::Values(_)) => self.add_kind("select"),
            Statement::Query(_) | Statement::Explain { .. } => {}
            Statement::ExplainTable { .. } => self.add_kind("describe"),
            Statement::Insert(insert) => {
                let TableObject::TableName(name) = &insert.table else {
                    return opaque("it inserts into no table".into());
                };
                self.add_kind("insert");
                self.facts.statements.extend(insert.overwrite.then(|| "truncate".into()));
                self.add_table(last_name(name), true);
            }
            Statement::Update(update) => {
                let is_bounded = is_bounded(&update.selection, &update.limit);
                self.add_kind("update");
                self.add_tables(std::slice::from_ref(&update.table), true, is_bounded);
                if let Some(UpdateTableFromKind::BeforeSet(from) | UpdateTableFromKind::AfterSet(from)) = &update.from {
                    self.add_tables(from, false, is_bounded);
                }
            }
            Statement::Delete(delete) => {
                let is_bounded = is_bounded(&delete.selection, &delete.limit);
                let (FromTable::WithFromKeyword(from) | FromTable::WithoutKeyword(from)) = &delete.from;
                self.add_kind("delete");
                self.add_tables(from, true, is_bounded);
                self.add_tables(delete.using.as_deref().unwrap_or_default(), false, is_bounded);
            }
            _ => {
                let word = statement.to_string().split([' ', '\n']).next().unwrap_or_default().to_lowercase();
                if !PLAIN.contains(&word.as_str()) {
                    return opaque(format!("what a `{}` statement does is not known", word.to_uppercase()));
                }
                self.add_kind(&word);
            }
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_query(&mut self, query: &Query) -> Flow {
        for (with, it) in query.with.iter().flat_map(|with| with.cte_tables.iter().map(move |it| (with, it))) {
            self.definitions.push(Definition {
                name: exact(&it.alias.name),
                query: &*it.query,
                is_in_scope: with.recursive,
            });
        }
        if self.definitions.len() > MAX_DEFINITIONS || !query.pipe_operators.is_empty() {
            return opaque("it has too many `WITH` clauses, or a pipe".into());
        }
        // A limit on a union leaves each branch free to fill it with the rows of its choice.
        let mut pending = vec![(&*query.body, has_small_limit(query))];
        while let Some((body, is_limited)) = pending.pop() {
            match body {
                SetExpr::Select(select) if is_limited || (ptr::eq(body, &*query.body) && has_small_top(select)) => {
                    self.limited.insert(&**select);
                }
                SetExpr::Query(inner) if is_limited => pending.push((&inner.body, true)),
                SetExpr::SetOperation { left, right, .. } => pending.extend([(&**left, false), (right, false)]),
                SetExpr::Table(table) => {
                    self.add_kind("select");
                    table.table_name.iter().for_each(|it| self.add_table(it.value.to_lowercase(), is_limited));
                }
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, query: &Query) -> Flow {
        self.definitions.truncate(self.definitions.len() - query.with.as_ref().map_or(0, |it| it.cte_tables.len()));
        self.definitions.iter_mut().for_each(|it| it.is_in_scope |= ptr::eq(it.query, query));
        ControlFlow::Continue(())
    }

    fn pre_visit_select(&mut self, select: &Select) -> Flow {
        self.gatherers_before.push(self.gatherers);
        select.projection.iter().try_for_each(|item| match item {
            SelectItem::ExprWithAlias { alias, .. } => self.check_alias(alias),
            _ => ControlFlow::Continue(()),
        })
    }

    fn post_visit_select(&mut self, select: &Select) -> Flow {
        let gathers = self.gatherers_before.pop() != Some(self.gatherers);
        let is_small = !gathers && (self.limited.contains(&ptr::from_ref(select)) || is_summary(select));
        self.add_tables(&select.from, false, is_small || select.selection.as_ref().is_some_and(picks_rows));
        self.add_kind("select");
        self.facts.statements.extend(select.into.as_ref().map(|_| "insert".into()));
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, factor: &TableFactor) -> Flow {
        if let TableFactor::Table { alias: Some(alias), .. } | TableFactor::Derived { alias: Some(alias), .. } = factor
        {
            self.check_alias(&alias.name)?;
        }
        match factor {
            TableFactor::Table { name, args: Some(_), .. } | TableFactor::Function { name, .. } => {
                self.add_function(name)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn pre_visit_expr(&mut self, expression: &Expr) -> Flow {
        let fields: Vec<_> = match expression {
            Expr::Function(function) => return self.add_function(&function.name),
            Expr::CompoundIdentifier(parts) => parts.last().into_iter().collect(),
            Expr::CompoundFieldAccess { access_chain, .. } => {
                let field =
                    |access| if let &AccessExpr::Dot(Expr::Identifier(ref name)) = access { Some(name) } else { None };
                access_chain.iter().filter_map(field).collect()
            }
            _ => Vec::new(),
        };
        let mut calls = fields.into_iter().filter(|name| may_be_function(&name.value.to_lowercase()));
        calls.try_for_each(|name| self.add_function(&name.clone().into()))
    }
}

pub(super) enum Failure {
    /// It is not of this dialect, as far as the parser knows.
    Syntax(Fault),
    /// It is, and could do anything.
    Opaque(Fault),
}

impl From<ParserError> for Failure {
    fn from(error: ParserError) -> Self {
        const MAX_BYTES: usize = 160;
        match error {
            ParserError::RecursionLimitExceeded => Self::Opaque("it is nested too deeply".into()),
            // It quotes a token, which can be of any length.
            ParserError::ParserError(why) | ParserError::TokenizerError(why) => {
                let (what, place) = why.split_at(why.rfind(" at Line: ").unwrap_or(why.len()));
                Self::Syntax([&what[..what.floor_char_boundary(MAX_BYTES)], place].concat())
            }
        }
    }
}
