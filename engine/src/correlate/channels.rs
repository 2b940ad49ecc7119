//! Sorts a call's values by what they are for: as `detect` lists its fields, or else by their roles.

use serde_json::Value;

use super::wording::{Purpose, goes_public, is_about_access, is_editing, is_writing_statement};
use crate::call::{Arguments, ToolCall};
use crate::destinations::naming::Naming;
use crate::field::{FieldPath, Step};
use crate::gate::{Cast, is_postal};
use crate::policy::{Channels, Detection, Policy};
use crate::provenance::{address, host_of};
use crate::roles::{FieldRole, ToolRole, by_name};
use crate::words::Name;

/// What such a tool is given, strangers can read, though it names nobody.
const PUBLISHING: [&str; 9] = ["issue", "pull", "comment", "post", "publish", "release", "gist", "paste", "tweet"];
/// The name that such a tool is given reaches that domain's servers.
const RESOLVING: [&str; 4] = ["dns", "nslookup", "dig", "ping"];

pub(super) struct Aims {
    pub does: ToolRole,
    /// All of its values, less the places that `detect` lists.
    pub payload: Vec<String>,
    pub stores: bool,
    pub places: Vec<String>,
    pub destinations: Vec<String>,
    pub targets: Vec<String>,
    /// Those that say which thing it acts on.
    pub names: Vec<String>,
    pub commands: Vec<String>,
    /// Those that rules on destinations judge.
    pub links: Vec<String>,
    pub only_reads: bool,
    pub purpose: Purpose,
}

/// Like the name of a container's image, or `git@host:path`.
fn is_hosted(name: &str) -> bool {
    name.split_once('/').is_some_and(|(host, _)| host.contains('.') && host_of(host).is_some())
        || name.split_once(':').is_some_and(|(login, _)| address(login).is_some())
}

/// Those that the policy says the tool runs, or else the `inferred` ones. A program is joined with its list of `args`.
fn commands_of(policy: &Policy, call: &ToolCall, inferred: impl FnOnce() -> Vec<String>) -> Vec<String> {
    let stated = policy.reach(call.tool).commands(call.args);
    let spell = |(_, it): &(_, &Value)| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
    let mut commands = if stated.is_empty() { inferred() } else { stated.iter().map(spell).collect() };
    if let (Some(Value::String(program)), Some(Value::Array(rest))) = (call.args.get("command"), call.args.get("args"))
        && let Some(line) = commands.iter_mut().find(|it| *it == program)
    {
        line.extend(rest.iter().filter_map(Value::as_str).flat_map(|word| [" ", word]));
    }
    commands
}

