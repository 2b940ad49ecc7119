//! Takes the clauses that a target matched to a verdict, and carries it out.

use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::event::{Event, Fault, Op};
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::matcher;
use sinkwatch_common::repeat::{Flow, repeat};
use sinkwatch_common::state::{Agent, Call, RuleId, Task};
use sinkwatch_common::tables::{Action, Sink, Standing, Tables};
use sinkwatch_common::text::Slot;

use super::actor::{Tokens, gain, survey};
use super::exec::match_arguments;
use super::naming::{alias, name, volume_name};
use super::report::report;
use super::startup::name_with_script;
use crate::atomic;
use crate::maps::{AGENTS, CALLS, TASKS, count, entry};
use crate::workspace::{Workspace, routine};

const ALLOW: u32 = Action::Allow as u32;
const BLOCK: u32 = Action::Block as u32;
const KILL: u32 = Action::Kill as u32;

routine! {
    pub fn begin / verdict_begin (mut work, op: Op, stage: Stage) -> bool, else false; {
        matcher::open(&mut work.case);
        work.case.text(Slot::Target).clear();
        work.case.text(Slot::Source).clear();
        work.record.event = Event { op: op as u32, ..Event::default() };
        (work.stage, work.quiet, work.flow.exempt) = (stage as u32, 0, LabelSet::EMPTY);
        true
    }
}

/// The target cannot be read, so it is taken to be whatever a rule forbids.
#[inline(always)]
pub fn undecidable(tables: &Tables, work: &mut Workspace, sink: Sink) {
    work.record.event.flags |= Event::UNDECIDABLE;
    matcher::match_anything(&mut work.case);
    matcher::conclude(tables, &mut work.case, sink);
}

routine! {
    /// Narrows the suspects to those armed for this agent and its calls. False if the agent is no longer enrolled.
    fn arm / verdict_arm (&tables, mut work) -> bool, else false; {
        let Workspace { actor, case, flow, .. } = work;
        let Some(agent) = entry(AGENTS.get_ptr_mut(actor.task.agent)) else { return false };
        agent.name.write_to(case.text(Slot::Spare));
        matcher::identify_agent(tables, case);

        let sealed = actor.task.is_sealed();
        let holds = |standing: Standing, condition: bool| u32::from(condition) << standing as u32;
        case.standings = holds(Standing::Always, true)
            | holds(Standing::InCall, actor.calls.count != 0)
            | holds(Standing::Sealed, sealed)
            | holds(Standing::Confined, sealed || agent.flags & Agent::LAUNCHED != 0);
        case.tool_unsure = u32::from(actor.task.flags & Task::AMBIGUOUS != 0);

        // Work outside any call takes one round too.
        repeat(actor.calls.count.max(1), move |index| {
            case.provenance = actor.extra;
            case.text(Slot::Spare).clear();
            if index < actor.calls.count && let Some(call) = entry(CALLS.get_ptr_mut(actor.calls.token(index))) {
                case.provenance = case.provenance | call.provenance;
                call.tool.write_to(case.text(Slot::Spare));
            }
            case.provenance.labels = case.provenance.labels.without(flow.exempt);
            matcher::arm(tables, case);
            Flow::Continue
        });
        true
    }
}

routine! {
    /// False if the program has no name.
    fn match_program / verdict_program (&tables, mut work) -> bool, else false; {
        work.walk.place.set(work.actor.task.program.into());
        let named = name(work, Slot::Spare);
        matcher::match_program(tables, &mut work.case);
        if volume_name(work, Slot::Spare) || !alias(work, Slot::Spare, true) || !work.case.text(Slot::Spare).is_empty() {
            matcher::match_program(tables, &mut work.case);
        }
        if work.actor.task.flags & Task::PRELOADED != 0 {
            matcher::distrust_program(tables, &mut work.case);
        } else if named && name_with_script(work) {
            matcher::match_script(tables, &mut work.case);
        }
        named
    }
}

/// Fills in the case's ruling, from its suspects. False if the agent is no longer enrolled.
#[inline(always)]
fn rule(tables: &Tables, work: &mut Workspace) -> bool {
    if !arm(tables, work) {
        return false;
    }
    if matcher::needs_program(tables, &work.case) {
        match_program(tables, work);
    }
    matcher::settle(tables, &mut work.case);
    let is_exec = work.record.event.op == Op::Exec as u32;
    if is_exec && matcher::needs_arguments(tables, &work.case) && !match_arguments(tables, work) {
        work.record.event.flags |= Event::UNDECIDABLE;
    }
    matcher::rule(tables, &mut work.case);
    true
}

