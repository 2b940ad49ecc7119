//! Judges a kernel event again.
//!
//! An event does not record all that the kernel knew. So it is judged in each way that it may have happened, and those
//! in which the policy of its time gives another verdict than the logged one are ruled out. The rest must agree.

use std::path::Path;

use sinkwatch_common::Wire;
use sinkwatch_common::event::Op;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::matcher::Move;
use sinkwatch_common::tables::{Action, Sink};

use super::calls::{Course, Standing};
use super::{Backtest, Fitted, Gap, Policies, Retried, Session, is_switch};
use crate::destinations::rights_in;
use crate::evaluate::{Actor, Operation, evaluate, rules_met_by};
use crate::label::Labels;
use crate::logged::{LoggedAct, Outcome};
use crate::mask;
use crate::policy::Target;
use crate::verdict::Verdict;

const MAX_MADE: usize = 1 << 16;

/// One way in which an event may have happened.
#[derive(Clone, Copy)]
struct Guess {
    sealed: bool,
    launched: bool,
    what: Move,
}

impl Fitted {
    /// The outcome, and the labels that the target gives.
    fn judge(
        &self,
        act: &LoggedAct,
        guess: Guess,
        call: Option<&Standing>,
        labels: &Labels,
    ) -> Option<(Outcome, Labels)> {
        self.with_operation(act, guess.what, |operation| self.judge_operation(act, operation, guess, call, labels))
    }

    /// The rules whose sink the act matches.
    pub fn rules_met_by(&self, act: &LoggedAct) -> Vec<&str> {
        let met =
            self.with_operation(act, Move::File, |it| rules_met_by(&self.compiled.tables, it)).unwrap_or_default();
        self.compiled.rules.iter().filter(|rule| met.contains(&rule.id)).map(|rule| rule.name.as_str()).collect()
    }

    fn with_operation<T>(&self, act: &LoggedAct, what: Move, judge: impl FnOnce(&Operation) -> T) -> Option<T> {
        let path = Path::new(act.target);
        let args: Vec<_> = act.args.iter().skip(1).map(String::as_str).collect();
        // As the kernel does, a symlink is compared with a name beside it that no rule spells out.
        let beside = path.with_file_name("\x01");
        let operation = match (act.op, act.op.sink(), act.target.strip_prefix("unix:")) {
            (Op::Rename, ..) => Operation::Rename { what, from: Path::new(act.from?), to: path },
            (Op::Link, ..) => Operation::Link { what, from: Path::new(act.from?), to: path },
            (Op::Symlink, ..) => Operation::Link { what: Move::Symlink, from: &beside, to: path },
            (Op::Lookup, ..) => Operation::Lookup { resolver: act.resolver?, name: act.target },
            (_, Sink::Read, _) => Operation::Read(path),
            (_, Sink::Write, _) => Operation::Write(path),
            (_, Sink::Exec, _) => Operation::Exec { program: path, args: &args },
            (_, Sink::Connect, Some(socket)) => Operation::Unix(Path::new(socket)),
            (_, Sink::Connect, None) => match act.target.parse().ok()? {
                to if act.reply => Operation::Reply(to),
                to if self.policy.takes_for_resolver(to) => Operation::Resolver { to, datagram: act.datagram },
                to => Operation::Connect { to, names: act.hostname.as_slice() },
            },
            (_, sink, _) => Operation::Untargeted(sink),
        };
        Some(judge(&operation))
    }

    fn judge_operation(
        &self,
        act: &LoggedAct,
        operation: &Operation,
        guess: Guess,
        call: Option<&Standing>,
        labels: &Labels,
    ) -> (Outcome, Labels) {
        let after = call.map(|call| self.bits.set_of(&call.after)).unwrap_or_default();
        let actor = Actor {
            agent: act.agent,
            tool: call.map(|call| call.name.as_str()),
            // The event of an exec may name the new program, and rules ask about the old one.
            program: act.program.filter(|_| act.op != Op::Exec).map(Path::new),
            script: None,
            rights: act.rights.unwrap_or_else(|| {
                let rights = rights_in(call.map_or(&[], |call| &call.grants), operation);
                if guess.sealed { rights } else { rights.for_own_code() }
            }),
            provenance: Provenance { labels: self.bits.set_of(labels), after },
            sealed: guess.sealed,
            launched: guess.launched,
        };
        let ruling = evaluate(&self.compiled.tables, &actor, operation);
        let named = |id, action| {
            let rule = self.compiled.rules.iter().find(|rule| rule.id == id)?;
            Some((Verdict::from(Action::from_wire(action)?), rule.name.as_str()))
        };
        let outcome =
            Outcome::new(named(ruling.rule, ruling.action), named(ruling.monitored_rule, ruling.monitored_action));
        (outcome, self.bits.labels_of(ruling.gives))
    }

    /// Whether the outcome of an exec rests on the program that made it, or any outcome on the script that a program
    /// was started on. [`Self::judge`] takes both to be the worst.
    fn guesses_program(&self, act: &LoggedAct, outcome: &Outcome) -> bool {
        let mut clauses = self.policy.clauses.iter().filter(|it| Some(&it.rule.name) == outcome.rule.as_ref());
        clauses.any(|it| {
            it.unless.programs.iter().any(|program| matches!(program, Target::Script(..)))
                || (act.op == Op::Exec && !(it.only.programs.is_empty() && it.unless.programs.is_empty()))
        })
    }

    fn tests_arguments(&self) -> bool {
        self.policy.clauses.iter().any(|clause| !clause.args.is_empty())
    }
}

