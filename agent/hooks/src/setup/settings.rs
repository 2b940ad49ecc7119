//! Edits the text of a settings file. What is not ours keeps its order, its layout and its comments.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};
use serde::de::IgnoredAny;

use crate::hook::dialect::{Dialect, Stage};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The seconds for which the host is to wait for a call's hook, and so about how long people have to approve.
const CALL_TIMEOUT: u32 = 600;

pub struct File<'a> {
    text: &'a str,
    root: CstRootNode,
    dialect: &'a Dialect,
    program: &'a str,
}

/// Under `hooks`, each event has a list of groups, and each group a list of handlers.
struct Handler {
    event: String,
    group: CstObject,
    entry: CstObject,
    command: String,
}

fn timeout(stage: Stage) -> u32 {
    match stage {
        Stage::Start | Stage::Prompt => 30,
        Stage::Before | Stage::After => CALL_TIMEOUT,
        // Codex allows no more.
        Stage::End => 3,
    }
}

fn objects(parent: &CstObject, key: &str) -> Vec<CstObject> {
    parent
        .array_value(key)
        .map(|list| list.elements().iter().filter_map(CstNode::as_object).collect())
        .unwrap_or_default()
}

fn keys(object: &CstObject) -> Vec<String> {
    object.properties().iter().filter_map(|property| property.decoded_name()).collect()
}

fn string(object: &CstObject, key: &str) -> Option<String> {
    object.get(key)?.value()?.as_string_lit()?.decoded_value().ok()
}

/// Removes `key` if it holds an empty list or object, and says whether it did.
fn prune(parent: &CstObject, key: &str) -> bool {
    let is_empty = |value: CstNode| {
        value.children().iter().all(|child| !child.is_comment() && (child.is_trivia() || child.is_token()))
    };
    parent
        .get(key)
        .filter(|property| property.value().is_some_and(is_empty))
        .map(|property| property.remove())
        .is_some()
}

impl<'a> File<'a> {
    /// It is as strict as the host, which would ignore a file that it cannot read, and the hooks with it.
    pub fn parse(text: &'a str, dialect: &'a Dialect, program: &'a str) -> Result<Self> {
        let options = ParseOptions {
            allow_comments: dialect.settings.allows_comments,
            allow_loose_object_property_names: false,
            allow_trailing_commas: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let json = text.trim_start_matches(BYTE_ORDER_MARK);
        // This parser keeps comments whatever its options say.
        if !options.allow_comments && !json.trim().is_empty() {
            serde_json::from_str::<IgnoredAny>(json).context("it is not valid JSON")?;
        }
        let root = CstRootNode::parse(json, &options).context("it is not valid JSON")?;
        let top = root.object_value_or_create().context("it is not a JSON object")?;
        // We would change the first of two, and the host would read the last.
        for object in [top.object_value("hooks"), Some(top)].iter().flatten() {
            let mut seen = HashSet::new();
            keys(object).into_iter().try_for_each(|key| {
                ensure!(seen.insert(key.clone()), "it has the key `{key}` twice");
                Ok(())
            })?;
        }
        Ok(Self { text, root, dialect, program })
    }

    pub fn with_hooks(self) -> Result<String> {
        let Dialect { name, events, settings, .. } = self.dialect;
        // One line for every event: the kernel knows the hook by it.
        let mut command = format!("{} hook {name}", shlex::try_quote(self.program)?);
        if self.dialect.timeout != CALL_TIMEOUT {
            command += &format!(" --timeout {CALL_TIMEOUT}");
        }
        let hooks = self.root.object_value_or_set().object_value_or_create("hooks");
        let hooks = hooks.context("`hooks` in the settings is not an object, so they were left as they are")?;
        let mut ours = self.handlers();
        for &(event, stage) in *events {
            let covers_all = |group| matches!(string(group, "matcher").as_deref(), None | Some("" | "*" | ".*"));
            if let Some(at) =
                ours.iter().position(|it| it.event == event && it.command == command && covers_all(&it.group))
            {
                ours.remove(at);
                continue;
            }
            let timeout = CstInputValue::Number((timeout(stage) * settings.ticks).to_string());
            let handler = json!({"type": "command", "command": (command.as_str()), "timeout": timeout});
            let groups = hooks.array_value_or_create(event);
            let groups = groups.with_context(|| {
                format!("`hooks.{event}` in the settings is not a list, so they were left as they are")
            })?;
            groups.append(json!({"hooks": [handler]}));
        }
        // These are left from another path to this program, or would judge a call twice.
        ours.into_iter().for_each(|handler| self.remove(handler));
        Ok(self.print())
    }

    pub fn without_hooks(self) -> String {
        let ours = self.handlers();
        if ours.is_empty() {
            return self.text.into();
        }
        ours.into_iter().for_each(|handler| self.remove(handler));
        self.print()
    }

    fn is_ours(&self, command: &str) -> bool {
        let words = shlex::split(command).unwrap_or_default();
        let [program, hook, host, rest @ ..] = &words[..] else { return false };
        (program == self.program || Path::new(program).ends_with("sinkwatch"))
            && [hook, host] == ["hook", self.dialect.name]
            && rest.iter().all(|word| word.starts_with("--timeout") || word.parse::<u32>().is_ok())
    }

    fn handlers(&self) -> Vec<Handler> {
        let Some(hooks) = self.root.object_value_or_set().object_value("hooks") else { return Vec::new() };
        let mut ours = Vec::new();
        for event in keys(&hooks) {
            for group in objects(&hooks, &event) {
                ours.extend(objects(&group, "hooks").into_iter().filter_map(|entry| {
                    let command = string(&entry, "command").filter(|command| self.is_ours(command))?;
                    Some(Handler { event: event.clone(), group: group.clone(), entry, command })
                }));
            }
        }
        ours
    }

    /// Takes with it whatever held nothing else.
    fn remove(&self, Handler { event, group, entry, .. }: Handler) {
        let top = self.root.object_value_or_set();
        entry.remove();
        if objects(&group, "hooks").is_empty() {
            group.remove();
            if prune(&top.object_value_or_set("hooks"), &event) {
                prune(&top, "hooks");
            }
        }
    }

    fn print(&self) -> String {
        let mark = self.text.chars().next().filter(|&first| first == BYTE_ORDER_MARK);
        format!("{}{}", String::from_iter(mark), self.root)
    }
}
