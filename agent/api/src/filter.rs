//! Which events a reader wants.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sinkwatch_engine::Verdict;

use crate::record::Kind;

#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Only events from this time on: an age such as 15m or 2d, or a date or time in RFC 3339, by default in UTC
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub since: Option<Timestamp>,
    /// Only events before this time
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub until: Option<Timestamp>,
    /// Only this agent's events
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Only this session's events
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// Only this call's events
    #[arg(long, value_name = "ID")]
    pub call: Option<String>,
    /// Only the events of this tool's calls
    #[arg(long, value_name = "NAME")]
    pub tool: Option<String>,
    /// Only events of this kind
    #[arg(long)]
    pub kind: Option<Kind>,
    /// Only events with one of these verdicts
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = verdict())]
    pub verdict: Vec<Verdict>,
    /// Only events that broke this rule, enforced or monitored
    #[arg(long, value_name = "NAME")]
    pub rule: Option<String>,
}

fn time(text: &str) -> Result<Timestamp, &'static str> {
    let ago = sinkwatch_engine::duration(text).map(|age| Timestamp::now().checked_sub(age).unwrap_or(Timestamp::MIN));
    let time = ago.or_else(|| sinkwatch_engine::instant(text));
    time.ok_or("write an age like `15m` or `2d`, or a time like `2026-03-01` or `2026-03-01T09:30:00+01:00`")
}

fn verdict() -> impl TypedValueParser<Value = Verdict> {
    const ALL: [Verdict; 6] =
        [Verdict::Allow, Verdict::Alert, Verdict::Strip, Verdict::Approve, Verdict::Block, Verdict::Kill];
    PossibleValuesParser::new(ALL.map(Verdict::as_str))
        .try_map(|name| ALL.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(&name)).ok_or("no such verdict"))
}