impl Standing {
    fn gain(&mut self, act: &LoggedAct, gives: Labels) {
        let is_network = act.op.sink() == Sink::Connect && !act.target.starts_with("unix:");
        if is_network { &mut self.reached } else { &mut self.read }.extend(gives);
    }

    /// What came from a peer may go back there.
    fn exempt(&self, act: &LoggedAct, gives: &Labels) -> Labels {
        if act.op == Op::Send { &(gives - &self.labels) - &self.read } else { Labels::new() }
    }
}

/// The labels that each policy judges by. Notes what the act gives the call.
fn follow(Policies { then, candidate }: Policies, call: &mut Course, act: &LoggedAct) -> Option<(Labels, Labels)> {
    let guess = Guess { sealed: true, launched: true, what: Move::File };
    let (_, gave) = then.judge(act, guess, Some(&call.then), &act.labels)?;
    let (_, gives) = candidate.judge(act, guess, Some(&call.candidate), &act.labels)?;
    // An event shows what its own file gave, which the call did not have when it was judged.
    let own = gave
        .iter()
        .filter(|_| act.op.sink() != Sink::Connect)
        .chain(act.inherited.filter(|_| act.op == Op::Read).into_iter().flatten());
    let had = &act.labels - &own.filter(|label| !call.shown.contains(label)).cloned().collect();
    let has = &call.candidate.labels | &call.regained(&(&had - &call.then.labels));
    let judged = (&had - &call.then.exempt(act, &gave), &has - &call.candidate.exempt(act, &gives));
    call.shown.extend(act.labels.iter().cloned());
    if act.outcome.verdict < Verdict::Block || act.outcome.monitored || act.afterwards {
        call.then.gain(act, gave);
        call.candidate.gain(act, gives);
    }
    Some(judged)
}

impl Backtest {
    /// `session` is that of the act's call.
    pub fn act(&mut self, policies: Policies, session: Option<&mut Session>, act: &LoggedAct) -> Retried {
        let guesses = self.guesses(act);
        let call = act.call.map(|id| session.and_then(|session| session.calls.get_mut(id)).ok_or(Gap::Removed));
        call.transpose().and_then(|call| retry(policies, call, act, &guesses)).unwrap_or_else(Retried::Unknown)
    }

    fn guesses(&mut self, act: &LoggedAct) -> Vec<Guess> {
        let moved = act.from.and_then(|from| self.made.get(from)).copied();
        let made = match act.op {
            Op::Create | Op::Truncate | Op::Open => Some(Move::File),
            Op::Mkdir => Some(Move::Folder),
            Op::Symlink => Some(Move::Symlink),
            _ => moved,
        };
        if self.made.len() >= MAX_MADE {
            self.made.clear();
        }
        match made {
            Some(what) => drop(self.made.insert(act.target.to_owned(), what)),
            None if matches!(act.op, Op::Delete | Op::Rename) => drop(self.made.remove(act.target)),
            None => {}
        }
        let kinds = if act.from.is_some() && moved.is_none() { Move::ALL } else { &[moved.unwrap_or(Move::File)] };
        let standings = [(false, false), (false, true), (true, true)].into_iter();
        let standings = standings.filter(|(sealed, _)| !sealed || act.call.is_some());
        standings
            .flat_map(|(sealed, launched)| kinds.iter().map(move |&what| Guess { sealed, launched, what }))
            .collect()
    }
}

fn retry(
    policies: Policies,
    mut call: Option<&mut Course>,
    act: &LoggedAct,
    guesses: &[Guess],
) -> Result<Retried, Gap> {
    let (had, has) = match &mut call {
        Some(call) => follow(policies, call, act).ok_or(Gap::Unclear)?,
        None => (act.labels.clone(), act.labels.clone()),
    };
    let call = call.as_deref();
    let is_masked = act.args.iter().any(|argument| argument.contains(mask::MARK));
    let gaps = [
        is_switch(&act.outcome).then_some(Gap::Switch),
        (act.inferred && call.is_none()).then_some(Gap::Inferred),
        (act.undecidable || (act.target.is_empty() && act.op.sink() <= Sink::Connect)).then_some(Gap::Unclear),
        call.and_then(|call| call.gap),
        (act.truncated && policies.candidate.tests_arguments()).then_some(Gap::Truncated),
        (is_masked && policies.candidate.tests_arguments()).then_some(Gap::Masked),
    ];
    if let Some(gap) = gaps.into_iter().flatten().next() {
        return Err(gap);
    }
    let mut agreed = None::<(Outcome, Outcome)>;
    for &guess in guesses {
        let (from, _) = policies.then.judge(act, guess, call.map(|it| &it.then), &had).ok_or(Gap::Unclear)?;
        let from = if policies.then.guesses_program(act, &from) { act.outcome.clone() } else { from };
        // What was too late to refuse is logged as a kill.
        let was_late = act.afterwards && from.verdict >= Verdict::Block && !from.monitored;
        if from.is_like(&act.outcome) || was_late {
            let (to, _) =
                policies.candidate.judge(act, guess, call.map(|it| &it.candidate), &has).ok_or(Gap::Unclear)?;
            if policies.candidate.guesses_program(act, &to) || !agreed.get_or_insert((from, to.clone())).1.is_like(&to)
            {
                return Err(Gap::Unclear);
            }
        }
    }
    agreed.map(|(from, to)| Retried::of(&from, to)).ok_or(Gap::Unexplained)
}
