//! One event as a line of text.

use std::fmt::Write;

use anyhow::Result;
use sinkwatch_api::record::Record;
use sinkwatch_api::terminal::joined;

/// `explain` shows a call's arguments whole.
const MAX_COMMAND_BYTES: usize = 400;

pub(crate) fn line(record: &Record) -> Result<String> {
    let Record { time, verdict, op, target, details, .. } = record;
    let op = if details.reply { "reply" } else { op };
    let mut line = format!("{time:.3} {:<5} {op:<8} ", verdict.as_str());
    if let Some(from) = &details.from {
        write!(line, "{from} -> ")?;
    }
    line.push_str(target);
    if let Some([_, arguments @ ..]) = details.args.as_deref().filter(|arguments| arguments.len() > 1) {
        write!(line, " {arguments:?}")?;
    }
    if let Some(command) = details.arguments.as_ref().and_then(|it| it.get("command")?.as_str()) {
        let shown = &command[..command.floor_char_boundary(MAX_COMMAND_BYTES)];
        write!(line, " {shown:?}{}", if shown.len() < command.len() { "…" } else { "" })?;
    }
    let facts = [
        ("host", details.hostname.clone().filter(|name| name != target)),
        ("agent", record.agent.clone()),
        ("container", details.container.as_ref().map(|it| it.title())),
        ("session", record.session.clone()),
        ("call", record.call.clone()),
        ("tool", record.tool.clone()),
        ("labels", (!record.labels.is_empty()).then(|| joined(&record.labels))),
        ("rule", record.rule.clone()),
        ("finding", details.finding.map(|id| id.to_string())),
        ("severity", details.severity.map(|severity| severity.as_str().to_owned())),
        ("declared_in", details.declared_in.clone()),
        ("operator", details.operator.clone()),
        ("approvers", (!details.approvers.is_empty()).then(|| joined(&details.approvers))),
        ("would", details.would.map(|would| would.as_str().to_owned())),
        ("count", (record.count != 1).then(|| record.count.to_string())),
        ("inferred", record.inferred.then(|| "yes".to_owned())),
        ("event", record.id.filter(|_| record.rule.is_some()).map(|id| id.to_string())),
    ];
    for (key, value) in facts {
        match value {
            // Or a name could pose as further fields.
            Some(value) if value.contains([' ', '=', '"']) => write!(line, " {key}={value:?}")?,
            Some(value) => write!(line, " {key}={value}")?,
            None => {}
        }
    }
    Ok(line)
}
