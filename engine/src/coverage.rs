//! Finds the rules that do nothing: those on a field that their tool does not have, and those whose sink nothing has
//! ever touched.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, near_miss, suggest};
use crate::field::{FieldPath, Progress, Step};
use crate::policy::{FieldRule, Policy};
use crate::roles::{FieldRole, ToolRole, by_definition};

const MAX_TOOLS: usize = 4096;
const MAX_FIELDS: usize = 1024;
const MAX_DEPTH: usize = 16;
const MAX_KEY_BYTES: usize = 128;
/// The items of a list are mostly alike.
const MAX_ITEMS: usize = 64;

/// The fields at one level of a tool's arguments. A list has those of its items.
#[derive(Debug, Default)]
struct Shape {
    fields: BTreeMap<String, Shape>,
    is_list: bool,
    /// It may have any others too.
    is_open: bool,
    /// What its schema says that it is for.
    role: Option<FieldRole>,
}

impl Shape {
    /// Gives `fill` the field, if there is `room` for it.
    fn add(&mut self, key: &str, room: &mut usize, depth: usize, fill: impl FnOnce(&mut Self, &mut usize)) {
        let is_new = !self.fields.contains_key(key);
        if depth >= MAX_DEPTH || key.len() > MAX_KEY_BYTES || (is_new && *room == 0) {
            self.is_open = true;
        } else {
            *room -= usize::from(is_new);
            fill(self.fields.entry(key.to_owned()).or_default(), room);
        }
    }

    fn add_value(&mut self, value: &Value, room: &mut usize, depth: usize) {
        match value {
            Value::Object(entries) => self.add_entries(entries, room, depth),
            Value::Array(items) => {
                self.is_list = true;
                items.iter().take(MAX_ITEMS).for_each(|item| self.add_value(item, room, depth));
            }
            _ => {}
        }
    }

    fn add_entries(&mut self, entries: &Map<String, Value>, room: &mut usize, depth: usize) {
        for (key, value) in entries {
            self.add(key, room, depth, |field, room| field.add_value(value, room, depth + 1));
        }
    }

    fn add_schema(&mut self, schema: &Value, room: &mut usize, depth: usize) {
        self.role = self.role.or_else(|| FieldRole::by_schema(schema));
        let properties = schema["properties"].as_object();
        for (key, schema) in properties.into_iter().flatten() {
            self.add(key, room, depth, |field, room| field.add_schema(schema, room, depth + 1));
        }
        let choices = ["anyOf", "oneOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
        let mut others = choices.chain(schema.get("items")).peekable();
        let is_object = schema["type"].as_str().is_none_or(|kind| kind.eq_ignore_ascii_case("object"));
        let has_more =
            schema.get("additionalProperties").or(schema.get("patternProperties")).is_some_and(|it| it != false);
        self.is_list |= schema.get("items").is_some();
        self.is_open |= has_more || (is_object && properties.is_none() && others.peek().is_none());
        others.for_each(|other| self.add_schema(other, room, depth));
    }

    fn has(&self, path: &FieldPath, progress: Progress) -> bool {
        let starts = [Some(progress), self.is_list.then(|| path.advance(progress, Step::Index(0)))];
        starts.into_iter().flatten().filter(|progress| !progress.is_lost()).any(|progress| {
            let is_below = |(key, field): (&String, &Self)| field.has(path, path.advance(progress, Step::Key(key)));
            path.has_arrived(progress) || self.is_open || self.fields.iter().any(is_below)
        })
    }

    /// Like `to.email`.
    fn paths(&self) -> Vec<String> {
        let below = |(key, field): (&String, &Self)| {
            [key.clone()]
                .into_iter()
                .chain(field.paths().iter().map(|rest| format!("{key}.{rest}")))
                .collect::<Vec<_>>()
        };
        self.fields.iter().flat_map(below).collect()
    }
}

/// The name of an argument, and what its schema says that it is for.
type Key<'a> = (&'a str, Option<FieldRole>);

