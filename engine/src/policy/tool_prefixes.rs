//! Finds the rules that may be about a tool by how its name begins, without touching the others.

use super::FieldRule;

/// The first bytes of a name, and which of them are known.
#[derive(Clone, Copy, Debug)]
struct ToolPrefix {
    bytes: u64,
    mask: u64,
}

impl ToolPrefix {
    const ANY: Self = Self { bytes: 0, mask: 0 };

    fn of(name: &[u8]) -> Self {
        name.iter().zip((0..u64::BITS).step_by(8)).fold(Self::ANY, |Self { bytes, mask }, (&byte, shift)| Self {
            bytes: bytes | u64::from(byte) << shift,
            mask: mask | 0xff << shift,
        })
    }

    /// What both have in common.
    fn shared(self, other: Self) -> Self {
        Self { mask: self.mask & other.mask & !(self.bytes ^ other.bytes), ..self }
    }
}

/// One for each rule on fields, in their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct ToolPrefixIndex(Vec<ToolPrefix>);

impl ToolPrefixIndex {
    pub fn of(rules: &[FieldRule]) -> Self {
        let opening = |rule: &FieldRule| {
            let patterns = rule.tools.iter().flat_map(|glob| &glob.patterns);
            patterns
                .map(|pattern| ToolPrefix::of(&pattern.prefix()))
                .reduce(ToolPrefix::shared)
                .unwrap_or(ToolPrefix::ANY)
        };
        Self(rules.iter().map(opening).collect())
    }

    /// `rules` are those that this was made of.
    pub fn select<'r>(&self, rules: &'r [FieldRule], tool: &str) -> impl Iterator<Item = &'r FieldRule> {
        let name = ToolPrefix::of(tool.as_bytes());
        let fitting = self.0.iter().zip(rules).filter(move |(it, _)| (it.bytes ^ name.bytes) & it.mask == 0);
        fitting.map(|(_, rule)| rule)
    }
}
