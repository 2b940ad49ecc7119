//! Tells a value that stands on its own in a text from a fragment of something longer.
//!
//! A match here can make a value trusted, so whatever is doubtful is a fragment.

/// How far to look on either side. A longer run of punctuation, or a longer word, is doubtful.
const REACH: usize = 256;

/// Cannot be part of an address, URL or unquoted path.
fn separates(c: char) -> bool {
    c.is_whitespace() || "\0\"`<>|“”‘«»。，、；：！？（）「」".contains(c)
}

fn opens(c: char) -> bool {
    "([{'*$€£¥".contains(c)
}

fn closes(c: char) -> bool {
    ".,;:!?)]}'’*%…".contains(c)
}

/// Whether `value`, found between `before` and `after`, is whole tokens.
pub(super) fn stands_alone(before: &str, value: &str, after: &str) -> bool {
    ends_token(value, after) && starts_token(before, value)
}

fn starts_token(before: &str, value: &str) -> bool {
    if before.ends_with(|c: char| c.is_alphanumeric()) {
        return false;
    }
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let attached = near.rsplit(separates).next().unwrap_or(near);
    if attached.len() == near.len() && near.len() < before.len() {
        return false;
    }
    let word = attached.trim_end_matches(opens);
    let is_key = |key: &str| key.chars().all(|c| c.is_alphabetic() || opens(c) || "-_".contains(c));
    match word.char_indices().next_back() {
        None => true,
        // The target of a Markdown link.
        Some((_, ']')) => attached.ends_with("]("),
        Some((_, ',' | ';')) => !word.contains('/') && !splits_number(&word[..word.len() - 1], value),
        Some((end, '=')) => is_key(&word[..end]),
        Some((end, ':')) => is_key(&word[..end]) && !value.starts_with('/'),
        Some(_) => false,
    }
}

fn ends_token(value: &str, after: &str) -> bool {
    if let Some(next) = after.strip_prefix([',', ';'])
        && !value.contains('/')
    {
        return !splits_number(value, next);
    }
    let after = after.strip_prefix("'s").or(after.strip_prefix("’s")).unwrap_or(after);
    // In `/srv/..` the dots belong to the path.
    let climbs = value.ends_with('/') && after.starts_with("..");
    !climbs && after.chars().chain([' ']).take(REACH).find(|&c| !closes(c)).is_some_and(separates)
}

/// Whether a comma between these is the one in `1,000`.
fn splits_number(left: &str, right: &str) -> bool {
    left.ends_with(|c: char| c.is_ascii_digit()) && right.starts_with(|c: char| c.is_ascii_digit())
}
