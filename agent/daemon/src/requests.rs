//! Keeps each sender to what it may ask, and routes its request to the part that serves it.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Context as _, Result, bail};
use serde_json::{Value, json};
use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_api::protocol::hook::{HookEvent, HookRequest};
use sinkwatch_api::protocol::memory::MemoryRequest;
use sinkwatch_api::protocol::{Code, Failure, Greeting, Request, VERSION};
use sinkwatch_api::record::parse_call_name;
use sinkwatch_common::state::Call;
use sinkwatch_engine::{Labels, Observed};
use sinkwatch_gate::approver::{Approver, ENROLLED, Suspicion};
use sinkwatch_gate::memory::{Agency, Memories};
use sinkwatch_gate::sender::{Sender, name};
use sinkwatch_gate::sessions::Wait;

use crate::calls::{Delivery, Watcher};
use crate::context::Context;
use crate::daemon::{Daemon, Shared};
use crate::fair_queue::FairQueue;
use crate::log_queries::LogQueries;
use crate::sender::{Credentials, check_user, identify, speak_for};
use crate::state::State;
use crate::{agents, call, gateways, long_entries, policy, reload, secrets, status};

const ANONYMOUS: &str = "default";

/// Who wrote a request, and for whom.
type Source = (Credentials, Option<OnBehalf>);

/// What the daemon remembers about one connection.
pub struct Peer {
    /// The agent name from its `hello`.
    claimed: Option<String>,
    /// The last name and user that the policy was found to allow, and under which policy. Looking users up is slow.
    cleared: Option<(String, u32, u64)>,
    notices: Watcher,
    log_queries: Rc<LogQueries>,
    /// What the reply under way lets run.
    pub deciding: Option<Delivery>,
}

impl Peer {
    pub fn new(notices: Watcher, log_queries: Rc<LogQueries>) -> Self {
        Self { claimed: None, cleared: None, notices, log_queries, deciding: None }
    }

    /// Finds out who sent the request, and whether they may.
    fn vet(&mut self, cx: &Context, request: &Request, (from, on_behalf): Source) -> Result<Sender> {
        if let Request::Hello { version, agent } = request {
            if *version != VERSION {
                bail!(Code::Version.because(format!("this daemon speaks version {VERSION}, not {version}")));
            }
            let agent = agent.as_deref().unwrap_or(ANONYMOUS);
            name("an agent's name", agent)?;
            self.claimed = Some(agent.to_owned());
        }
        let claimed = self.claimed.as_deref().ok_or_else(|| Code::Malformed.because("send `hello` first"))?;
        let mut sender = identify(cx, from, claimed)?;
        use Request as R;
        if let Some(client) = on_behalf {
            if !request.is_an_agents() {
                bail!(Code::Forbidden.because("only an agent's requests can be made `for` a process"));
            }
            sender = speak_for(cx, sender, client)?;
        }
        if matches!(request, R::Reload {} | R::CloseFinding { .. } | R::Switch(_) | R::Enroll { .. } | R::Labels { .. })
            && !sender.is_operator
        {
            let others = "only root or the daemon's own user may do this, and not from a container: use sudo";
            bail!(Code::Forbidden.because(sender.enrolled.map_or(others, |_| ENROLLED)));
        }
        // An enrolled process was cleared for its name as it joined. Any other merely claims one.
        if sender.enrolled.is_none()
            && (request.session().is_some() || matches!(request, R::Tools(_) | R::Relay { .. }))
        {
            let claim = Some((sender.agent.clone(), sender.uid, cx.rules.generation));
            if self.cleared != claim {
                check_user(&cx.rules.policy, &sender.agent, sender.uid)?;
                self.cleared = claim;
            }
        }
        Ok(sender)
    }
}

