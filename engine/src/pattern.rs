//! The one form that every glob, address and host name is reduced to: a sequence of tests on bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ByteSet([u64; 4]);

impl ByteSet {
    pub const EMPTY: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);
    /// Whatever a text may hold. NUL ends it.
    pub const TEXT: Self = Self::ALL.without(0);
    /// Whatever a file's name may hold.
    pub const SEGMENT: Self = Self::TEXT.without(b'/');

    pub const fn without(mut self, byte: u8) -> Self {
        self.0[byte as usize / 64] &= !(1 << (byte % 64));
        self
    }

    pub const fn contains(self, byte: u8) -> bool {
        self.0[byte as usize / 64] >> (byte % 64) & 1 != 0
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&byte| self.contains(byte))
    }

    pub fn filter(self, keep: impl Fn(u8) -> bool) -> Self {
        self.bytes().filter(|&byte| keep(byte)).collect()
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> Self {
        let mut set = Self::EMPTY;
        bytes.into_iter().for_each(|byte| set.0[usize::from(byte) / 64] |= 1 << (byte % 64));
        set
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Token {
    Byte(u8),
    OneOf(ByteSet),
    /// Any number of these bytes, even none.
    Run(ByteSet),
    /// Any number of folder names, each with its `/`. It always follows a `/`.
    Folders,
}

impl Token {
    pub const ANYTHING: Self = Self::Run(ByteSet::TEXT);
}

/// Matches a whole text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern(pub Vec<Token>);

impl Pattern {
    pub fn literal(bytes: &[u8]) -> Self {
        Self(bytes.iter().copied().map(Token::Byte).collect())
    }

    pub fn then(mut self, tokens: &[Token]) -> Self {
        self.0.extend_from_slice(tokens);
        self
    }

    /// The bytes before the first wildcard.
    pub fn prefix(&self) -> Vec<u8> {
        self.0.iter().map_while(|token| if let Token::Byte(byte) = token { Some(*byte) } else { None }).collect()
    }

    /// A text that it matches, with the least of bytes wherever there is a choice. Another pattern that matches this
    /// one's example most likely matches all that this one does.
    pub fn example(&self) -> Vec<u8> {
        let spell = |token: &Token| match *token {
            Token::Byte(byte) => vec![byte],
            Token::OneOf(set) | Token::Run(set) => Vec::from_iter(set.bytes().next()),
            Token::Folders => vec![1, b'/'],
        };
        self.0.iter().flat_map(spell).collect()
    }

    pub fn fixed_bytes(&self) -> usize {
        self.0.iter().filter(|token| matches!(token, Token::Byte(_))).count()
    }

    pub fn is_literal(&self) -> bool {
        self.fixed_bytes() == self.0.len()
    }

    /// Whether this is a path pattern that can match below any folder.
    pub fn floats(&self) -> bool {
        matches!(self.0[..], [Token::Byte(b'/'), Token::Folders | Token::ANYTHING, ..])
    }

    /// Whether this plainly matches every text that starts with `start`.
    pub fn covers_all_from(&self, start: &[u8]) -> bool {
        self.0.last() == Some(&Token::ANYTHING) && self.matches(start)
    }

    pub fn matches(&self, text: &[u8]) -> bool {
        // Most patterns are plain names, or have a wildcard only at the end.
        let fixed = self.0.iter().zip(text).take_while(|&(token, &byte)| *token == Token::Byte(byte)).count();
        match (&self.0[fixed..], &text[fixed..]) {
            ([], rest) => rest.is_empty(),
            ([Token::Byte(_), ..], _) => false,
            ([Token::Run(set)], rest) => rest.iter().all(|&byte| set.contains(byte)),
            _ => self.follow(text),
        }
    }

    /// Follows every way of matching at once, so no text can make it backtrack.
    fn follow(&self, text: &[u8]) -> bool {
        let tokens = &self.0;
        // `live[i]`: the text so far can be matched with `tokens[i]` still to come.
        let mut live = vec![false; tokens.len() + 1];
        live[0] = true;
        self.skip_optional(&mut live, true);
        for &byte in text {
            live[tokens.len()] = false;
            for (i, token) in tokens.iter().enumerate().rev() {
                let (stays, advances) = match *token {
                    Token::Byte(expected) => (false, byte == expected),
                    Token::OneOf(set) => (false, set.contains(byte)),
                    Token::Run(set) => (set.contains(byte), false),
                    Token::Folders => (true, false),
                };
                live[i + 1] |= live[i] && advances;
                live[i] &= stays;
            }
            if !live.contains(&true) {
                return false;
            }
            self.skip_optional(&mut live, byte == b'/');
        }
        live[tokens.len()]
    }

    fn skip_optional(&self, live: &mut [bool], after_slash: bool) {
        for (i, token) in self.0.iter().enumerate() {
            live[i + 1] |= live[i] && (matches!(token, Token::Run(_)) || (*token == Token::Folders && after_slash));
        }
    }
}
