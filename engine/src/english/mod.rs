//! Rules in plain English. One grammar both prints and reads them: docs/guides/plain-english.md.

mod examples;
mod facts;
mod grammar;
mod model;
mod printing;
mod reading;
mod translation;
mod words;

use std::collections::BTreeSet;

use serde_json::Value;

use self::facts::Facts;
pub use self::model::{INSTRUCTIONS, answer_schema};
use self::reading::Reader;
use self::translation::{facts_of, rule_of};
pub use self::words::Names;
use crate::policy::{Draft, Edit, as_yaml, with_packs};

pub const MAX_SENTENCE_BYTES: usize = 4096;
const WORDS_IN_A_NAME: usize = 6;

/// Why a sentence gives no rule.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// A model may still make sense of it.
    #[error("{0}")]
    Unread(String),
    #[error("{0}")]
    Question(String),
}

/// A rule as a sentence, with the lists that are short enough spelt out.
pub struct Described {
    pub rule: String,
    pub sentence: String,
}

/// A rule that is yet to be added to a policy.
pub struct Addition {
    pub name: String,
    /// As `describe` will print it.
    pub sentence: String,
    /// Each as an item of a YAML list.
    pub cases: Vec<String>,
    pub edits: Vec<Edit>,
    /// The policy with it.
    pub text: String,
}

/// A valid policy, for talking about.
pub struct Rulebook<'t> {
    text: &'t str,
    merged: Value,
    lists: Facts,
}

impl<'t> Rulebook<'t> {
    pub fn new(text: &'t str) -> Self {
        let merged = with_packs(text);
        Self { text, lists: Facts::of(&merged["lists"]), merged }
    }

    fn rules(&self) -> &[Value] {
        let rules = &self.merged["rules"];
        rules.as_array().map_or(if rules.is_null() { &[] } else { std::slice::from_ref(rules) }, Vec::as_slice)
    }

    /// With the rules of its packs.
    pub fn describe(&self) -> impl Iterator<Item = Described> {
        self.rules().iter().map(|rule| Described {
            rule: Facts::of(&rule["rule"]).text.unwrap_or_default(),
            sentence: say(&facts_of(rule, &self.lists)),
        })
    }

    /// The tools, fields and agents that it names.
    pub fn names(&self) -> BTreeSet<String> {
        let rules: Vec<_> = self.rules().iter().map(Facts::of).collect();
        let parts = rules.iter().flat_map(|rule| ["sink", "only", "unless"].map(|key| rule.all(key))).flatten();
        let in_rules = parts.flat_map(|part| ["tool", "field", "agent"].map(|key| part.texts(key))).flatten();
        let entries = ["tools", "agents"].into_iter().filter_map(|section| self.merged[section].as_object());
        let all = in_rules.chain(entries.flat_map(|entries| entries.keys().map(String::as_str)));
        all.flat_map(|glob| glob.split(['{', ',', '}'])).map(str::to_owned).collect()
    }

    pub fn read(&self, sentence: &str, names: &Names) -> Result<Addition, Doubt> {
        if sentence.len() > MAX_SENTENCE_BYTES {
            return Err(Doubt::Question(format!("A sentence may have {MAX_SENTENCE_BYTES} bytes. Can you split it?")));
        }
        let words = words::split(sentence);
        let mut reader = Reader::new(&words, names);
        let mut readings: BTreeSet<_> = reader.rules().into_iter().map(|facts| self.settled(facts)).collect();
        if readings.len() > 1 {
            let choices: String = readings.iter().take(4).map(|facts| format!("\n  {}", say(facts))).collect();
            return Err(Doubt::Question(format!("Which of these do you mean?{choices}")));
        }
        let facts = readings.pop_first().ok_or_else(|| Doubt::Unread(ask_about(&words, &reader)))?;
        self.add(facts)
    }

    /// Takes a model's `answer` about `sentence`, which has the form of [`answer_schema`].
    pub fn accept(&self, sentence: &str, answer: &Value, names: &Names) -> Result<Addition, Doubt> {
        let question = answer["question"].as_str().filter(|it| !it.trim().is_empty());
        if question.is_some() || !answer["rule"].is_object() {
            return Err(Doubt::Question(format!("The model asks: {}", question.unwrap_or("What should the rule do?"))));
        }
        let mut lists = self.lists.clone();
        lists.keys.extend(Facts::of(&answer["lists"]).keys);
        let facts = facts_of(&answer["rule"], &lists);
        let Some(meaning) = printing::sentence(&facts) else {
            return Err(Doubt::Question("The model's answer is no valid rule. Can you say it in other words?".into()));
        };
        match model::made_up(&facts, sentence, &names.known) {
            Some(value) => Err(Doubt::Question(format!(
                "The model made up `{value}`. If you do mean this, add it in these words:\n  {meaning}"
            ))),
            None => self.add(self.settled(facts)),
        }
    }

