//! Writes accounts.conf: who may publish and subscribe to what.
//!
//! NATS does not check the subject that a request wants its answer on, so a host could have a server write to any
//! subject of its own account. That is why hosts have an account with no streams, and reach only what it imports.

use std::fmt::Write;

use serde_json::json;
use sinkwatch_api::fleet::{MemberName, Role};

use super::registry::Registry;
use crate::streams::Stream;
use crate::subjects::{self, HINT, HOSTS_API, PEOPLES_API};

const PEOPLE: &str = "SINKWATCH";
const SHARED: &str = "SINKWATCH_SHARED";
const HOSTS: &str = "SINKWATCH_HOSTS";
const ASKS: &str = "sinkwatch.ask.>";
const REPORTS: [Stream; 3] = [Stream::Events, Stream::Checkpoints, Stream::Heartbeats];

fn user(nkey: &str, publish: &[String], subscribe: &[String]) -> String {
    json!({"nkey": nkey, "permissions": {"publish": publish, "subscribe": subscribe}}).to_string()
}

fn host(name: &MemberName, nkey: &str) -> String {
    let own = REPORTS.into_iter().chain([Stream::Fingerprints]).map(|it| subjects::of_host(it.topic(), name));
    let others = [subjects::reply(&subjects::token(name), "*.*"), Stream::Totals.subjects(), format!("{HOSTS_API}.>")];
    let both = [HINT.into(), subjects::of_host("twin", name) + ".*"];
    let asks = [None, Some(name)].map(|host| subjects::ask(host, "*.*"));
    let publish = Vec::from_iter(own.chain(others).chain(both.clone()));
    user(nkey, &publish, &[&asks[..], &[subjects::inbox(name) + ".>"], &both].concat())
}

fn person(name: &MemberName, nkey: &str, role: Role) -> String {
    let (exchange, api) = (subjects::token(name) + ".*", |request| format!("{PEOPLES_API}.STREAM.{request}"));
    let mut publish = vec![format!("sinkwatch.ask.*.{exchange}"), api("MSG.GET.*"), api("INFO.*")];
    publish.extend([Stream::Orders.subjects(), api("CREATE.*")].into_iter().filter(|_| role == Role::Operator));
    user(nkey, &publish, &[subjects::reply("*", &exchange), subjects::inbox(name) + ".>"])
}

/// What hosts may send to each account: its subject there, and the one that they use.
fn services(account: &str) -> Vec<(String, String)> {
    let api = |verb, stream: Stream| {
        let [there, here] = [PEOPLES_API, HOSTS_API].map(|api| format!("{api}.STREAM.{verb}.{}", stream.name()));
        (there, here)
    };
    let same = |subject: String| (subject.clone(), subject);
    if account == PEOPLE {
        let reports = REPORTS.map(Stream::subjects).into_iter().chain([subjects::reply("*", "*.*")]);
        return reports.map(same).chain([api("MSG.GET", Stream::Orders)]).collect();
    }
    let of =
        |stream: Stream| [same(stream.subjects()), api("MSG.GET", stream), api("INFO", stream), api("CREATE", stream)];
    [Stream::Totals, Stream::Fingerprints].into_iter().flat_map(of).collect()
}

fn account(name: &str, has_streams: bool, lists: &[(&str, Vec<String>)]) -> String {
    let mut text = format!("{name} {{\n{}", if has_streams { "  jetstream: enabled\n" } else { "" });
    for (key, items) in lists {
        let _ = writeln!(
            text,
            "  {key}: [\n{}  ]",
            items.iter().map(|item| format!("    {item}\n")).collect::<Vec<_>>().concat()
        );
    }
    text + "}\n"
}

pub fn render(registry: &Registry) -> String {
    let exports =
        |account| Vec::from_iter(services(account).iter().map(|(there, _)| json!({"service": there}).to_string()));
    let imports = |account| {
        let import = move |(there, here): (String, String)| {
            let mut import = json!({"service": {"account": account, "subject": there}});
            if here != there {
                import["to"] = here.into();
            }
            import.to_string()
        };
        services(account).into_iter().map(import)
    };
    let (asks_out, asks_in) = (json!({"stream": ASKS}), json!({"stream": {"account": PEOPLE, "subject": ASKS}}));
    // An export is open to every account of the server unless it names some.
    let for_hosts = |exports: Vec<String>| {
        exports.iter().map(|it| it.replacen('{', &format!("{{\"accounts\":[\"{HOSTS}\"],"), 1)).collect()
    };
    let people = registry.people.iter().map(|(name, it)| person(name, &it.nkey, it.person.role)).collect();
    let hosts = registry.hosts.iter().map(|(name, it)| host(name, &it.nkey)).collect();
    [
        "# Written by `sinkwatch fleet`, which replaces it at every change. It holds no secret.\n".into(),
        account(
            PEOPLE,
            true,
            &[("exports", for_hosts([exports(PEOPLE), vec![asks_out.to_string()]].concat())), ("users", people)],
        ),
        account(SHARED, true, &[("exports", for_hosts(exports(SHARED)))]),
        account(
            HOSTS,
            false,
            &[
                ("imports", imports(PEOPLE).chain(imports(SHARED)).chain([asks_in.to_string()]).collect()),
                ("users", hosts),
            ],
        ),
    ]
    .concat()
}
