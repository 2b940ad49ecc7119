//! Finds every way in which the grammar can read a sentence.

use std::collections::BTreeSet;

use super::facts::Facts;
use super::grammar::{Joint, Part, patterns};
use super::words::{Names, Word, literal};

/// Far more than any sentence needs that a person would write.
const MAX_STEPS: usize = 200_000;

/// How many words are read, and what they say.
type Reading = (usize, Facts);

pub(super) struct Reader<'a> {
    words: &'a [Word],
    names: &'a Names<'a>,
    steps: usize,
    /// The first word that no reading has got past, and the kinds of literal that could have stood there.
    pub stuck_at: usize,
    pub wanted: BTreeSet<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [Word], names: &'a Names) -> Self {
        Self { words, names, steps: 0, stuck_at: 0, wanted: BTreeSet::new() }
    }

    /// Having run out of steps it gives none, since it may have missed one.
    pub fn rules(&mut self) -> Vec<Facts> {
        let whole = self.phrase("rule", 0).into_iter().filter(|(end, _)| *end == self.words.len());
        whole.filter(|_| self.steps <= MAX_STEPS).map(|(_, facts)| facts).collect()
    }

    fn reach(&mut self, at: usize) {
        if at > self.stuck_at {
            (self.stuck_at, self.wanted) = (at, BTreeSet::new());
        }
    }

    fn phrase(&mut self, name: &'static str, at: usize) -> BTreeSet<Reading> {
        let Some(patterns) = patterns(name) else {
            self.wanted.extend((at == self.stuck_at).then_some(name));
            let found = literal(name, &self.words[at..], self.names);
            found.iter().for_each(|(_, length)| self.reach(at + length));
            return found.map(|(text, length)| (at + length, Facts::text(&text))).into_iter().collect();
        };
        patterns.iter().flat_map(|pattern| self.parts(&pattern.parts, (at, pattern.facts.clone()))).collect()
    }

    fn parts(&mut self, parts: &[Part], start: Reading) -> BTreeSet<Reading> {
        let step = |readings: BTreeSet<_>, part| readings.into_iter().flat_map(|it| self.part(part, it)).collect();
        parts.iter().fold([start].into(), step)
    }

    fn part(&mut self, part: &Part, (at, facts): Reading) -> Vec<Reading> {
        self.steps += 1;
        match *part {
            _ if self.steps > MAX_STEPS => Vec::new(),
            Part::Word("," | ";") => vec![(self.after(",", at).unwrap_or(at), facts)],
            Part::Word(word) => self.after(word, at).map(|end| (end, facts)).into_iter().collect(),
            Part::Choice(ref choices) => choices.iter().flat_map(|it| self.parts(it, (at, facts.clone()))).collect(),
            Part::Optional { ref choices, .. } => {
                choices.iter().flat_map(|it| self.parts(it, (at, facts.clone()))).chain([(at, facts.clone())]).collect()
            }
            Part::Phrase { name, repeats: false } => self.add(name, "", (at, &facts)),
            Part::Phrase { name, repeats: true } => {
                Self::repeat(vec![(at, facts)], |at, facts| self.add(name, "", (at, facts)))
            }
            Part::Value { key, joint, name } => self.values(key, joint, name, (at, &facts)),
        }
    }

    fn values(&mut self, key: &str, joint: Joint, name: &'static str, start: (usize, &Facts)) -> Vec<Reading> {
        Self::repeat(self.add(name, key, start), |at, facts| {
            let starts: Vec<_> = joint.words().iter().filter_map(|words| self.after(words, at)).collect();
            starts.into_iter().flat_map(|at| self.add(name, key, (at, facts))).collect()
        })
    }

    /// Reads a phrase, and puts what it says under `key`.
    fn add(&mut self, name: &'static str, key: &str, (at, facts): (usize, &Facts)) -> Vec<Reading> {
        let add = |(end, value)| {
            let mut facts = facts.clone();
            facts.merge(Facts::under(key, vec![value]));
            (end, facts)
        };
        self.phrase(name, at).into_iter().map(add).collect()
    }

    /// `readings`, and all that follow from them by any number of steps.
    fn repeat(mut readings: Vec<Reading>, mut step: impl FnMut(usize, &Facts) -> Vec<Reading>) -> Vec<Reading> {
        let mut all = BTreeSet::new();
        while let Some(reading) = readings.pop() {
            if !all.contains(&reading) {
                readings.extend(step(reading.0, &reading.1));
                all.insert(reading);
            }
        }
        all.into_iter().collect()
    }

    fn after(&mut self, words: &str, at: usize) -> Option<usize> {
        let end = words.split(' ').try_fold(at, |at, word| self.words.get(at)?.is(word).then_some(at + 1))?;
        self.reach(end);
        Some(end)
    }
}
