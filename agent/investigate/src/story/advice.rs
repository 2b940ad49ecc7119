//! Says what would let a logged act pass: a change to the policy in force, or something else to do.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;
use sinkwatch_api::latch;
use sinkwatch_api::outcomes::moment;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::grants::Rights;
use sinkwatch_engine::destinations::Question;
use sinkwatch_engine::evaluate::{Move, Operation};
use sinkwatch_engine::suggestion::{Attempt, Call, SuggestedException, cite};
use sinkwatch_engine::{Folders, Label, Labels, Ledger, ToolCall, Verdict};
use sinkwatch_host::home::Home;
use sinkwatch_policy::on_this_host;
use sinkwatch_store::{LoadedPolicy, Store};

use super::{broken_rules, presentable, session_of};

#[derive(Default, Serialize)]
pub struct Advice {
    /// Who named each destination that a change would open.
    pub destinations: Vec<Question>,
    pub change: Option<Change>,
    pub notes: Vec<String>,
}

/// To the policy that was loaded last.
#[derive(Serialize)]
pub struct Change {
    pub file: String,
    pub digest: String,
    #[serde(flatten)]
    pub remedy: SuggestedException,
}

/// For the verdicts that no entry of a policy gives.
fn built_in(rule: &str) -> Option<&'static str> {
    Some(match rule {
        "guard:own-files" | "guard:cgroups" => {
            "This guard is built in, and no policy lifts it: sinkwatch could not watch an agent that may do this. Do it \
             from outside the agent."
        }
        "guard:tool-definition" => "A server changed a tool. Nothing was refused; check the new definition.",
        "guard:lookup-service" => {
            "Nothing needs doing: the program asks DNS itself instead, where the rules see the name."
        }
        _ if rule.starts_with("guard:") => {
            "This guard is built in and takes no exceptions. Only `mode: monitor` for the whole policy stops it refusing, \
             so do this from outside a tool call."
        }
        "undecidable" => "The target could not be read, so no exception can name it.",
        "untracked" => "The task table was full. Raise --max-tasks, and restart the agent.",
        "persist:full" => "The table of labelled files was full. Narrow `persist`, or use `sinkwatch labels clear`.",
        _ => return None,
    })
}

fn latched(store: &Store, event: &Record) -> Result<String> {
    let names =
        [&event.call, &event.agent, &event.session, &event.tool].map(|name| name.as_deref().unwrap_or_default());
    let [id, agent, session, tool] = names;
    let mut latches = store.latches()?;
    latches.retain(|latch| latch.selector.selects_call(&latch::CallNames { id, agent, session, tool }));
    let lift = |latch: &latch::Latch| match &latch.declared_in {
        Some(file) => format!("take {} out of {file}", latch.selector),
        None => format!("run `sinkwatch resume --latch {}`", latch.id),
    };
    let commands: Vec<_> = latches.iter().map(lift).collect();
    Ok(if commands.is_empty() {
        "The kill switch refused this, and its latch has been lifted since.".to_owned()
    } else {
        format!("The kill switch refused this, and no policy overrides it. To lift it, {}.", commands.join(" and "))
    })
}

/// The session as it was when the call was judged.
fn ledger(store: &Store, call: Option<&Record>) -> Result<Ledger> {
    let mut ledger = Ledger::default();
    if let Some(call) = call
        && let Some(session) = session_of(store, call)?
    {
        store.each_entry_until(&session, call.time, |entry| _ = ledger.add(&entry))?;
    }
    Ok(ledger)
}

fn labels(event: &Record) -> Result<Labels> {
    Ok(serde_json::from_value(event.labels.clone().into())?)
}

fn remedy_call(event: &Record, ledger: &Ledger, policy: &str, rule: &str) -> Result<Option<SuggestedException>> {
    let Record { agent: Some(agent), session: Some(session), call: Some(id), tool: Some(tool), time, details, .. } =
        event
    else {
        return Ok(None);
    };
    let Some(args) = &details.arguments else { return Ok(None) };
    let (now, inherited, mut circumstances) = (moment(*time), &details.enclosing, details.circumstances.clone());
    // A finding is for a person to close, and not for an exception.
    circumstances.findings.clear();
    let circumstances = &circumstances;
    let call = ToolCall { id, agent, session, tool, args, declared: &details.declared, inherited, circumstances, now };
    Ok(Call { call, ledger }.remedy(policy, rule))
}