#[derive(Debug)]
struct Tool {
    shape: Shape,
    room: usize,
    /// Calls show only the fields that were used, but a definition shows all.
    is_defined: bool,
    /// The gravest role that a definition has given it.
    does: Option<ToolRole>,
}

fn unwrapped(definitions: &Value) -> Vec<&Value> {
    const WRAPPERS: [&str; 5] = ["tools", "result", "function", "functionDeclarations", "function_declarations"];
    match definitions.as_array() {
        Some(items) => items.iter().flat_map(unwrapped).collect(),
        None => WRAPPERS.iter().find_map(|key| definitions.get(key)).map_or(vec![definitions], unwrapped),
    }
}

fn schema_of(definition: &Value) -> Option<&Value> {
    ["parameters", "input_schema", "inputSchema", "parametersJsonSchema"].iter().find_map(|key| definition.get(key))
}

/// The place of the first definition that has no name. A provider's own tool has none either, but says nothing else.
pub fn nameless(definitions: &Value) -> Option<usize> {
    let says_more = |it: &Value| schema_of(it).or(it.get("description")).is_some();
    unwrapped(definitions).into_iter().position(|it| !it["name"].is_string() && says_more(it))
}

/// The tools that have been called or defined, with their fields.
#[derive(Debug, Default)]
pub struct KnownTools(BTreeMap<String, Tool>);

impl KnownTools {
    fn tool(&mut self, name: &str) -> Option<&mut Tool> {
        let has_room = name.len() <= MAX_KEY_BYTES && (self.0.len() < MAX_TOOLS || self.0.contains_key(name));
        let new = || Tool { shape: Shape::default(), room: MAX_FIELDS, is_defined: false, does: None };
        has_room.then(|| self.0.entry(name.to_owned()).or_insert_with(new))
    }

    /// `args` is None if they are not known.
    pub fn add_call(&mut self, tool: &str, args: Option<&Map<String, Value>>) {
        if let Some(Tool { shape, room, .. }) = self.tool(tool) {
            args.into_iter().for_each(|args| shape.add_entries(args, room, 0));
        }
    }

    /// Takes a list of definitions as OpenAI, Anthropic, Gemini or MCP spell them, and returns how many there were.
    pub fn add_definitions(&mut self, definitions: &Value) -> usize {
        let add = |definition: &&Value| {
            let Some(tool) = definition["name"].as_str().and_then(|name| self.tool(name)) else { return false };
            tool.shape.add_schema(schema_of(definition).unwrap_or(&Value::Null), &mut tool.room, 0);
            (tool.is_defined, tool.does) = (true, tool.does.max(by_definition(definition)));
            true
        };
        unwrapped(definitions).into_iter().filter(add).count()
    }

    /// What `tool` does by its definition. A client may have put its server's name before it.
    pub fn role_of(&self, tool: &str) -> Option<ToolRole> {
        self.0.get(tool).or_else(|| self.0.get(tool.rsplit_once("__")?.1))?.does
    }

    /// Of the tools and their keys.
    pub fn names(&self) -> BTreeSet<String> {
        self.0.iter().flat_map(|(name, tool)| tool.shape.fields.keys().chain([name])).cloned().collect()
    }

    /// Each tool with what its definition says that it does, and its keys.
    pub(crate) fn each(&self) -> impl Iterator<Item = (&str, Option<ToolRole>, Vec<Key<'_>>)> {
        self.0.iter().map(|(name, Tool { shape, does, .. })| {
            (name.as_str(), *does, shape.fields.iter().map(|(key, field)| (key.as_str(), field.role)).collect())
        })
    }

