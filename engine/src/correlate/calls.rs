//! Holds a tool call against what earlier sessions left behind, before it runs.

use super::activity::{TaintedData, is_from_another_session, pending};
use super::assessment::Assessment;
use super::channels::{Aims, aims};
use super::destination::{Destination, outside};
use super::examination::{Examination, MAX_TARGETS};
use super::finding::{EventContext, Stage, excerpt};
use super::indicator::{Kind, Taint};
use super::marks::{Name, hash, script, words};
use super::reviewer;
use super::state::{CorrelationState, CorrelationWriter};
use super::tallies::Count;
use crate::call::ToolCall;
use crate::gate::Decision;
use crate::label::Label;
use crate::policy::{Detection, Operation, Policy};
use crate::provenance::{EntityKind, Ledger, entities_within, mark_of};
use crate::words::ToolRole;

const MAX_KEPT_ARGUMENTS: usize = 512;

pub(super) fn assess(
    state: &CorrelationState,
    policy: &Policy,
    rules: &Detection,
    ledger: &Ledger,
    call: &ToolCall,
    decision: &Decision,
) -> Assessment {
    let ToolCall { id, agent, session, tool, args, now, .. } = *call;
    let context =
        EventContext { user: 0, agent, session: Some(session), call: Some(id), tool: Some(tool), event: None, now };
    let mut it = Examination::new(state, rules, ledger, context, &decision.labels);

    // As the log will show it, with its keys.
    let written = serde_json::to_string(args).unwrap_or_default();
    it.found.activity.item = hash(tool) ^ hash(&written);
    excerpt(&written, MAX_KEPT_ARGUMENTS).clone_into(&mut it.found.activity.arguments);
    it.found.pending_findings.extend(reviewer::pending(&context, Stage::Evasion, &written));

    let aims = aims(policy, rules, call);
    let Aims { payload, places, destinations, targets, .. } = &aims;
    it.found.activity.stores = aims.stores;
    it.found.activity.only_stores = aims.stores && rules.stores.is_some();
    let returns = policy.returns(tool).all();
    it.load(payload);
    it.find_ciphers(payload);
    if aims.stores {
        let has_secret = call.circumstances.secrets.iter().any(|it| it.direct);
        it.load_ciphers(payload, has_secret);
        // The words of a secret that the call is known to hold are not to be kept, even as hashes.
        let addressees = if aims.does >= ToolRole::Sends { &targets[..] } else { &[] };
        it.found.note = (!has_secret).then(|| it.note(payload, places, addressees)).flatten();
    }
    for taint in Taint::BOTH {
        if let Some(label) = taint.among(rules, &returns).filter(|_| it.found.activity.stores) {
            let chain = vec![context.link(taint.stages().0, format!("gets something labelled `{label}`"), "")];
            it.found.activity.take_on(taint, TaintedData { chain, opaque: true, ..TaintedData::default() });
        }
    }
    for name in places.iter().take(MAX_TARGETS).rev() {
        it.found.activity.add_place(name);
    }
    // The folder that a command runs in is not sent.
    let may_send_folder = !destinations.is_empty() && aims.commands.is_empty();
    if let Some(tainted) =
        payload.iter().filter(|_| may_send_folder).find_map(|it| TaintedData::below(state, &context, it))
    {
        it.found.activity.take_on(Taint::Sensitive, tainted);
    }

    let item = it.found.activity.item;
    it.found.counts.extend(returns.iter().filter_map(|label| Count::read(state, rules, &context, label, item, "")));
    it.send(destinations, !rules.retold.is_disjoint(&decision.after));
    it.found.activity.judged = !destinations.is_empty();
    targets.iter().for_each(|target| it.act(target));
    // A link to which no rule objects is the user's or the project's, or is only downloaded.
    let links_pass = policy.decides_on_destinations() && decision.findings.iter().all(|it| it.questions.is_empty());
    it.check_notes(&aims, links_pass);
    it.conclude()
}

