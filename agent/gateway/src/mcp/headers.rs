//! The headers in which the stateless generation of MCP repeats parts of a request. They are made from what was judged.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hyper::header::{HeaderMap, HeaderName, HeaderValue};
use serde_json::Value;
use sinkwatch_engine::conversation::member;
use sinkwatch_mcp::Catalog;
use sinkwatch_mcp::wire::Message;

pub const VERSION: &str = "mcp-protocol-version";
pub const SESSION: &str = "mcp-session-id";
const PARAMETER: &str = "mcp-param-";

fn set(headers: &mut HeaderMap, name: &str, value: &Value) {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return,
    };
    let is_plain =
        text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text && !text.starts_with("=?base64?");
    let text = if is_plain { text } else { format!("=?base64?{}?=", STANDARD.encode(text)) };
    if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(text)) {
        headers.insert(name, value);
    }
}

fn set_parameters(headers: &mut HeaderMap, schema: &Value, arguments: &Value) {
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        if let Some(name) = property["x-mcp-header"].as_str() {
            set(headers, &format!("{PARAMETER}{name}"), &arguments[key]);
        }
        set_parameters(headers, property, &arguments[key]);
    }
}

pub fn mirror(headers: &mut HeaderMap, request: &Message, catalog: &Catalog) {
    let (params, method) = (request.params(), &request.body()["method"]);
    let version = &params["_meta"]["io.modelcontextprotocol/protocolVersion"];
    if version.is_null() && !headers.contains_key("mcp-method") {
        return;
    }
    set(headers, VERSION, version);
    set(headers, "mcp-method", method);
    set(headers, "mcp-name", member(params, "name uri taskId"));
    if let Some(schema) =
        params["name"].as_str().filter(|_| method == "tools/call").and_then(|tool| catalog.schema(tool))
    {
        let given = Vec::from_iter(headers.keys().filter(|name| name.as_str().starts_with(PARAMETER)).cloned());
        given.iter().for_each(|name| drop(headers.remove(name)));
        set_parameters(headers, &schema, &params["arguments"]);
    }
}