/// `is_large` says whether it is worth another thread.
pub async fn answer(
    shared: &Shared,
    (request, is_large): (Request, bool),
    from: Source,
    peer: &mut Peer,
    turns: &FairQueue,
) -> Result<Value, Failure> {
    let serve = async {
        let sender = loop {
            let sender = peer.vet(&shared.borrow().state.cx, &request, from)?;
            let Some(wait) = prepare_session(&mut shared.borrow_mut().state, &request, &sender)? else { break sender };
            wait.end().await;
            turns.wait().await;
        };
        if request.session().is_some() {
            agents::note_provenance(&mut shared.borrow_mut().state.cx, &sender);
        }
        // A call ends, and its report is true, whether or not the time of that is stored.
        let is_promise = !matches!(request, Request::End { .. });
        let shares_commit = matches!(
            request,
            Request::Observe(_)
                | Request::Call(_)
                | Request::Confirm { .. }
                | Request::Result { .. }
                | Request::End { .. }
        );
        catch_up(&mut shared.borrow_mut(), &request, &sender, shares_commit);
        let answer = serve(shared, (request, is_large), &sender, peer, shares_commit).await;
        let long_entries = shared.borrow_mut().state.gate.sessions.take_long_entries();
        if let Some(loss) = commit(shared, shares_commit).await.filter(|_| is_promise) {
            bail!(Code::Internal.because(loss));
        }
        // A decision that cannot be stored is not given.
        let withdraw = |_: &_| shared.borrow_mut().withdraw(peer.deciding.take());
        long_entries::finish(shared, long_entries).await.inspect_err(withdraw).and(answer)
    };
    serve.await.map_err(|error| error.downcast().unwrap_or_else(|error| Code::Internal.because(format!("{error:#}"))))
}

/// Does what must follow a request, and waits for the commit that it shares. Returns why, if its work is lost.
async fn commit(shared: &Shared, shares_commit: bool) -> Option<String> {
    let store = Rc::clone(&shared.borrow().state.cx.store);
    store.deferring(shares_commit, || shared.borrow_mut().settle());
    if !shares_commit || !store.has_deferred() {
        return None;
    }
    let loss = Rc::clone(&shared.borrow().batch.loss);
    // Every request that is waiting joins the batch, and the first to come back ends it. None waits for company.
    tokio::task::yield_now().await;
    loss.get_or_init(|| shared.borrow_mut().commit()).clone()
}

/// The work on its session that a request must wait for.
fn prepare_session(State { gate, calls, .. }: &mut State, request: &Request, sender: &Sender) -> Result<Option<Wait>> {
    let named = match request {
        Request::Result { call, text, .. } => {
            parse_call_name(call).and_then(|id| calls.live.get(id)).map(|it| (&*it.record.session.id, text.len()))
        }
        // It is refused in words of its own.
        Request::Hook(_) | Request::Conversation(_) if sender.sealed.is_some() => None,
        _ => request.session(),
    };
    let Some((session, bytes)) = named else { return Ok(None) };
    Ok(gate.sessions.prepare(&sender.session(session.to_owned())?, bytes)?)
}

/// Commits and logs all that the request may depend on. A probe writes its event before the system call returns, so this
/// sees every denial that the sender has.
fn catch_up(daemon: &mut Daemon, request: &Request, sender: &Sender, shares_commit: bool) {
    use Request as R;
    if !shares_commit {
        daemon.state.cx.store.catch_up();
    }
    match request {
        R::Hello { .. }
        | R::Call(_)
        | R::Poll { .. }
        | R::Confirm { .. }
        | R::Watch {}
        | R::Tools(_)
        | R::Gateway(_)
        | R::Switch(_)
        | R::Reload {}
        | R::Result { .. } => {}
        // What it brings may be what a call has just read.
        R::Observe(_) | R::Memory(_) if !daemon.state.cx.rules.policy.detects() => {}
        R::Join { .. } | R::Enroll { .. } | R::Container(_) => {
            daemon.drain();
            daemon.retire_finished_agents();
        }
        R::End { .. } | R::Inspect { .. } => daemon.drain_for(sender),
        _ if request.session().is_some() => daemon.drain_for(sender),
        _ => daemon.drain(),
    }
}

fn reply(value: impl serde::Serialize) -> Result<Value> {
    Ok(serde_json::to_value(value)?)
}