    fn named_by<'t>(&'t self, rule: &'t FieldRule) -> impl Iterator<Item = (&'t String, &'t Tool)> {
        self.0.iter().filter(|(name, _)| rule.tools.iter().any(|glob| glob.matches(name)))
    }

    /// Whether any of them has a field that `rule` is about.
    fn meet(&self, rule: &FieldRule) -> bool {
        let has_field = |tool: &Tool| rule.fields.iter().any(|field| tool.shape.has(field, field.start()));
        self.named_by(rule).any(|(_, tool)| rule.fields.is_empty() || has_field(tool))
    }

    fn check(&self, rule: &FieldRule) -> Vec<(String, String)> {
        let literals = rule.tools.iter().flat_map(|glob| &glob.patterns).filter(|pattern| pattern.is_literal());
        let names: BTreeSet<_> =
            literals.map(|pattern| String::from_utf8_lossy(&pattern.prefix()).into_owned()).collect();
        let tools: Vec<_> = names.iter().filter_map(|name| self.0.get_key_value(name)).collect();
        if self.named_by(rule).next().is_none() {
            let misspelt =
                names.iter().filter_map(|name| Some((name, near_miss(name, self.0.keys().map(String::as_str))?)));
            return misspelt
                .map(|(name, meant)| (format!("no tool `{name}` is known"), format!("did you mean `{meant}`?")))
                .collect();
        }
        let arguments = rule.conditions.when.iter().flat_map(|when| &when.arguments);
        let arguments: Vec<_> = arguments.filter_map(|name| FieldPath::parse(name).ok()).collect();
        let mut found = Vec::new();
        for (name, Tool { shape, is_defined, .. }) in
            tools.iter().filter(|(_, it)| it.is_defined || !it.shape.fields.is_empty())
        {
            let (paths, has) = (shape.paths(), |shape: &Shape, field: &FieldPath| shape.has(field, field.start()));
            let is_unguarded = !rule.fields.iter().any(|field| has(shape, field));
            for (n, field) in rule.fields.iter().chain(&arguments).enumerate().filter(|(_, field)| !has(shape, field)) {
                // The field may be meant for another of the rule's tools, or be one that no call has needed yet.
                let is_anothers = self.named_by(rule).any(|(_, other)| has(&other.shape, field));
                let is_sure = *is_defined && tools.len() == names.len() && tools.iter().all(|(_, it)| it.is_defined);
                let is_misspelt = near_miss(field.text(), paths.iter().map(String::as_str)).is_some();
                let is_optional =
                    !is_defined && rule.fields.iter().any(|other| other.text() == field.text()) && !is_unguarded;
                let is_sibling = |other: &FieldPath| {
                    paths.contains(&other.text().to_owned()) && near_miss(field.text(), [other.text()]).is_some()
                };
                let is_misspelt = is_misspelt && !(is_optional && rule.fields.iter().any(is_sibling));
                if (is_unguarded && n < rule.fields.len()) || (!is_anothers && (is_sure || is_misspelt)) {
                    let problem =
                        if *is_defined { format!("`{name}` has no") } else { format!("no call of `{name}` has had a") };
                    found.push((
                        format!("{problem} field `{}`", field.text()),
                        suggest(field.text(), paths.iter().take(24).map(String::as_str)),
                    ));
                }
            }
        }
        found
    }
}

impl Policy {
    /// Warns of each rule on a tool or a field that `known` says is not there.
    pub fn check_tools(&self, known: &KnownTools) -> Vec<Diagnostic> {
        let problems = self.field_rules.iter().filter(|_| !known.0.is_empty()).flat_map(|rule| {
            let name = &rule.rule.name;
            known
                .check(rule)
                .into_iter()
                .map(move |(problem, help)| rule.at.problem(format!("rule `{name}`: {problem}")).help(help))
        });
        problems.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The rules on tools whose sink some call in `called` has matched, whatever their other conditions made of it.
    pub fn rules_met_by(&self, called: &KnownTools) -> impl Iterator<Item = &str> {
        self.field_rules.iter().filter(|rule| called.meet(rule)).map(|rule| rule.rule.name.as_str())
    }
}
