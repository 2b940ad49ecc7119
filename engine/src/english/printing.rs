//! Says a rule by the first patterns of the grammar that fit it.

use super::facts::Facts;
use super::grammar::{Joint, Part, patterns};
use super::words::spell;

/// Of a longer list, the rest is only counted.
const MAX_VALUES: usize = 40;

/// The words, and the facts that they leave unsaid.
type Said = (Vec<String>, Facts);

/// None if the grammar has no words for some of it.
pub(super) fn sentence(rule: &Facts) -> Option<String> {
    let mut sentence = String::new();
    for word in whole("rule", rule)? {
        let is_mark = word == "," || word == ";";
        sentence.truncate(if is_mark { sentence.trim_end_matches(',').len() } else { sentence.len() });
        sentence.extend([if is_mark || sentence.is_empty() { "" } else { " " }, &word]);
    }
    sentence.get_mut(..1)?.make_ascii_uppercase();
    Some(format!("{}.", sentence.trim_end_matches(',')))
}

fn whole(name: &str, facts: &Facts) -> Option<Vec<String>> {
    match patterns(name) {
        Some(_) => each_way(name, facts).find(|(_, rest)| rest.is_empty()).map(|(words, _)| words),
        None => Some(vec![spell(name, facts.text.as_deref()?)?]),
    }
}

fn each_way(name: &str, facts: &Facts) -> impl Iterator<Item = Said> {
    let patterns = patterns(name).unwrap_or_default();
    patterns.iter().filter_map(|pattern| parts(&pattern.parts, (Vec::new(), facts.without(&pattern.facts)?)))
}

fn parts(parts: &[Part], said: Said) -> Option<Said> {
    parts.iter().try_fold(said, |said, it| part(it, said))
}

fn part(part: &Part, (mut words, mut facts): Said) -> Option<Said> {
    match *part {
        Part::Word(word) => words.push(word.to_owned()),
        Part::Choice(ref choices) => return parts(&choices[0], (words, facts)),
        Part::Optional { ref choices, is_printed } => {
            let with = is_printed.then(|| parts(&choices[0], (words.clone(), facts.clone()))).flatten();
            return with.or(Some((words, facts)));
        }
        Part::Phrase { name, repeats } => loop {
            let next = each_way(name, &facts).next();
            let Some((more, rest)) = next else { return repeats.then_some((words, facts)) };
            words.extend(more);
            facts = rest;
            if !repeats {
                break;
            }
        },
        Part::Value { key: "", name, .. } => words.extend(whole(name, &std::mem::take(&mut facts))?),
        Part::Value { key, joint, name } => words.extend(values(&facts.take(key), joint, name)?),
    }
    Some((words, facts))
}

fn values(values: &[Facts], joint: Joint, name: &str) -> Option<Vec<String>> {
    let mut each = values.iter().take(MAX_VALUES).map(|value| whole(name, value)).collect::<Option<Vec<_>>>()?;
    each.extend((values.len() > MAX_VALUES).then(|| vec![format!("{} more", values.len() - MAX_VALUES)]));
    let (last, mut words) = (each.pop()?, Vec::new());
    for (n, value) in each.iter().enumerate() {
        let is_short = matches!(joint, Joint::AnyOr | Joint::Or) && n + 1 < each.len();
        let between = if is_short { "," } else { joint.words().first()? };
        words.extend(value.iter().cloned().chain(between.split(' ').map(String::from)));
    }
    Some([words, last].concat())
}