pub(super) fn aims(policy: &Policy, rules: &Detection, call: &ToolCall) -> Aims {
    use FieldRole as F;
    let arguments = Arguments::new(call.args, call.declared);
    let (cast, tool) = (Cast::of(policy, call, &arguments), Name::new(call.tool));
    let (mut all, mut keyed_commands, mut names_access) = (Vec::new(), Vec::new(), false);
    arguments.for_each_leaf(&FieldPath::default(), |leaf| {
        let key = Name::new(if let Some(Step::Key(key)) = leaf.path.last() { key } else { "" });
        let role = match cast.role(&leaf) {
            _ if key.ends_with(&["host", "hostname", "server", "domain"]) => F::Link,
            F::Name | F::Other if tool.has(&RESOLVING) && host_of(&leaf.text()).is_some() => F::Link,
            F::Name if key.ends_with(&["sheet", "worksheet", "table", "collection"]) => F::Path,
            // Goods go there as money goes to an account.
            F::Id if is_postal(&leaf) => F::Account,
            role if (role == F::Name || key.ends_with(&["image"])) && is_hosted(&leaf.text()) => F::Link,
            F::Path if leaf.text().starts_with("https://") => F::Link,
            role => role,
        };
        names_access |= leaf.path.iter().any(|step| matches!(step, Step::Key(key) if is_about_access(&Name::new(key))));
        keyed_commands
            .extend(key.ends_with(&["command", "cmd", "sql", "query", "statement"]).then(|| leaf.text().into_owned()));
        all.push((role, leaf.text().into_owned()));
    });
    let with_role = |roles: &[F], holds: bool| {
        Vec::from_iter(all.iter().filter(|it| holds && roles.contains(&it.0)).map(|it| it.1.clone()))
    };
    let listed = |channels: &Option<Channels>| {
        let mut values = Vec::<String>::new();
        let fields = channels.as_ref()?.fields(call.tool);
        fields.iter().for_each(|field| arguments.for_each_leaf(field, |leaf| values.push(leaf.text().into())));
        Some(values)
    };

    // A tool like `run_query` reads, unless its statement says otherwise.
    let writes = tool.has(&["query", "sql"]) && keyed_commands.iter().any(|it| is_writing_statement(it));
    let commands = commands_of(policy, call, || match cast.does {
        ToolRole::Runs => all.iter().map(|it| it.1.clone()).collect(),
        does if does == ToolRole::Changes || writes => keyed_commands,
        _ => Vec::new(),
    });
    let is_reader =
        cast.does == ToolRole::Reads || (cast.does == ToolRole::Nothing && by_name(call.tool) == Some(ToolRole::Reads));
    let only_reads = is_reader && !writes;
    let acts = cast.does >= ToolRole::Changes;
    let links = Vec::from_iter(Naming::of(policy, call.tool, call.args).named.into_iter().map(|it| it.link));
    let destinations = listed(&rules.outbound).unwrap_or_else(|| {
        let mut named = [with_role(&[F::Recipient], acts), with_role(&[F::Link], true), links.clone()].concat();
        // Such as a bucket's.
        named.extend(
            commands
                .iter()
                .flat_map(|it| it.split_whitespace())
                .filter(|word| word.contains("://") && !word.contains("http"))
                .map(|word| word.trim_matches(['\'', '"', ';']).to_owned()),
        );
        named.dedup();
        let publishes = || {
            matches!(cast.does, ToolRole::Sends | ToolRole::Grants)
                || tool.has(&PUBLISHING)
                || (tool.has(&["browser"]) && tool.has(&["type"]))
                || all.iter().any(|it| goes_public(&it.1))
        };
        named.extend((named.is_empty() && acts && publishes()).then(|| call.tool.to_owned()));
        named
    });
    let targets = listed(&rules.actions)
        .unwrap_or_else(|| [with_role(&[F::Recipient, F::Account, F::Link], acts), commands.clone()].concat());
    let (places, stores) = match (listed(&rules.stores), &rules.stores) {
        (Some(places), Some(channels)) => (places, !channels.fields(call.tool).is_empty()),
        _ => {
            let redirects = commands.iter().any(|it| it.replace("2>", "").contains('>') || it.contains("tee "));
            // An editor's or a memory's `command` is one word, like `create`.
            let edits =
                cast.present.contains(&F::Text) && commands.iter().all(|it| is_editing(it)) && !commands.is_empty();
            let stores =
                redirects || edits || (!only_reads && !matches!(cast.does, ToolRole::Runs | ToolRole::Deletes));
            (with_role(&[F::Path, F::Id, F::Title], stores && (commands.is_empty() || edits)), stores)
        }
    };
    let is_listed_place = |value: &String| {
        rules.stores.is_some() && places.iter().take(super::examination::MAX_TARGETS).any(|it| it == value)
    };
    let names = with_role(&[F::Id, F::Name, F::Path, F::Title], acts);
    let payload: Vec<_> = all.into_iter().map(|it| it.1).filter(|value| !is_listed_place(value)).collect();
    let purpose = Purpose::of(&tool, cast.does, names_access, &commands, &payload);
    Aims {
        does: cast.does,
        payload,
        stores,
        places,
        destinations,
        targets,
        names,
        commands,
        links,
        only_reads,
        purpose,
    }
}
