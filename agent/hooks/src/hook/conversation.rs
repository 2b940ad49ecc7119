//! Tells the daemon, before each event, what the model has seen that no event carries: the conversation that this one
//! continues, and the output of commands that run in the background.

use std::io::{Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::conversation::{Commands, ConversationRequest, ConversationStep as Step, Progress};

use super::dialect::{Dialect, Stage};
use super::payload::Payload;
use super::text::{flatten, pieces};
use super::transcript::{self, EarlyOutput, Origin};
use super::{claude_code, codex};

/// Claude Code writes its transcript a moment late, and a fork's only after the first prompt.
const WRITE_DELAY: Duration = Duration::from_secs(2);
const POLL_EVERY: Duration = Duration::from_millis(20);
const NOTIFICATION: &str = "<task-notification";
const UNSEEN_PAST: &str = "sinkwatch has not seen all of this conversation, so it takes it to have read every kind of \
                           source, and may refuse much. Start a new conversation to be rid of that.";

struct Conversation<'a> {
    client: &'a mut Client,
    dialect: &'a Dialect,
    payload: &'a Payload,
}

/// Returns a warning for the user, if there is one.
pub fn catch_up(client: &mut Client, dialect: &Dialect, stage: Stage, payload: &Payload) -> Result<Option<String>> {
    let mut conversation = Conversation { client, dialect, payload };
    let progress = match stage {
        Stage::Start => conversation.start()?,
        Stage::Prompt | Stage::Before | Stage::After => conversation.before_event(stage)?,
        Stage::End => return Ok(None),
    };
    Ok(progress.unseen_past.then(|| UNSEEN_PAST.into()))
}

/// What follows each `mark` in `text`, for as long as it can be a task's name.
fn names_after<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = String> {
    let names = text.split(mark).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next());
    names.filter(|name| (1..=64).contains(&name.len())).take(64).map(String::from)
}

impl Conversation<'_> {
    fn send(&mut self, step: Step) -> Result<Progress> {
        Ok(self
            .client
            .ask(&Request::Conversation(ConversationRequest { session: self.payload.session_id.clone(), step }))?)
    }

    fn start(&mut self) -> Result<Progress> {
        match self.payload.source.as_str() {
            Some("startup" | "clear") => self.send(Step::Origin { parent: None, had_turns: false }),
            // `resume`, `fork`, `compact`, or what a later version adds.
            _ => self.send(Step::Continued {}),
        }
    }

    fn before_event(&mut self, stage: Stage) -> Result<Progress> {
        let is_codex = self.dialect.name == codex::DIALECT.name;
        let mut progress = Progress::default();
        if is_codex || stage != Stage::After {
            progress = self.send(Step::Status { transcript: self.path().into() })?;
            let offset = progress.offset;
            if !progress.settled && stage != Stage::After {
                progress = self.settle_origin(stage)?;
            }
            if is_codex {
                self.search_transcript(offset)?;
            }
        }
        match stage {
            Stage::Prompt => self.observe_notifications()?,
            Stage::After => self.follow_background()?,
            _ => {}
        }
        Ok(progress)
    }

    fn path(&self) -> &str {
        self.payload.transcript_path.as_deref().unwrap_or_default()
    }

    fn read_origin(&self) -> Result<Origin> {
        let read = |file| transcript::origin(file, &self.payload.session_id, &self.payload.key());
        Ok(transcript::open(self.payload.transcript()).map(read).transpose()?.unwrap_or_default())
    }

    /// It is settled by the first call at the latest, so that no command of the session can have changed the transcript.
    fn settle_origin(&mut self, stage: Stage) -> Result<Progress> {
        let mut origin = self.read_origin()?;
        if stage == Stage::Prompt && origin.parent.is_none() && !origin.had_turns {
            return Ok(Progress::default());
        }
        let path = Path::new(self.path());
        let may_come = path.is_absolute() && (path.is_file() || !path.exists());
        let deadline = Instant::now() + WRITE_DELAY;
        if stage == Stage::Before && self.dialect.name == claude_code::DIALECT.name && may_come {
            while !origin.has_call && Instant::now() < deadline {
                std::thread::sleep(POLL_EVERY);
                origin = self.read_origin()?;
            }
        }
        // At a call, the turn that made it is there too.
        self.send(Step::Origin { parent: origin.parent, had_turns: origin.had_turns && stage == Stage::Prompt })
    }

    fn observe(&mut self, text: &str, of: &Commands, tool: Option<&str>) -> Result<()> {
        for piece in pieces(text).into_iter().filter(|piece| !piece.is_empty()) {
            self.send(Step::Output { text: piece.into(), of: of.clone(), tool: tool.map(Into::into) })?;
        }
        Ok(())
    }

    /// Codex runs a hook only on the last part of a command's output, and none if the command is left running.
    fn search_transcript(&mut self, offset: u64) -> Result<()> {
        let Some(mut file) = transcript::open(self.payload.transcript()) else { return Ok(()) };
        // A shorter one has been written anew.
        let offset = if file.get_ref().metadata()?.len() < offset { 0 } else { offset };
        file.seek(SeekFrom::Start(offset))?;
        let (outputs, searched) = transcript::early_outputs(file)?;
        for EarlyOutput { call, text, of } in outputs {
            let task = if let Commands::Tasks(tasks) = &of { tasks.first().cloned() } else { None };
            let tool = task.is_some().then_some("Bash");
            task.map(|task| self.send(Step::Background { key: call, task })).transpose()?;
            self.observe(&text, &of, tool)?;
        }
        if searched > 0 {
            self.send(Step::Searched { transcript: self.path().into(), offset: offset + searched })?;
        }
        Ok(())
    }

    /// Claude Code sends what a monitor prints, and how a task ended, as a prompt.
    fn observe_notifications(&mut self) -> Result<()> {
        let prompt = &self.payload.prompt;
        let Some(text) = prompt.find(NOTIFICATION).map(|start| &prompt[start..]) else { return Ok(()) };
        self.observe(text, &Commands::Tasks(names_after(text, "<task-id>").collect()), Some("TaskOutput"))
    }

    /// Notes a command that goes on after its result, and gives its labels to a result that shows its output.
    fn follow_background(&mut self) -> Result<()> {
        let payload = self.payload;
        let (input, response) = (&payload.tool_input, &payload.tool_response);
        if (self.dialect.intent)(payload).command.is_some() {
            let named = ["backgroundTaskId", "taskId"].map(|member| response[member].as_str().map(String::from));
            let said = names_after(response["llmContent"].as_str().unwrap_or_default(), "PID: ");
            for task in named.into_iter().flatten().chain(said) {
                self.send(Step::Background { key: payload.key(), task })?;
            }
        }
        // By the task's name, by its process, or by the file that Claude Code keeps its output in.
        let named = ["task_id", "bash_id", "pid"].map(|member| flatten(&input[member]));
        let words = flatten(input);
        let tasks: Vec<_> =
            named.into_iter().filter(|name| !name.is_empty()).chain(names_after(&words, "/tasks/")).collect();
        if tasks.is_empty() {
            return Ok(());
        }
        self.observe(&(self.dialect.shown)(payload).text, &Commands::Tasks(tasks), None)
    }
}
