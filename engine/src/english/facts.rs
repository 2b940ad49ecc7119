//! What a rule says, in the one form from which sentences are printed and into which they are read.

use std::collections::BTreeMap;

use serde_json::Value;

/// A text, or keys that each have a list of values.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Facts {
    pub text: Option<String>,
    pub keys: BTreeMap<String, Vec<Facts>>,
}

/// The key of a list inside a list.
const CHOICES: &str = "any";

impl Facts {
    pub fn text(text: &str) -> Self {
        Self { text: Some(text.to_owned()), ..Self::default() }
    }

    /// With no key, the values themselves.
    pub fn under(key: &str, mut values: Vec<Self>) -> Self {
        match key {
            "" => values.pop().unwrap_or_default(),
            _ => Self { text: None, keys: [(key.to_owned(), values)].into() },
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn merge(&mut self, other: Self) {
        self.text = other.text.or(self.text.take());
        other.keys.into_iter().for_each(|(key, values)| self.keys.entry(key).or_default().extend(values));
    }

    /// None unless it has exactly the text and the values that `part` has.
    pub fn without(&self, part: &Self) -> Option<Self> {
        let mut rest = self.clone();
        let has_text = part.text.is_none() || rest.text.take() == part.text;
        (has_text && part.keys.iter().all(|(key, values)| rest.take(key) == *values)).then_some(rest)
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    pub fn all(&self, key: &str) -> &[Self] {
        self.keys.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn texts(&self, key: &str) -> Vec<&str> {
        self.all(key).iter().filter_map(|value| value.text.as_deref()).collect()
    }

    pub fn first(&self, key: &str) -> Option<&str> {
        self.all(key).first()?.text.as_deref()
    }

    pub fn take(&mut self, key: &str) -> Vec<Self> {
        self.keys.remove(key).unwrap_or_default()
    }

    /// With no values, the key is removed.
    pub fn set(&mut self, key: &str, values: Vec<Self>) {
        self.keys.remove(key);
        self.keys.extend((!values.is_empty()).then(|| (key.to_owned(), values)));
    }

    pub fn set_text(&mut self, key: &str, text: &str) {
        self.set(key, vec![Self::text(text)]);
    }

    pub fn rename(&mut self, from: &str, to: &str) {
        let values = self.take(from);
        self.merge(if values.is_empty() { Self::default() } else { Self::under(to, values) });
    }

    pub fn change(&mut self, key: &str, change: impl FnMut(&mut Self)) {
        self.keys.get_mut(key).into_iter().flatten().for_each(change);
    }

    /// Removes `key` if `text` is its only value.
    pub fn drop_default(&mut self, key: &str, text: &str) {
        if self.all(key) == [Self::text(text)] {
            self.take(key);
        }
    }

    pub fn of(value: &Value) -> Self {
        let values = |value: &Value| {
            value.as_array().map_or_else(|| vec![Self::of(value)], |all| all.iter().map(Self::of).collect())
        };
        match value {
            Value::Object(entries) => {
                let kept = entries.iter().filter(|(key, value)| !key.starts_with("x-") && !value.is_null());
                Self { text: None, keys: kept.map(|(key, value)| (key.clone(), values(value))).collect() }
            }
            Value::Array(items) if items.len() == 1 => Self::of(&items[0]),
            Value::Array(_) => Self::under(CHOICES, values(value)),
            Value::String(text) => Self::text(text),
            other => Self::text(&other.to_string()),
        }
    }

    pub fn to_json(&self) -> Value {
        let all = |values: &[Self]| values.iter().map(Self::to_json).collect();
        let values = |values: &[Self]| match values {
            [one] if !one.has(CHOICES) => one.to_json(),
            _ => all(values),
        };
        match &self.text {
            Some(text) => text.as_str().into(),
            None if self.has(CHOICES) => all(self.all(CHOICES)),
            None => self.keys.iter().map(|(key, it)| (key.clone(), values(it))).collect(),
        }
    }
}