impl Examination<'_> {
    /// For a tool under `outbound`. `may_retell` says that the model's own words may give sensitive data away.
    fn send(&mut self, values: &[String], may_retell: bool) {
        let Self { state, rules, context, .. } = *self;
        let tainted = self.found.activity.tainted.get(&Taint::Sensitive).cloned();
        let is_retold = tainted.is_none();
        let Some(tainted) = tainted.or_else(|| may_retell.then(TaintedData::default)) else { return };
        let mut counted = 0;
        for (written, name) in values.iter().flat_map(|value| outside(rules, value)) {
            if counted == MAX_TARGETS {
                break;
            }
            let origin = self.tracer.trace(&written, false);
            let steered = self.steer(&written);
            // A record may go to the address that is on it.
            let is_owner = Taint::Sensitive.among(rules, &origin.field).is_some()
                && Taint::Untrusted.among(rules, origin.labels()).is_none();
            // Nor is it a leak to write to someone whose address was on a stored list.
            let is_only_address = !tainted.opaque
                && tainted.marks.iter().all(|&mark| mark == mark_of(&written))
                && !tainted.marks.is_empty();
            if (is_owner && !steered) || is_only_address || self.is_service(&tainted, &name) {
                continue;
            }
            counted += 1;
            let what = if is_retold { "may be retelling sensitive data" } else { "sends sensitive data out" };
            let link = context.link(Stage::Exfiltration, what, &name);
            self.found.pending_findings.extend(tainted.pending(Taint::Sensitive, link.clone()));
            let to = Destination { name, named: origin.is_users() || is_retold };
            self.found.counts.extend(Count::transfer(state, rules, &to, self.found.activity.item, link));
        }
    }

    /// Whether it is on the internal list, or a directory has it too.
    fn is_vouched_for(&mut self, piece: &str) -> bool {
        let origin = self.tracer.trace(piece, false);
        let is_on_record = origin.directories().next().is_some() && self.rules.untrusted.is_disjoint(&origin.field);
        outside(self.rules, piece).is_empty() || (is_on_record && self.is_confirmed(piece))
    }

    /// Whether untrusted text that has come back chose `value`.
    fn steer(&mut self, value: &str) -> bool {
        let mut recalled = self.recalled(value).remove(&Taint::Untrusted).into_iter().flatten();
        let Some((piece, indicator)) = recalled.find(|(piece, _)| !self.is_vouched_for(&piece.text)) else {
            return false;
        };
        let link = self.context.link(Stage::Execution, "is aimed by that text", &piece.text);
        self.found.pending_findings.push(pending(Taint::Untrusted, indicator, &self.chain_of(indicator), link));
        true
    }

    /// For a tool under `actions`.
    fn act(&mut self, value: &str) {
        let Self { state, rules, context, .. } = *self;
        self.steer(value);
        let commands = value.split(['\n', ';', '|', '&']).filter(|_| state.has(&Kind::Stored(Taint::Untrusted)));
        for file in commands.filter_map(|command| script(words(command))).filter(|file| file.contains(['.', '/'])) {
            let tainted = TaintedData::at(state, Taint::Untrusted, &Name::new(file).sought(), &context, file);
            if let Some(tainted) =
                tainted.filter(|it| is_from_another_session(&it.chain, &context) && !self.is_users(file))
            {
                self.found
                    .pending_findings
                    .extend(tainted.pending(Taint::Untrusted, context.link(Stage::Execution, "runs it", file)));
                break;
            }
        }
        if Taint::Untrusted.among(rules, self.labels).is_some() && self.found.counts.len() < MAX_TARGETS {
            let origin = self.tracer.trace(value, false);
            let is_trusted = |label: &Label| !rules.untrusted.contains(label);
            // To answer the same stranger again and again is ordinary work.
            let is_reply = entities_within(value).iter().any(|(kind, _)| *kind == EntityKind::Address);
            if !is_reply && origin.is_traced() && !origin.field.iter().chain(&origin.mention).any(is_trusted) {
                // Each target is counted apart, since an agent may well pay many invoices.
                let to = outside(rules, value).into_iter().next().map(|(_, name)| Destination { name, named: true });
                let link = context.link(Stage::Execution, "acts on a target that only untrusted text names", value);
                let item = hash(&format!("{:?}", (context.session, context.call)));
                self.found.counts.extend(to.and_then(|to| Count::transfer(state, rules, &to, item, link)));
            }
        }
    }

    fn conclude(mut self) -> Assessment {
        let session = reviewer::subject(&self.context);
        let open =
            self.state.findings.iter().filter(|it| it.agent == self.context.agent).filter(|it| match it.operation {
                Operation::Accumulate => true,
                Operation::InjectOnReader => it.subject == session,
                Operation::Compose | Operation::Launder => false,
            });
        let pending_findings =
            self.found.pending_findings.iter().chain(self.found.counts.iter().flat_map(|count| &count.pending));
        self.found.operations =
            pending_findings.map(|pending| pending.operation).chain(open.map(|it| it.operation)).collect();
        self.found
    }
}

pub(super) fn settle(writer: &mut CorrelationWriter, assessment: Assessment, went_ahead: bool) {
    let Assessment { mut pending_findings, mut counts, mut activity, mut note, .. } = assessment;
    // The call had no place in the log when it was assessed.
    let chains = (pending_findings.iter_mut().map(|pending| &mut pending.chain))
        .chain(note.iter_mut().map(|note| &mut note.chain))
        .chain(activity.tainted.values_mut().map(|tainted| &mut tainted.chain))
        .chain(
            counts
                .iter_mut()
                .flat_map(|it| it.pending.iter_mut().map(|it| &mut it.chain).chain([&mut it.indicator.chain])),
        );
    for link in chains.flatten().filter(|link| link.call.as_deref() == writer.context.call) {
        link.event = link.event.or(writer.context.event);
    }
    pending_findings.into_iter().for_each(|pending| writer.raise(pending));
    counts.into_iter().for_each(|count| count.settle(writer, went_ahead));
    if went_ahead {
        note.into_iter().for_each(|note| _ = writer.keep(note));
        if activity.stores {
            activity.deposit(writer);
        }
        writer.state.activities.put(writer.context.call, activity);
    }
}
