//! Reads a program's options as getopt does. One that is not known may or may not take a value, so both are followed.

/// The options that a program is known to have.
#[derive(Clone, Copy, Default)]
pub(super) struct Syntax {
    /// Letters. One that takes a value has `:` after it.
    pub short: &'static str,
    /// Names, with spaces between them. One that takes a value ends in `=`.
    pub long: &'static str,
}

pub(super) struct Given<'a> {
    pub name: &'a str,
    /// The index of the argument that holds the value, and the value.
    pub value: Option<(usize, &'a str)>,
}

#[derive(Default)]
pub(super) struct Options<'a> {
    pub given: Vec<Given<'a>>,
    /// Each index at which the operands may start. With none, that is the number of arguments.
    pub operands: Vec<usize>,
}

impl<'a> Options<'a> {
    /// `names` has spaces between them.
    pub fn named(&self, names: &str) -> impl Iterator<Item = &Given<'a>> {
        self.given.iter().filter(move |option| names.split(' ').any(|name| !name.is_empty() && name == option.name))
    }
}

impl Syntax {
    /// Reads from each of `starts`. Options end at an operand, or at the value of one of `last`.
    pub fn read<'a>(self, arguments: &[&'a str], starts: &[usize], last: &str) -> Options<'a> {
        let (mut options, mut reached) = (Options::default(), vec![false; arguments.len() + 2]);
        starts.iter().filter(|&&at| at <= arguments.len()).for_each(|&at| reached[at] = true);
        for at in 0..=arguments.len() {
            match arguments.get(at).copied() {
                _ if !reached[at] => {}
                Some("--") => options.operands.push(at + 1),
                Some(word) if word.len() > 1 && word.starts_with(['-', '+']) => {
                    let (names, joined, takes_next) = self.split(word);
                    let next = arguments.get(at + 1).map(|next| (at + 1, *next)).filter(|_| takes_next != Some(false));
                    let value = joined.map(|value| (at, value)).or(next);
                    let goes_on = !names.last().is_some_and(|name| last.split(' ').any(|it| it == *name));
                    reached[at + 1] |= goes_on && takes_next != Some(true);
                    reached[at + 2] |= goes_on && takes_next != Some(false);
                    let count = names.len();
                    let given = |(n, name)| Given { name, value: value.filter(|_| n == count) };
                    options.given.extend((1..).zip(names).map(given));
                }
                _ => options.operands.push(at),
            }
        }
        options.operands.dedup();
        options
    }

    /// The options in one word, the value that is joined to the last, and whether the next word is its value.
    fn split(self, word: &str) -> (Vec<&str>, Option<&str>, Option<bool>) {
        if let Some(long) = word.strip_prefix("--") {
            let (name, joined) = long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
            // A long option can be cut short.
            let known = || self.long.split(' ').filter(|it| it.starts_with(name));
            let meant = known().find(|it| it.trim_end_matches('=') == name).or_else(|| known().next());
            let is_exact = meant.is_some_and(|it| it.trim_end_matches('=') == name);
            let takes_next = if joined.is_some() { Some(false) } else { is_exact.then(|| meant != Some(name)) };
            return (vec![meant.map_or(name, |it| it.trim_end_matches('='))], joined, takes_next);
        }
        let (mut names, mut takes_next) = (Vec::new(), Some(false));
        for (at, letter) in word.char_indices().skip(1) {
            let (name, rest) = word[at..].split_at(letter.len_utf8());
            names.push(name);
            match self.short.split_once(letter) {
                Some((_, after)) if after.starts_with(':') && rest.is_empty() => {
                    return (names, None, takes_next.map(|_| true));
                }
                Some((_, after)) if after.starts_with(':') => return (names, Some(rest), Some(false)),
                Some(_) => {}
                None => takes_next = None,
            }
        }
        (names, None, takes_next)
    }
}