fn operation<'a>(event: &'a Record, words: &'a [&'a str]) -> Option<Operation<'a>> {
    let Record { kind, op, target, details, .. } = event;
    let (path, from) = (Path::new(target), details.from.as_deref().map(Path::new));
    // The log spells bytes that are not UTF-8 in this way, and a policy cannot spell them at all.
    if target.is_empty() || details.undecidable || details.from.iter().chain([target]).any(|it| it.contains("\\x")) {
        return None;
    }
    let what = if path.is_dir() || from.is_some_and(Path::is_dir) { Move::Folder } else { Move::File };
    Some(match (kind, op.as_str(), from) {
        (Kind::Read, ..) => Operation::Read(path),
        (Kind::Write, "rename", Some(from)) => Operation::Rename { what, from, to: path },
        (Kind::Write, "link", Some(from)) => Operation::Link { what, from, to: path },
        (Kind::Write, ..) => Operation::Write(path),
        (Kind::Exec, ..) => Operation::Exec { program: path, args: words },
        (Kind::Connect, "lookup", _) => {
            Operation::Lookup { resolver: SocketAddr::from((Ipv4Addr::LOCALHOST, 53)), name: target }
        }
        (Kind::Connect, ..) if details.reply => Operation::Reply(target.parse().ok()?),
        (Kind::Connect, ..) => match target.strip_prefix("unix:") {
            Some(socket) => Operation::Unix(Path::new(socket)),
            None => Operation::Connect { to: target.parse().ok()?, names: words },
        },
        _ => return None,
    })
}

struct Inquest<'a> {
    home: &'a Home,
    event: &'a Record,
    call: Option<&'a Record>,
    ledger: Ledger,
    folders: Folders,
}

impl Inquest<'_> {
    fn destinations(&self, store: &Store) -> Result<Vec<Question>> {
        let Some(destination) = self.event.destination().filter(|place| !place.is_local()) else {
            return Ok(self.event.details.questions.clone());
        };
        let with_secret = labels(self.event)?.contains(&Label::secret());
        let mut question = Question { named_by: self.ledger.mention_of(&destination), destination, with_secret };
        store.add_origin(&mut question)?;
        Ok(vec![question])
    }

    /// None if the act does not break `rule` when `policy` judges it again.
    fn remedy(&self, policy: &LoadedPolicy, rule: &str) -> Result<Option<SuggestedException>> {
        let Self { home, event, call, ledger, folders } = self;
        if event.kind == Kind::Call {
            return remedy_call(event, ledger, &policy.text, rule);
        }
        let details = &event.details;
        let words: Vec<_> =
            details.args.iter().flatten().skip(1).chain(&details.hostname).map(String::as_str).collect();
        let Some(operation) = operation(event, &words) else { return Ok(None) };
        let labels = &labels(event)?;
        let after = &if labels.contains(&Label::model()) { ledger.seen().clone() } else { Labels::new() };
        let (agent, tool) = (event.agent.as_deref().unwrap_or_default(), event.tool.as_deref());
        let (program, lifted) =
            (details.program.as_deref().map(Path::new), call.map_or(&[][..], |it| &it.details.lifted));
        Ok(on_this_host(&policy.path, home, (&[], folders), |host| {
            let rights = Rights(details.rights.unwrap_or_default());
            Attempt { operation, agent, tool, program, rights, labels, after, lifted, host, now: moment(event.time) }
                .remedy(&policy.text, rule)
        })?)
    }
}

/// For a rule that stays in the way.
fn without_exception(policy: &LoadedPolicy, rule: &str) -> String {
    let mut texts = std::iter::once(&policy.text).chain(policy.packs.iter().map(|(_, text)| text));
    let written = texts.find_map(|text| cite(text, rule)).map(|(_, lines)| lines.concat()).unwrap_or_default();
    let advice = match built_in(rule) {
        Some(advice) => advice,
        None if written.contains("total:") => "It limits a total: wait for its window to pass, or raise `above`.",
        None if written.contains("finding:") => {
            "It acts on a finding: review that with `sinkwatch findings`, and close it."
        }
        None => {
            "No exception to it could be checked. That is so if the log lacks a part of the act, or if its path is not \
             text or leads through a symlink now."
        }
    };
    format!("{rule} stays in the way. {advice}")
}

