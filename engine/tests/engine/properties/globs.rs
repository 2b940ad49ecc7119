//! The reference matcher. It backtracks, reads characters and not bytes, and shares nothing with the engine.

pub fn path_matches(glob: &str, path: &str) -> bool {
    matches(&format!("/{}", glob.trim_start_matches('/')), path, true)
}

pub fn name_matches(glob: &str, name: &str) -> bool {
    matches(glob, name, false)
}

fn matches(glob: &str, text: &str, is_path: bool) -> bool {
    let crosses = |span: &str| is_path && span.contains('/');
    let skips = |rest: &str, may_skip: &dyn Fn(&str) -> bool| {
        let mut splits = (0..=text.len()).filter_map(|n| text.split_at_checked(n));
        splits.any(|(skipped, left)| may_skip(skipped) && matches(rest, left, is_path))
    };
    let takes = |rest: &str, fits: &dyn Fn(char) -> bool| {
        text.strip_prefix(fits).is_some_and(|left| matches(rest, left, is_path))
    };
    let is_wild = |c| !(is_path && c == '/');

    let Some(first) = glob.chars().next() else { return text.is_empty() };
    let rest = &glob[first.len_utf8()..];
    match first {
        '*' if is_path && rest.starts_with("*/") => skips(&rest[2..], &|span| span.is_empty() || span.ends_with('/')),
        '*' if rest.starts_with('*') => skips(&rest[1..], &|_| true),
        '*' => skips(rest, &|span| !crosses(span)),
        '?' => takes(rest, &is_wild),
        '\\' => takes(&rest[1..], &|c| rest.starts_with(c)),
        '[' => {
            let (class, rest) = rest.split_once(']').unwrap();
            takes(rest, &|c| is_wild(c) && is_in_class(class, c))
        }
        '{' => {
            let (choices, rest) = choices(rest);
            choices.iter().any(|choice| matches(&format!("{choice}{rest}"), text, is_path))
        }
        _ => takes(rest, &|c| c == first),
    }
}

fn is_in_class(class: &str, c: char) -> bool {
    match class.chars().collect::<Vec<_>>()[..] {
        ['!', ..] => !is_in_class(&class[1..], c),
        [low, '-', high] => (low..=high).contains(&c),
        _ => class.contains(c),
    }
}

/// Splits what follows a `{` into the choices and what comes after them.
fn choices(text: &str) -> (Vec<&str>, &str) {
    let (mut choices, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        if depth == 0 && matches!(c, ',' | '}') {
            choices.push(&text[start..at]);
            start = at + 1;
        }
        match c {
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            '{' => depth += 1,
            _ => {}
        }
    }
    (choices, &text[start..])
}
