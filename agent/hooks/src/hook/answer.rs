//! Turns what the daemon says into an [`Answer`].

use serde_json::{Map, Value};
use sinkwatch_api::protocol::stripped::remove;
use sinkwatch_api::protocol::{Decision, Report};
use sinkwatch_api::terminal::printable;
use sinkwatch_engine::{PathStep, Verdict};

use super::dialect::{Answer, Stage};

const MAX_DENIALS: usize = 8;
const MAX_TARGET_CHARS: usize = 200;
const CREDENTIALS: &str =
    "sinkwatch withheld this result: it shows a token of the user's, which is for its client alone.";

impl Answer {
    /// A prompt that is not recorded only vouches for less. A result that is not recorded would lose its labels.
    pub fn failure(stage: Stage, error: &anyhow::Error) -> Self {
        let error = printable(&format!("{error:#}"));
        match stage {
            Stage::Prompt => Self::Warn(format!("sinkwatch could not record this prompt: {error}")),
            Stage::Before => Self::Deny(format!("sinkwatch could not judge this call, and so refused it: {error}")),
            Stage::After => Self::Withhold {
                reason: format!("The tool ran, but sinkwatch could not record its result. Do not use it: {error}"),
                blank: None,
            },
            Stage::Start | Stage::End => Self::NoObjection,
        }
    }

    pub fn to_call(decision: &Decision, input: &Map<String, Value>, can_ask: bool) -> Self {
        let cause = cause(decision.rule.as_deref(), decision.reason.as_deref());
        let stripped = (!decision.stripped.is_empty()).then(|| without(input, &decision.stripped));
        let asks = decision.verdict == Verdict::Approve;
        match stripped {
            _ if !decision.proceed => Self::Deny(format!("sinkwatch refused this call{cause}")),
            None if !asks => Self::NoObjection,
            None if can_ask => Self::Ask { reason: format!("sinkwatch asks first{cause}"), input: None },
            Some(input) if can_ask => {
                Self::Ask { reason: format!("sinkwatch removed a part of this call{cause}"), input: Some(input) }
            }
            _ => {
                let parts = serde_json::to_string(&decision.stripped).unwrap_or_default();
                Self::Deny(format!("sinkwatch refused this call{cause} Try it without {}.", printable(&parts)))
            }
        }
    }

    /// `is_quoted` says whether the result shows a part of the file of that name.
    pub fn to_result(report: &Report, blank: Option<Value>, is_quoted: impl Fn(&str) -> bool) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for denial in report.denials.iter().chain(&report.inferred_denials) {
            let target = printable(&denial.target.chars().take(MAX_TARGET_CHARS).collect::<String>());
            let cause = cause(denial.rule.as_deref(), denial.reason.as_deref());
            let line = format!("sinkwatch refused to {} {target:?}{cause}", denial.kind.as_str());
            if lines.len() < MAX_DENIALS && !lines.contains(&line) {
                lines.push(line);
            }
        }
        let killed = report.killed.as_ref().map(|killed| cause(Some(&killed.rule), Some(&killed.reason)));
        lines.extend(killed.map(|cause| format!("sinkwatch killed this call{cause}")));
        lines.extend(report.shows_credentials.then(|| CREDENTIALS.to_owned()));
        match lines.join("\n") {
            text if text.is_empty() => Self::NoObjection,
            text if report.shows_credentials || report.denials.iter().any(|denial| is_quoted(&denial.target)) => {
                Self::Withhold { reason: text, blank }
            }
            text => Self::Explain(text),
        }
    }
}

fn cause(rule: Option<&str>, reason: Option<&str>) -> String {
    let rule = rule.map(|rule| format!(" ({rule})")).unwrap_or_default();
    printable(&format!("{rule}: {}", reason.unwrap_or("The policy gives no reason.")))
}

fn without(input: &Map<String, Value>, stripped: &[Vec<PathStep>]) -> Value {
    let mut input = Value::Object(input.clone());
    stripped.iter().for_each(|path| drop(remove(&mut input, path)));
    input
}
