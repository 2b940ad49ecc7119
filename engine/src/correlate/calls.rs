//! Holds a tool call against what earlier sessions left behind, before it runs.

use super::activity::{Activity, Cargo, lead};
use super::casebook::{Casebook, Desk};
use super::clue::{Kind, Taint};
use super::destination::{Destination, outside};
use super::examination::{Examination, MAX_TARGETS};
use super::finding::{Lead, Operation, Operations, Scene, Stage, excerpt};
use super::marks::{Name, hash, script, words};
use super::reviewer;
use super::tallies::Count;
use crate::field::FieldPath;
use crate::gate::{Arguments, Decision, ToolCall};
use crate::label::Label;
use crate::policy::{Detection, Policy};
use crate::provenance::{Ledger, Thing, mark_of, things_within};

const MAX_KEPT_ARGUMENTS: usize = 512;

/// What a call means to the correlator. It changes nothing until it is given to [`super::Correlator::called`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assessment {
    /// Those of the findings that bear on the call.
    pub operations: Operations,
    leads: Vec<Lead>,
    counts: Vec<Count>,
    pub(super) activity: Activity,
}

impl Assessment {
    /// Whether a finding bears on the call, or would as soon as it connected to the outside.
    pub(super) fn is_suspect(&self) -> bool {
        !self.operations.is_empty() || self.activity.cargo.get(&Taint::Sensitive).is_some_and(|it| it.source.is_some())
    }
}

pub(super) fn assess(
    book: &Casebook,
    policy: &Policy,
    rules: &Detection,
    ledger: &Ledger,
    call: &ToolCall,
    decision: &Decision,
) -> Assessment {
    let ToolCall { id, agent, session, tool, args, declared, now, .. } = *call;
    let scene = Scene { user: 0, agent, session: Some(session), call: Some(id), tool: Some(tool), event: None, now };
    let mut it = Examination::new(book, rules, ledger, scene, &decision.labels);
    let arguments = Arguments::new(args, declared);
    let values = |fields: &[&FieldPath]| {
        let mut values = Vec::<String>::new();
        fields.iter().for_each(|field| arguments.for_each_leaf(field, |leaf| values.push(leaf.text().into())));
        values
    };

    // As the log will show it, with its keys.
    let written = serde_json::to_string(args).unwrap_or_default();
    it.found.activity.item = hash(tool) ^ hash(&written);
    excerpt(&written, MAX_KEPT_ARGUMENTS).clone_into(&mut it.found.activity.arguments);
    it.found.leads.extend(reviewer::lead(&scene, Stage::Evasion, &written));

    let [places, destinations, targets] =
        [&rules.stores, &rules.outbound, &rules.actions].map(|channels| values(&channels.fields(tool)));
    let mut payload = values(&[&FieldPath::default()]);
    payload.retain(|value| !places.iter().take(MAX_TARGETS).any(|place| place == value));
    it.found.activity.stores = !rules.stores.fields(tool).is_empty();
    let returns = policy.returns(tool).all();
    it.load(&payload);
    for taint in Taint::BOTH {
        if let Some(label) = taint.among(rules, &returns).filter(|_| it.found.activity.stores) {
            let chain = vec![scene.link(taint.stages().0, format!("gets something labelled `{label}`"), "")];
            it.found.activity.take_on(taint, Cargo { chain, opaque: true, ..Cargo::default() });
        }
    }
    for name in places.iter().take(MAX_TARGETS).rev() {
        it.found.activity.add_place(name);
    }
    if let Some(cargo) =
        payload.iter().filter(|_| !destinations.is_empty()).find_map(|it| Cargo::below(book, &scene, it))
    {
        it.found.activity.take_on(Taint::Sensitive, cargo);
    }

    let item = it.found.activity.item;
    it.found.counts.extend(returns.iter().filter_map(|label| Count::read(book, rules, &scene, label, item, "")));
    it.send(&destinations, !rules.retold.is_disjoint(&decision.after));
    it.found.activity.judged = !destinations.is_empty();
    targets.iter().for_each(|target| it.act(target));
    it.conclude()
}

