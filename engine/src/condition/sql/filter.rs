//! Says whether a `WHERE` clause picks particular rows, as against most or all of them.

use super::tokens::Token;

/// True if each alternative of `condition` ties a column to constants.
pub(super) fn picks_rows(condition: &[Token]) -> bool {
    // In MySQL `||` is an `OR`, and a `CASE` can hold an `AND` that joins nothing.
    !condition.iter().any(|token| token.is_any(&["xor", "case"]))
        && condition.split(|token| token.is_any(&["or", "||"])).all(|alternative| terms(alternative).any(is_specific))
}

/// Splits at each `AND` that does not belong to a `BETWEEN`.
fn terms(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut in_range = false;
    tokens.split(move |token| {
        in_range |= token.is("between");
        token.is("and") && !std::mem::take(&mut in_range)
    })
}

fn is_specific(term: &[Token]) -> bool {
    if let [Token::Group(inner)] = term {
        return !inner.first().is_some_and(|first| first.is_any(&["select", "with"])) && picks_rows(inner);
    }
    let Some(at) = term.iter().position(|token| token.is_any(&["=", "==", "in", "between"])) else { return false };
    let (left, right) = (&term[..at], &term[at + 1..]);
    match right {
        [Token::Group(items)] if term[at].is("in") => is_column(left) && items.split(|it| it.is(",")).all(is_constant),
        _ if term[at].is("between") => is_column(left) && right.split(|it| it.is("and")).all(is_constant),
        _ => (is_column(left) && is_constant(right)) || (is_constant(left) && is_column(right)),
    }
}

fn is_column(tokens: &[Token]) -> bool {
    let is_name = |part: &[Token]| match part {
        [word @ Token::Word(_)] => !word.is_any(&["true", "false", "null"]),
        _ => matches!(part, [Token::Name(_)]),
    };
    match tokens {
        [function, Token::Group(inner)] => function.is_any(&["lower", "upper", "date"]) && is_column(inner),
        _ => tokens.split(|token| token.is(".")).all(is_name),
    }
}

fn is_constant(tokens: &[Token]) -> bool {
    match tokens {
        [Token::Constant | Token::Number(_)] => true,
        [sign, Token::Number(_)] => sign.is("-"),
        [kind, Token::Constant] => kind.is_any(&["date", "timestamp"]),
        [Token::Constant, cast, Token::Word(_)] => cast.is("::"),
        _ => false,
    }
}