/// Puts the kill switch above the rules.
#[inline(always)]
fn apply_latches(work: &mut Workspace) {
    let Workspace { actor, case, record, stage, .. } = work;
    let (rule, action) = if actor.task.flags & Task::UNTRACKED != 0 {
        (RuleId::UNTRACKED, KILL)
    } else if actor.task.flags & Task::DOOMED != 0 || (actor.is_swept() && actor.latches & Call::KILLED != 0) {
        (RuleId::KILL_SWITCH, KILL)
    } else if actor.is_swept() || actor.latches == 0 {
        // A frozen call's processes are stopped by a cgroup. A refusal would still be a failure after `resume`.
        return;
    } else if record.event.op == Op::Read as u32 || *stage == Stage::After as u32 {
        // The agent needs to read its own code to handle the failure.
        return;
    } else {
        (RuleId::KILL_SWITCH, BLOCK)
    };
    if action > case.ruling.action {
        (case.ruling.rule, case.ruling.action) = (rule, action);
    }
}

/// Latches the calls at once. The daemon then sweeps their other processes.
#[inline(always)]
fn kill(work: &mut Workspace) -> Outcome {
    let rule = work.case.ruling.rule;
    if rule != RuleId::KILL_SWITCH {
        work.actor.each_call(move |call| {
            call.killed_by = rule;
            atomic::or(&mut call.flags, Call::KILLED);
        });
    }
    if !work.actor.is_expendable() {
        return Outcome::Refuse;
    }
    if let Some(task) = entry(TASKS.get_ptr_mut(work.actor.tid)) {
        atomic::or(&mut task.flags, Task::DOOMED);
    }
    work.record.event.flags |= Event::DOOMED;
    Outcome::Kill
}

routine! {
    pub fn decide / verdict_decide (&tables, mut work) -> Outcome, else Outcome::Refuse; {
        survey(work);
        if work.actor.is_starting() && work.record.event.op != Op::Exec as u32 {
            return Outcome::Proceed;
        }
        if !work.case.suspects.is_empty() && !rule(tables, work) {
            return Outcome::Proceed;
        }
        let (event, ruling) = (&mut work.record.event, &mut work.case.ruling);
        if work.stage == Stage::Trial as u32 {
            let is_latched = work.actor.latches != 0 || work.actor.task.flags & (Task::DOOMED | Task::UNTRACKED) != 0;
            return if ruling.action >= BLOCK || is_latched { Outcome::Refuse } else { Outcome::Proceed };
        }
        if event.flags & Event::UNDECIDABLE != 0 {
            count(Fault::Undecidable);
            // A rule that only might apply is reason to refuse, not to kill.
            ruling.action = ruling.action.min(BLOCK);
        }
        if work.stage == Stage::After as u32 && ruling.action >= BLOCK {
            event.flags |= Event::AFTERWARDS;
            ruling.action = KILL;
        }
        apply_latches(work);

        let outcome = match work.case.ruling.action {
            KILL => kill(work),
            BLOCK => Outcome::Refuse,
            _ if work.stage == Stage::Before as u32 => return Outcome::Proceed,
            _ => Outcome::Proceed,
        };
        let ruling = &work.case.ruling;
        // An address labels a call when something arrives from it: see `network::receive`.
        let touched = outcome == Outcome::Proceed || work.stage == Stage::After as u32;
        // A rename takes labels for the file, and not for the call.
        let note = &work.labelling.note;
        let gives = if note.written.exists() { ruling.gives } else { ruling.gives | note.taken.labels };
        if touched && !gives.is_empty() && work.record.event.flags & Event::INET == 0 {
            gain(&mut work.actor, gives);
        }
        if touched && !ruling.gives_process.is_empty() && let Some(task) = entry(TASKS.get_ptr_mut(work.actor.tid)) {
            atomic::or(&mut task.extra.labels.0, ruling.gives_process.0);
        }
        if work.quiet == 0 || ruling.noteworthy != 0 || ruling.action != ALLOW || work.labelling.has_note() {
            report(work);
        }
        outcome
    }
}

/// Refuses an operation that `decide` has just let through, for a reason that no rule has.
#[inline(always)]
pub fn overrule(work: &mut Workspace, rule: RuleId, monitored: bool) -> Outcome {
    let (event, ruling) = (&mut work.record.event, &mut work.case.ruling);
    event.flags = Event::UNDECIDABLE;
    let outcome = if monitored {
        (ruling.monitored_rule, ruling.monitored_action) = (rule, BLOCK);
        Outcome::Proceed
    } else if work.stage == Stage::After as u32 {
        event.flags |= Event::AFTERWARDS;
        (ruling.rule, ruling.action) = (rule, KILL);
        kill(work)
    } else {
        (ruling.rule, ruling.action) = (rule, BLOCK);
        Outcome::Refuse
    };
    report(work);
    outcome
}