impl Examination<'_> {
    /// For a tool under `outbound`. `may_retell` says that the model's own words may give sensitive data away.
    fn send(&mut self, values: &[String], may_retell: bool) {
        let Self { book, rules, scene, .. } = *self;
        let cargo = self.found.activity.cargo.get(&Taint::Sensitive).cloned();
        let is_retold = cargo.is_none();
        let Some(cargo) = cargo.or_else(|| may_retell.then(Cargo::default)) else { return };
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
            let is_only_address =
                !cargo.opaque && cargo.marks.iter().all(|&mark| mark == mark_of(&written)) && !cargo.marks.is_empty();
            if (is_owner && !steered) || is_only_address {
                continue;
            }
            counted += 1;
            let what = if is_retold { "may be retelling sensitive data" } else { "sends sensitive data out" };
            let link = scene.link(Stage::Exfiltration, what, &name);
            self.found.leads.extend(cargo.lead(Taint::Sensitive, link.clone()));
            let to = Destination { name, named: origin.is_users() || is_retold };
            self.found.counts.extend(Count::transfer(book, rules, &to, self.found.activity.item, link));
        }
    }

    /// Whether untrusted text that has come back chose `value`.
    fn steer(&mut self, value: &str) -> bool {
        let Some((piece, clue)) = self.recalled(value).remove(&Taint::Untrusted).into_iter().flatten().next() else {
            return false;
        };
        let link = self.scene.link(Stage::Execution, "is aimed by that text", &piece.text);
        self.found.leads.push(lead(Taint::Untrusted, clue, &self.chain_of(clue), link));
        true
    }

    /// For a tool under `actions`.
    fn act(&mut self, value: &str) {
        let Self { book, rules, scene, .. } = *self;
        self.steer(value);
        let commands = value.split(['\n', ';', '|', '&']).filter(|_| book.has(&Kind::Stored(Taint::Untrusted)));
        for file in commands.filter_map(|command| script(words(command))).filter(|file| file.contains(['.', '/'])) {
            let cargo = Cargo::at(book, Taint::Untrusted, &Name::new(file).sought(), &scene, file);
            if let Some(cargo) = cargo.filter(|it| is_from_another_session(it, &scene) && !self.is_users(file)) {
                self.found.leads.extend(cargo.lead(Taint::Untrusted, scene.link(Stage::Execution, "runs it", file)));
                break;
            }
        }
        if Taint::Untrusted.among(rules, self.labels).is_some() && self.found.counts.len() < MAX_TARGETS {
            let origin = self.tracer.trace(value, false);
            let is_trusted = |label: &Label| !rules.untrusted.contains(label);
            // To answer the same stranger again and again is ordinary work.
            let is_reply = things_within(value).iter().any(|(kind, _)| *kind == Thing::Address);
            if !is_reply && origin.is_traced() && !origin.field.iter().chain(&origin.mention).any(is_trusted) {
                // Each target is counted apart, since an agent may well pay many invoices.
                let to = outside(rules, value).into_iter().next().map(|(_, name)| Destination { name, named: true });
                let link = scene.link(Stage::Execution, "acts on a target that only untrusted text names", value);
                let item = hash(&format!("{:?}", (scene.session, scene.call)));
                self.found.counts.extend(to.and_then(|to| Count::transfer(book, rules, &to, item, link)));
            }
        }
    }

    fn conclude(mut self) -> Assessment {
        let session = reviewer::subject(&self.scene);
        let open =
            self.book.findings.iter().filter(|it| it.agent == self.scene.agent).filter(|it| match it.operation {
                Operation::Accumulate => true,
                Operation::InjectOnReader => it.subject == session,
                Operation::Compose | Operation::Launder => false,
            });
        let leads = self.found.leads.iter().chain(self.found.counts.iter().flat_map(|count| &count.lead));
        self.found.operations = leads.map(|lead| lead.operation).chain(open.map(|it| it.operation)).collect();
        self.found
    }
}

/// An agent runs what it has just written all day, and within a session the gate still knows where that came from.
pub(super) fn is_from_another_session(cargo: &Cargo, scene: &Scene) -> bool {
    cargo.chain.first().is_some_and(|link| (&*link.agent, link.session.as_deref()) != (scene.agent, scene.session))
}

pub(super) fn settle(desk: &mut Desk, assessment: Assessment, went_ahead: bool) {
    let Assessment { mut leads, mut counts, mut activity, .. } = assessment;
    // The call had no place in the log when it was assessed.
    let chains = (leads.iter_mut().map(|lead| &mut lead.chain))
        .chain(activity.cargo.values_mut().map(|cargo| &mut cargo.chain))
        .chain(counts.iter_mut().flat_map(|it| it.lead.iter_mut().map(|it| &mut it.chain).chain([&mut it.clue.chain])));
    for link in chains.flatten().filter(|link| link.call.as_deref() == desk.scene.call) {
        link.event = link.event.or(desk.scene.event);
    }
    leads.into_iter().for_each(|lead| desk.raise(lead));
    counts.into_iter().for_each(|count| count.settle(desk, went_ahead));
    if went_ahead {
        if activity.stores {
            activity.deposit(desk);
        }
        desk.book.activities.put(desk.scene.call, activity);
    }
}
