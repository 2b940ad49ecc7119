//! Says whether a statement takes particular or few rows, as against most or all of them.

use sqlparser::ast::{
    BinaryOperator, Expr, FunctionArg, FunctionArgExpr, FunctionArguments, GroupByExpr, InTarget, LimitClause, Query,
    Select, SelectItem, TopQuantity, UnaryOperator, Value,
};

/// A greater `LIMIT` bounds nothing.
const MAX_ROWS: u32 = 1000;

/// True if each alternative of `condition` ties a column to constants.
pub(super) fn picks_rows(condition: &Expr) -> bool {
    !has_loose_bars(condition) && is_specific(condition)
}

/// In MySQL `||` is an `OR`, and binds more loosely than the parser has it.
fn has_loose_bars(condition: &Expr) -> bool {
    match condition {
        Expr::BinaryOp { left, op, right } => {
            *op == BinaryOperator::StringConcat || has_loose_bars(left) || has_loose_bars(right)
        }
        Expr::Like { expr, pattern, .. } | Expr::RLike { expr, pattern, .. } => {
            has_loose_bars(expr) || has_loose_bars(pattern)
        }
        Expr::Between { expr, high, .. } => has_loose_bars(expr) || has_loose_bars(high),
        Expr::UnaryOp { expr, .. } | Expr::In { expr, .. } | Expr::IsNull(expr) | Expr::IsNotNull(expr) => {
            has_loose_bars(expr)
        }
        Expr::IsTrue(expr) | Expr::IsFalse(expr) | Expr::IsNotTrue(expr) | Expr::IsNotFalse(expr) => {
            has_loose_bars(expr)
        }
        _ => false,
    }
}

fn is_specific(term: &Expr) -> bool {
    match term {
        Expr::Nested(inner) => picks_rows(inner),
        Expr::BinaryOp { left, op: BinaryOperator::And, right } => is_specific(right) || is_specific(left),
        Expr::BinaryOp { left, op: BinaryOperator::Or, right } => is_specific(right) && is_specific(left),
        Expr::BinaryOp { left, op: BinaryOperator::Eq, right } => {
            (is_column(left) && is_constant(right)) || (is_constant(left) && is_column(right))
        }
        Expr::In { expr, target: InTarget::List(items), negated: false, .. } => {
            is_column(expr) && items.iter().all(is_constant)
        }
        Expr::Between { expr, negated: false, low, high } => is_column(expr) && is_constant(low) && is_constant(high),
        _ => false,
    }
}

/// Some dialects read a parameter as a name.
fn is_parameter(name: &str) -> bool {
    name.starts_with(['$', '@'])
}

fn is_column(expression: &Expr) -> bool {
    match expression {
        Expr::Identifier(name) => {
            !is_parameter(&name.value) && !["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(&name.value))
        }
        Expr::CompoundIdentifier(_) => true,
        Expr::Value(it) => matches!(it.value, Value::DoubleQuotedString(_)),
        _ => operand_of(expression, &["lower", "upper", "date"]).is_some_and(
            |operand| matches!(operand, [FunctionArg::Unnamed(FunctionArgExpr::Expr(inner))] if is_column(inner)),
        ),
    }
}

fn is_constant(expression: &Expr) -> bool {
    match expression {
        Expr::Value(it) => !matches!(it.value, Value::DoubleQuotedString(_) | Value::Boolean(_) | Value::Null),
        Expr::Identifier(name) => name.quote_style.is_none() && is_parameter(&name.value),
        Expr::TypedString(_) => true,
        Expr::UnaryOp { op: UnaryOperator::Minus, expr } | Expr::Cast { expr, .. } => is_constant(expr),
        _ => false,
    }
}

/// The arguments, if `expression` calls one of `functions`, and not over a window.
fn operand_of<'e>(expression: &'e Expr, functions: &[&str]) -> Option<&'e [FunctionArg]> {
    let Expr::Function(function) = expression else { return None };
    let FunctionArguments::List(list) = &function.args else { return None };
    (function.over.is_none() && functions.contains(&&*function.name.to_string().to_lowercase())).then_some(&list.args)
}

pub(super) fn is_small_number(rows: &Expr) -> bool {
    matches!(rows, Expr::Value(it) if matches!(&it.value, Value::Number(n, _) if n.parse().is_ok_and(|n: u32| n <= MAX_ROWS)))
}

pub(super) fn has_small_limit(query: &Query) -> bool {
    match (&query.limit_clause, &query.fetch) {
        (Some(LimitClause::LimitOffset { limit: Some(rows), limit_by, .. }), _) => {
            limit_by.is_empty() && is_small_number(rows)
        }
        (Some(LimitClause::OffsetCommaLimit { limit, .. }), _) => is_small_number(limit),
        (_, Some(fetch)) => !fetch.with_ties && !fetch.percent && fetch.quantity.as_ref().is_none_or(is_small_number),
        _ => false,
    }
}

pub(super) fn has_small_top(select: &Select) -> bool {
    match select.top.as_ref().filter(|top| !top.with_ties && !top.percent).and_then(|top| top.quantity.as_ref()) {
        Some(TopQuantity::Constant(rows)) => *rows <= u64::from(MAX_ROWS),
        Some(TopQuantity::Expr(rows)) => is_small_number(rows),
        None => false,
    }
}

/// Whether it gives one row of counts or sums.
pub(super) fn is_summary(select: &Select) -> bool {
    let is_total = |item: &SelectItem| match item {
        SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. } => {
            operand_of(expr, &["count", "sum", "avg", "min", "max"]).is_some()
        }
        _ => false,
    };
    matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty())
        && select.projection.iter().all(is_total)
}