/// `call` is the decision on the event's call, and `then` the policy that was in force.
pub fn on(
    store: &Store,
    home: &Home,
    event: &Record,
    call: Option<&Record>,
    then: Option<&LoadedPolicy>,
) -> Result<Advice> {
    let (mut advice, event) = (Advice::default(), &presentable(event));
    let is_act = matches!(event.kind, Kind::Call | Kind::Exec | Kind::Connect | Kind::Read | Kind::Write);
    let mut broken = broken_rules(event);
    broken.retain(|&rule| {
        let note = built_in(rule).map(str::to_owned);
        let is_written = note.is_none() && rule != latch::RULE;
        advice.notes.extend(note);
        is_written && is_act && event.verdict != Verdict::Allow
    });
    if event.rule.as_deref() == Some(latch::RULE) {
        advice.notes.push(latched(store, event)?);
    }
    if event.kind == Kind::Connect && labels(event)?.contains(&Label::secret_value()) {
        let note = "The call had a secret's value in hand. If a file that it read is labelled in error, \
                    `sudo sinkwatch labels clear FILE` mends that with no change to the policy.";
        advice.notes.push(note.into());
    }
    match (event.verdict, event.details.would, &event.call) {
        (Verdict::Alert, Some(would), _) => advice.notes.push(format!(
            "Nothing was refused, as the rule is only monitored. Once it is enforced, the verdict will be {would}."
        )),
        (Verdict::Approve, _, Some(call)) if event.kind == Kind::Call => advice.notes.push(format!(
            "While it is held, `sinkwatch approve {call}` lets this one call run with no change to the policy."
        )),
        _ => {}
    }
    let Some((policy, &rule)) = store.policy_at(Timestamp::MAX)?.zip(broken.first()) else { return Ok(advice) };
    let inquest = Inquest { home, event, call, ledger: ledger(store, call)?, folders: store.folders()? };
    advice.destinations = inquest.destinations(store)?;
    let mut remedy = inquest.remedy(&policy, rule)?;
    let mut left: Vec<_> = broken.iter().map(|&rule| rule.to_owned()).collect();
    if let Some(then) = then.filter(|then| then.digest != policy.digest) {
        advice.notes.push(format!("The policy has changed since. Advice is for sha256 {:.12}.", policy.digest));
        if let Some(earlier) = inquest.remedy(then, rule)?.filter(|_| remedy.is_none()) {
            advice.notes.push(format!("As it is now, {rule} does not object to this."));
            left.retain(|rule| earlier.rules.iter().all(|it| it.objection.rule != *rule));
            for further in earlier.rules.iter().skip(1) {
                if remedy.is_none() {
                    remedy = inquest.remedy(&policy, &further.objection.rule)?;
                }
            }
        }
    }
    for amendment in remedy.iter().flat_map(|remedy| &remedy.rules) {
        left.retain(|rule| *rule != amendment.objection.rule);
        left.extend(amendment.allows.is_none().then(|| amendment.objection.rule.clone()));
    }
    for other in left {
        // One that only alerts, or is only monitored, is not in the way of an act that another rule refused.
        let objection = inquest.remedy(&policy, &other)?.and_then(|it| it.rules.into_iter().next());
        advice.notes.push(match objection.map(|it| it.objection).filter(|_| other != rule) {
            Some(it) if it.monitored => format!("{other} objects too, but is only monitored."),
            Some(it) if it.verdict == Verdict::Alert => format!("{other} would still raise an alert."),
            _ => without_exception(&policy, &other),
        });
    }
    let (file, digest) = (policy.path.display().to_string(), policy.digest);
    advice.change = remedy.filter(|remedy| !remedy.edits.is_empty()).map(|remedy| Change { file, digest, remedy });
    Ok(advice)
}