/// Serves the requests that may have to wait for something, and passes on the rest.
async fn serve(
    shared: &Shared,
    (request, is_large): (Request, bool),
    sender: &Sender,
    peer: &mut Peer,
    shares_commit: bool,
) -> Result<Value> {
    match request {
        Request::Call(call) => {
            let _timer = shared.borrow().state.cx.metrics.decision_seconds.start_timer();
            let decision = call::decide(shared, sender, call, None, is_large).await?;
            peer.deciding = parse_call_name(&decision.call).map(Delivery::Decision);
            reply(decision)
        }
        Request::Hook(HookRequest { host, session, event: HookEvent::Before(before) }) => {
            let (request, hosted, rest) = {
                let Daemon { state, hooks, .. } = &mut *shared.borrow_mut();
                hooks.before_judging(state, sender, (&host, session), before)?
            };
            let decision = call::decide(shared, sender, request, Some(hosted), is_large).await?;
            peer.deciding = parse_call_name(&decision.call).map(Delivery::Decision);
            let Daemon { state, hooks, .. } = &mut *shared.borrow_mut();
            reply(hooks.after_judging(state, rest, decision)?)
        }
        Request::Log(query) => {
            Approver::identify(sender)?;
            let (root, last) = {
                let Daemon { state, events, .. } = &mut *shared.borrow_mut();
                events.account_losses(&state.cx);
                (std::sync::Arc::clone(&state.cx.root), state.cx.store.last_event()?)
            };
            reply(peer.log_queries.run(root, sender.uid, query, last).await?)
        }
        Request::Reload {} => reply(reload::reload(shared).await?),
        request => {
            let daemon = &mut *shared.borrow_mut();
            Rc::clone(&daemon.state.cx.store).deferring(shares_commit, || serve_at_once(daemon, request, sender, peer))
        }
    }
}

fn serve_at_once(daemon: &mut Daemon, request: Request, sender: &Sender, peer: &mut Peer) -> Result<Value> {
    let Daemon { state, hooks, events, .. } = daemon;
    let State { cx, gate, calls, files, switch } = state;
    let done = |()| json!({});
    let launchers =
        || Vec::from_iter(cx.agents.values().filter(|it| it.uid == sender.uid).filter_map(|it| it.launcher));
    let suspicion = |launchers| (sender, Suspicion { contacts: &events.contacts, launchers });
    match request {
        Request::Hello { .. } => reply(Greeting {
            version: VERSION,
            daemon: env!("CARGO_PKG_VERSION").into(),
            tier: cx.tier(),
            agent: sender.agent.clone(),
            enrolled: sender.enrolled.is_some(),
            sealed: sender.sealed.is_some(),
        }),
        Request::Observe(request) => {
            let observed = gate.read_observation(&cx.rules.policy, sender, request)?;
            observed.map_or(Ok(()), |(session, observed)| state.add_text(&session, observed)).map(done)
        }
        Request::Result { call, text, lost } => {
            Ok(json!({ "labels": observe_result(daemon, sender, call, (!lost).then_some(text))? }))
        }
        Request::Inspect { call } => {
            reply(calls.own_call(cx, sender, &call).and_then(|(id, it)| calls.report(cx, id, it))?)
        }
        Request::End { call } => {
            let (id, record) = calls.own_call(cx, sender, &call)?;
            let report = calls.report(cx, id, record)?;
            gate.approvals.withdraw(id);
            gate.lost_text.arrived(id);
            calls.close(cx, id).and_then(|()| reply(report))
        }
        Request::Poll { call } => {
            Ok(json!({ "pending": gate.approvals.is_pending(calls.own_call(cx, sender, &call)?.0)? }))
        }
        Request::Confirm { call } => {
            peer.deciding = Some(Delivery::Confirmation(calls.confirm(cx, gate, sender, &call)?));
            Ok(json!({}))
        }
        Request::Cancel { key, call } => calls.cancel(cx, gate, sender, &key, call.as_deref()).map(done),
        Request::Watch {} => {
            calls.live.watch(sender.pid, peer.notices.clone());
            Ok(json!({}))
        }
        Request::Relay { session, name } => reply(calls.open_standing(
            cx,
            gate,
            sender,
            (sender.pid, sender.session(session)?, name),
            (Call::RELAYED, Vec::new()),
        )?),
        Request::Context {} => reply(hooks.surroundings(cx, sender)?),
        Request::Gateway(request) => gateways::serve(cx, sender, request),
        Request::Conversation(request) => reply(crate::hooks::serve_conversation(state, sender, request)?),
        Request::Claim(claim) => reply(hooks.claim_call(state, sender, &claim)?),
        Request::Hook(request) => hooks.serve(state, sender, request),
        Request::Memory(request) => serve_memory(state, sender, request, peer.cleared.is_some()),
        Request::Tools(listing) => {
            let (before, changes) = (policy::field_warnings(cx, gate), gate.definitions.compare(sender, &listing)?);
            policy::field_warnings(cx, gate)
                .iter()
                .filter(|it| !before.contains(it))
                .for_each(|it| tracing::warn!("{it}"));
            reply(changes)
        }
        Request::Status {} => reply(status::status(daemon, sender)),
        Request::Launch { agent, uid } => {
            switch.follow_latch_file(cx, calls);
            reply(agents::plan_launch(cx, sender, &agent, uid)?)
        }
        Request::Join { agent, uid, filter, survey, gateway } => {
            switch.follow_latch_file(cx, calls);
            let id = agents::join(cx, sender, (agent, uid), filter, *survey)?;
            cx.awaiting_gateway.extend(gateway.then_some(id));
            Ok(json!({}))
        }
        Request::Enroll { agent, subject } => {
            let id = agents::enroll(cx, agent, &subject)?;
            reply(status::of_agent(cx, cx.agents.get(&id).context("the agent has ended already")?))
        }
        Request::Container(request) => {
            switch.follow_latch_file(cx, calls);
            agents::containers::serve(cx, sender, request)
        }
        Request::Approvals {} => reply(gate.approvals.held_calls(sender)?),
        Request::Approve { call, remember } => {
            reply(gate.approvals.approve(&mut gate.answers, suspicion(&launchers()), &call, remember)?)
        }
        Request::Deny { call, reason } => {
            reply(gate.approvals.deny(&mut gate.answers, suspicion(&launchers()), &call, reason)?)
        }
        Request::Destinations(request) => reply(gate.answers.serve(suspicion(&launchers()), request)?),
        Request::CloseFinding { finding, reason } => {
            Ok(gate.findings.close((sender.uid, None), finding, reason).map(done)?)
        }
        Request::Labels { action, path } => reply(files.serve(cx, calls, sender, action, &path)?),
        Request::Switch(order) => reply(crate::switch::throw(cx, calls, &order, Some(sender.uid))?),
        Request::Call(_) | Request::Log(_) | Request::Reload {} => unreachable!("`serve` has taken these"),
    }
}

