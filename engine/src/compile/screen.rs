//! Chooses the signs for [`sinkwatch_common::matcher::screen`].

use sinkwatch_common::matcher::screen::{AFFIX, CELLS, Sign};

use crate::pattern::{Pattern, Token};

pub(super) struct Screen {
    pub cells: Vec<u32>,
    pub has_ends: bool,
}

fn word(bytes: &[u8]) -> u64 {
    bytes.iter().take(8).rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

fn fixed<'t>(tokens: impl Iterator<Item = &'t Token>) -> Vec<u8> {
    tokens.map_while(|token| if let Token::Byte(byte) = token { Some(*byte) } else { None }).collect()
}

/// `name` starts where a name of the path does, and goes on to a slash or the path's end.
fn sign_of_name(name: &[Token]) -> Option<Sign> {
    let start = fixed(name.iter());
    if start.len() == name.len() && !name.is_empty() {
        return Some(Sign::whole(word(&start), u32::try_from(start.len()).ok()?));
    }
    (start.len() >= AFFIX).then(|| Sign::start(word(&start)))
}

impl Screen {
    /// None if one of the patterns has no sign.
    pub fn of<'p>(patterns: impl Iterator<Item = &'p Pattern>) -> Option<Self> {
        let mut screen = Self { cells: vec![0; CELLS], has_ends: false };
        // Those that start with a tag are for other texts than paths.
        for Pattern(tokens) in patterns.filter(|it| !matches!(it.0.first(), Some(&Token::Byte(tag)) if tag != b'/')) {
            let names: Vec<_> = tokens.split(|&token| token == Token::Byte(b'/')).collect();
            // A late name says most: `.ssh` more than `home`.
            let mut signs =
                names[1..].iter().rev().map(|name| sign_of_name(name.strip_prefix(&[Token::Folders]).unwrap_or(name)));
            let late = signs.by_ref().take(2).flatten().next();
            let mut end = fixed(names.last()?.iter().rev().take(AFFIX));
            end.reverse();
            let end = (late.is_none() && end.len() == AFFIX).then(|| Sign::end(word(&end)));
            screen.has_ends |= end.is_some();
            let (cell, bit) = late.or(end).or_else(|| signs.flatten().next())?.place();
            screen.cells[cell as usize] |= bit;
        }
        Some(screen)
    }
}
