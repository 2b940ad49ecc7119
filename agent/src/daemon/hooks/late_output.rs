//! Observes what a host's command prints outside its result, with the labels that the command has gained by then.

use sinkwatch_engine::{Labelling, Observed};

use crate::daemon::Daemon;
use crate::daemon::sender::Sender;
use crate::daemon::sessions::now;
use crate::protocol::conversation::Commands;
use crate::protocol::{Code, Failure};
use crate::store::{SessionKey, call_name};

const MAX_TASKS: usize = 1024;

impl Daemon {
    pub(super) fn observe_late(
        &mut self,
        sender: &Sender,
        session: &SessionKey,
        text: String,
        of: &Commands,
        tool: Option<String>,
    ) -> Result<(), Failure> {
        let calls = match of {
            Commands::Tasks(tasks) if tasks.len() > MAX_TASKS => {
                return Err(Code::Limit.because(format!("a text may be that of at most {MAX_TASKS} tasks")));
            }
            Commands::Tasks(tasks) => {
                let calls = tasks.iter().map(|task| self.store.background_calls(session, task));
                calls.collect::<Result<Vec<_>, _>>()?.concat()
            }
            Commands::UnfinishedSince(time) => self.store.unfinished_hook_calls(session, *time)?,
        };
        let mut labelling = match tool {
            Some(tool) if calls.is_empty() => self.returns(sender, &tool)?,
            None if calls.is_empty() => return Ok(()),
            // It is cut anywhere, so it has no fields.
            _ => Labelling { free_text: true, ..Labelling::default() },
        };
        for &id in &calls {
            match self.call_record(id)? {
                Some(call) => labelling.add(&(&self.returns(sender, &call.tool)?.all() | &call.gained)),
                // Retention has removed it.
                None => labelling.add(&self.returns(sender, "task")?.all()),
            }
            labelling.add(&self.gained_by_stand_ins(id)?);
        }
        if self.sessions.has(&self.store, session, &text, labelling.all())? {
            return Ok(());
        }
        self.add_text(session, Observed { text, labelling, time: now(), call: calls.first().copied().map(call_name) })
    }
}