    /// As they will be once they have been written down and read again. Two wordings of one rule are then equal.
    fn settled(&self, facts: Facts) -> Facts {
        let (rule, lists) = rule_of(facts, "");
        let mut facts = facts_of(&rule.to_json(), &Facts::default());
        for key in ["allowed_sources", "denied_sources"] {
            let spell_out = |source: Facts| match lists.all(source.first("list").unwrap_or_default()) {
                [] => vec![source],
                entries => entries.iter().map(|entry| Facts::under("is", vec![entry.clone()])).collect(),
            };
            let sources = facts.take(key).into_iter().flat_map(spell_out).collect();
            facts.set(key, sources);
        }
        facts
    }

    fn add(&self, facts: Facts) -> Result<Addition, Doubt> {
        let (sentence, known) = (say(&facts), Vec::from_iter(self.describe()));
        if let Some(Described { rule, .. }) = known.iter().find(|it| it.sentence == sentence) {
            return Err(Doubt::Question(format!("The rule `{rule}` says that already. Did you mean something else?")));
        }
        let words = sentence.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| (1..=16).contains(&word.len()));
        let stem = words.take(WORDS_IN_A_NAME).collect::<Vec<_>>().join("-").to_lowercase();
        let is_free = |name: &String| {
            known.iter().all(|it| it.rule != *name) && self.lists.keys.keys().all(|list| !list.starts_with(name))
        };
        let name = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}-{n}"))).find(is_free).unwrap_or(stem);

        let cases = examples::cases(&facts, &name).iter().map(as_yaml).collect();
        let takes_users_word = facts.all("allowed_sources").iter().any(|it| it.first("source") == Some("user"));
        let advice = if takes_users_word { " Ask the user to confirm it by writing it out." } else { "" };
        let (mut rule, lists) = rule_of(facts, &name);
        rule.set_text("reason", &format!("The policy says: {sentence}{advice}"));
        let unreadable = || Doubt::Question("The policy is no valid YAML. Does `policy check` pass?".into());
        let draft = Draft::of(self.text).ok_or_else(unreadable)?;
        let draft = lists.keys.keys().fold(draft, |draft, list| draft.with_list(list, &lists.texts(list)));
        let (edits, text) = draft.with_rule(&name, &rule.to_json()).edits();
        Ok(Addition { name, sentence, cases, edits, text })
    }
}

/// The grammar has words for every valid rule. For any other, this shows what there is.
fn say(facts: &Facts) -> String {
    printing::sentence(facts).unwrap_or_else(|| facts.to_json().to_string())
}

/// A question on the place where reading stopped.
fn ask_about(words: &[words::Word], reader: &Reader) -> String {
    let (read, rest) = words.split_at(reader.stuck_at);
    let [read, unread] =
        [read, rest].map(|part| Vec::from_iter(part.iter().map(|it| &*it.text)).join(" ").replace(" ,", ","));
    let wants = |kinds: &[&str]| kinds.iter().any(|kind| reader.wanted.contains(kind));
    let hint = match rest.first() {
        _ if wants(&["number"]) => {
            "Give an amount in digits, such as 1000 or 99.50. A shell drops `$1` between double quotes.".into()
        }
        Some(word) if !read.is_empty() && wants(&["installed"]) => {
            format!("If `{}` is a program, give its whole path.", word.text)
        }
        Some(word) if wants(&["file"]) && !wants(&["word", "tool", "program"]) && !read.is_empty() => format!(
            "If `{}` is a file or a folder, put it in backticks. Otherwise name the tool, as in \"Block calls to delete_ticket\".",
            word.text
        ),
        Some(word) if !read.is_empty() && wants(&["word", "tool", "program", "file", "text"]) => {
            format!("If `{}` is the name of something, put it in backticks.", word.text)
        }
        _ => "Say what is blocked or asked about, as in \"Payments over 500 need approval\" or \"Never read ~/.ssh\"."
            .into(),
    };
    match (read.is_empty(), unread.is_empty()) {
        (true, true) => format!("What should the rule do? {hint}"),
        (true, false) => format!("What do you mean by \"{unread}\"? {hint}"),
        (false, true) => format!("What should follow \"{read}\"? {hint}"),
        (false, false) => format!("What do you mean by \"{unread}\", after \"{read}\"? {hint}"),
    }
}
