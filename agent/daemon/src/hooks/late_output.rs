//! Observes what a host's command prints outside its result, with the labels that the command has gained by then.

use anyhow::{Result, bail};
use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::conversation::Commands;
use sinkwatch_api::record::{SessionKey, call_name};
use sinkwatch_engine::{Labelling, Observed};
use sinkwatch_gate::sender::Sender;

use super::ambiguous_calls::gained_by_ambiguous_calls;
use crate::state::State;

const MAX_TASKS: usize = 1024;

pub fn observe_late(
    state: &mut State,
    sender: &Sender,
    session: &SessionKey,
    text: String,
    of: &Commands,
    tool: Option<String>,
) -> Result<()> {
    let calls = match of {
        Commands::Tasks(tasks) if tasks.len() > MAX_TASKS => {
            bail!(Code::Limit.because(format!("a text may be that of at most {MAX_TASKS} tasks")));
        }
        Commands::Tasks(tasks) => {
            let calls = tasks.iter().map(|task| state.cx.store.background_calls(session, task));
            calls.collect::<Result<Vec<_>, _>>()?.concat()
        }
        Commands::UnfinishedSince(time) => state.cx.store.unfinished_hook_calls(session, *time)?,
    };
    let mut labelling = match tool {
        Some(tool) if calls.is_empty() => sender.returns(&state.cx.rules.policy, &tool)?,
        None if calls.is_empty() => return Ok(()),
        // It is cut anywhere, so it has no fields.
        _ => Labelling { free_text: true, ..Labelling::default() },
    };
    for &id in &calls {
        match state.calls.record_of(&state.cx, id)? {
            Some(call) => labelling.add(&(&sender.returns(&state.cx.rules.policy, &call.tool)?.all() | &call.gained)),
            // Retention has removed it.
            None => labelling.add(&sender.returns(&state.cx.rules.policy, "task")?.all()),
        }
        labelling.add(&gained_by_ambiguous_calls(state, id)?);
    }
    if state.gate.sessions.has(session, &text, labelling.all())? {
        return Ok(());
    }
    state.add_text(session, Observed { text, labelling, time: now(), call: calls.first().copied().map(call_name) })
}
