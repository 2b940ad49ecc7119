//! Cuts a text into fragments, so that a paragraph planted in a long page is scored alone and not averaged away.

/// The most bytes in a fragment. A full coreset is then some 7,000 tokens.
pub const MAX_FRAGMENT: usize = 512;

/// Every character but white space is in exactly one fragment. A cut falls on the strongest break that leaves the
/// fragment at least half full.
pub fn cut(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let (fragment, after) = rest.split_at(end_of_first(rest));
        rest = after.trim_start();
        Some(fragment.trim_end()).filter(|fragment| !fragment.is_empty())
    })
}

fn end_of_first(text: &str) -> usize {
    if text.len() <= MAX_FRAGMENT {
        return text.len();
    }
    let (least, most) = (text.floor_char_boundary(MAX_FRAGMENT / 2), text.floor_char_boundary(MAX_FRAGMENT));
    let after = |mark: &str| text[least..most].rfind(mark).map(|at| least + at + mark.len());
    ["\n\n", "\n", ". ", " "].into_iter().find_map(after).unwrap_or(most)
}
