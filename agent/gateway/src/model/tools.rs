//! The tools that a request offers.

use std::collections::HashMap;

use serde_json::{Value, json};
use sinkwatch_engine::Label;
use sinkwatch_engine::conversation::member;

pub struct Tool {
    pub description: Option<String>,
    pub schema: Value,
}

#[derive(Default)]
pub struct Toolbox {
    pub tools: HashMap<String, Tool>,
    /// It has any, perhaps only the provider's own.
    pub has_any: bool,
    pub has_shell: bool,
    /// The sources that Gemini may read for its model, of which it tells only once the calls are out.
    pub unseen: Vec<Label>,
}

impl Toolbox {
    pub fn of(definitions: &Value) -> Self {
        let mut toolbox = Self::default();
        toolbox.add(definitions, "");
        toolbox
    }

    fn add(&mut self, definition: &Value, namespace: &str) {
        if let Some(list) = definition.as_array() {
            return list.iter().for_each(|definition| self.add(definition, namespace));
        }
        self.has_any |= definition.is_object();
        let has = |keys| !member(definition, keys).is_null();
        self.unseen.extend(
            has("googleSearch google_search googleSearchRetrieval urlContext url_context googleMaps")
                .then(|| Label::stored("web")),
        );
        self.unseen.extend(has("fileSearch file_search retrieval").then(Label::retrieval));
        let kind = definition["type"].as_str().unwrap_or_default();
        self.has_shell |= kind.starts_with("bash_") || kind.ends_with("shell");

        let (name, inner) = (
            definition["name"].as_str(),
            member(definition, "function custom functionDeclarations function_declarations tools"),
        );
        if !inner.is_null() {
            self.add(inner, &name.filter(|_| kind == "namespace").map(|name| format!("{name}.")).unwrap_or_default());
        } else if let Some(name) = name {
            let schema =
                member(definition, "parameters input_schema parametersJsonSchema parameters_json_schema").clone();
            self.has_shell |= !member(&schema["properties"], "command cmd commands").is_null();
            let description = definition["description"].as_str().map(String::from);
            self.tools.insert(format!("{namespace}{name}"), Tool { description, schema });
        }
    }

    /// As MCP lists them.
    pub fn definitions(&self) -> Vec<Value> {
        let define = |(name, tool): (&String, &Tool)| json!({"name": name, "description": tool.description, "inputSchema": tool.schema});
        self.tools.iter().map(define).collect()
    }
}