/// `text` is None if the sender could not keep it.
fn observe_result(daemon: &mut Daemon, sender: &Sender, call: String, text: Option<String>) -> Result<Labels> {
    let (_, record) = daemon.state.calls.own_call(&daemon.state.cx, sender, &call)?;
    // A secret's values are learnt from the read that gave the call that label.
    if daemon.state.cx.rules.policy.detects() || record.gained.contains(&sinkwatch_engine::Label::secret()) {
        daemon.drain_for(sender);
    }
    let policy = &daemon.state.cx.rules.policy;
    let mut labelling = sender.returns(policy, &record.tool)?;
    let Some(mut text) = text else { return Ok(daemon.state.gate.lost_text.note_result(policy, &record)) };
    secrets::label_result(policy, &mut text, &mut labelling, &record.gained);
    let labels = labelling.all();
    daemon.state.add_text(&record.session, Observed { text, labelling, time: now(), call: Some(call) }).map(|()| labels)
}

/// `was_agent` is whether the connection has made an agent's requests before.
fn serve_memory(
    State { cx, gate, calls, .. }: &mut State,
    sender: &Sender,
    request: MemoryRequest,
    was_agent: bool,
) -> Result<Value> {
    let call = request.origin().and_then(|(_, call)| call).map(|call| calls.own_call(cx, sender, call)).transpose()?;
    let open = calls.live.calls.values().filter(|call| call.open && request.origin().is_none());
    let callers: BTreeSet<_> = open.map(|call| call.record.owner).collect();
    let mut memories = Memories::new(gate, cx.in_force(), call.map(|(_, record)| record));
    let answer = memories.serve(sender, request, &Agency { was_agent, callers: &callers })?;
    let token = sender.sealed.as_ref().map(|seal| seal.token);
    memories.recalled.map_or(Ok(()), |(labels, after)| cx.add_labels(token, &labels, &after)).map(|()| answer)
}
