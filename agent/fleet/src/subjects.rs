//! The subjects of a fleet. `setup::accounts` says who may use which.

use sinkwatch_api::fleet::MemberName;

pub const ORDERS: &str = "sinkwatch.orders.current";
pub const HOSTS: &str = "sinkwatch.orders.hosts";
/// A host says here that it has shared fingerprints, so that the others need not poll often.
pub const HINT: &str = "sinkwatch.hint";
/// Where hosts find the few requests of the JetStream API that they may make.
pub const HOSTS_API: &str = "sinkwatch.api";
pub const PEOPLES_API: &str = "$JS.API";

/// A dot would start another token, and no name has a tilde.
pub fn token(name: &MemberName) -> String {
    name.as_str().replace('.', "~")
}

/// The host in `sinkwatch.TOPIC.HOST…`, which the server lets only that host publish to.
pub fn host_of(subject: &str) -> Option<MemberName> {
    subject.split('.').nth(2)?.replace('~', ".").parse().ok()
}

pub fn policy(digest: &str) -> String {
    format!("sinkwatch.orders.policy.{digest}")
}

pub fn of_host(topic: &str, host: &MemberName) -> String {
    format!("sinkwatch.{topic}.{}", token(host))
}

pub fn inbox(member: &MemberName) -> String {
    of_host("inbox", member)
}

/// To all processes that are logged in as `host`, or to one of them.
pub fn twin(host: &MemberName, process: Option<u64>) -> String {
    format!("{}.{}", of_host("twin", host), process.map_or("all".into(), |it| it.to_string()))
}

/// To one host or to all. `exchange` is two tokens: who asks, and a nonce.
pub fn ask(host: Option<&MemberName>, exchange: &str) -> String {
    format!("sinkwatch.ask.{}.{exchange}", host.map_or("_all".into(), token))
}

pub fn exchange_of(ask: &str) -> Option<&str> {
    ask.splitn(4, '.').nth(3)
}

pub fn reply(host: &str, exchange: &str) -> String {
    format!("sinkwatch.reply.{host}.{exchange}")
}
