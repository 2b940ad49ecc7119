//! Lifts kernel rules for one approved call, through the name that the kernel knows the call's tool by.
//!
//! That name is the tool's, followed by a tag for each lifted rule. Every pattern on tools accepts such an ending,
//! and a rule that can be lifted excepts its own tag. So the probes know nothing of approvals.

use crate::glob::Glob;
use crate::hash::stable_hash;
use crate::pattern::{Pattern, Token};

/// A tool's own name must not hold this, or it could lift rules by itself.
pub const SEPARATOR: char = '\x1f';

/// Made from the rule's name, so that it keeps its meaning in a reload, and of control characters, so that no glob
/// that spells out a name can match it by chance.
fn tag(rule: &str) -> String {
    let hash = stable_hash(rule.bytes());
    let digits = hash.to_be_bytes().into_iter().map(|byte| char::from((byte ^ byte >> 4) % 16 + 1));
    std::iter::once(SEPARATOR).chain(digits).collect()
}

pub fn tool_name<'a>(tool: &str, lifted: impl IntoIterator<Item = &'a String>) -> String {
    lifted.into_iter().fold(tool.to_owned(), |name, rule| name + &tag(rule))
}

/// Matches the name of any tool for which `rule` is lifted.
pub(crate) fn lifting(rule: &str) -> Glob {
    Glob::built_in(
        Pattern(vec![Token::ANYTHING]).then(&Pattern::literal(tag(rule).as_bytes()).0).then(&[Token::ANYTHING]),
    )
}

/// What must be matched besides `pattern`, for it to hold whatever is lifted.
pub(crate) fn with_tags(pattern: &Pattern) -> Option<Pattern> {
    let tags = [Token::Byte(SEPARATOR as u8), Token::ANYTHING];
    (pattern.0.last() != Some(&Token::ANYTHING)).then(|| pattern.clone().then(&tags))
}
