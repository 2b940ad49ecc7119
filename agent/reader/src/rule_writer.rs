//! Asks a model to turn a sentence into a rule, for `policy add`. Nothing of its answer is trusted.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sinkwatch_api::reader::Endpoint;
use sinkwatch_engine::english::{INSTRUCTIONS, answer_schema};

use crate::endpoint::{ANTHROPIC_MESSAGES, object_in, post};

const MAX_TOKENS: u32 = 2048;
const TOOL: &str = "answer";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Api {
    Openai,
    Anthropic,
}

/// The model is shown the sentence and the `names` that it may use, and nothing else of the policy or the log.
pub fn ask(endpoint: &Endpoint, api: Api, sentence: &str, names: &[&str]) -> Result<Value> {
    let system = format!("{INSTRUCTIONS}\nThe known tools, fields and agents are: {}", json!(names));
    let user = json!({"role": "user", "content": sentence});
    let answer = match api {
        Api::Openai => {
            let format = json!({"type": "json_schema", "json_schema": {"name": TOOL, "schema": answer_schema()}});
            let messages = [json!({"role": "system", "content": system}), user];
            let body = json!({"messages": messages, "max_completion_tokens": MAX_TOKENS, "response_format": format});
            let reply: Value = post(endpoint, "chat/completions", body)?;
            reply["choices"][0]["message"]["content"].as_str().and_then(object_in)
        }
        Api::Anthropic => {
            let tools = [
                json!({"name": TOOL, "description": "Gives the rule, or a question.", "input_schema": answer_schema()}),
            ];
            let choice = json!({"type": "any"});
            let body = json!({"system": system, "messages": [user], "max_tokens": MAX_TOKENS, "tools": tools, "tool_choice": choice});
            let reply: Value = post(endpoint, ANTHROPIC_MESSAGES, body)?;
            let blocks = || reply["content"].as_array().into_iter().flatten();
            blocks()
                .find_map(|it| it.get("input").cloned())
                .or_else(|| blocks().find_map(|it| object_in(it["text"].as_str()?)))
        }
    };
    answer.context("the model did not answer in the form asked for")
}
