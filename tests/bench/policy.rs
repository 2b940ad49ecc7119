//! The policy in force during a measurement: any number of rules, of every kind that people write.

use std::fmt::Write;

/// How many rules the targets are stated for.
pub const USUAL: usize = 1000;

/// Whether the policy can block or label a read. If so, the `compat` tier stops every open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    Ruled,
    Free,
}

/// What a real policy starts with. The patterns begin with `**`, so no path is ruled out before its last byte.
const FIRST: [&str; 10] = [
    "sink: {read: '**/.ssh/id_*'}, unless: {program: /usr/bin/ssh}",
    "sink: {write: ['**/.bashrc', '**/.git/hooks/*']}, except: ['**/*.sample']",
    "sink: {exec: '**/git', args: [push, [--force, -f]]}",
    "sink: {connect: '*'}, denied_sources: [web, secret], except: ['127.0.0.0/8']",
    "sink: {tool: send_email, field: [to, cc]}, allowed_sources: [user, 'list:team']",
    "sink: {read: '**/.aws/credentials'}, denied_sources: [web]",
    "sink: {write: '/etc/**'}, denied_sources: [web]",
    "sink: {exec: ['**/nc', '**/socat']}, denied_sources: [web]",
    "sink: {connect: '*.paste.example'}",
    "sink: {connect: 'unix:**/docker.sock'}",
];

/// A policy for a [`Scene`](sinkwatch_tests::Scene), with `count` rules named `r0` and up. It ends in the list of
/// rules, so a caller can append its own as `  - {rule: …}` lines.
///
/// Ordinary work in the scratch folder and on loopback violates none of them, whatever its labels.
pub fn mixed(count: usize, reads: Reads) -> String {
    let mut policy = String::from("sources: [secret]\nlists: {team: ['*@example.com']}\n");
    policy += "tools: {fetch_page: {returns: web}}\n";
    if reads == Reads::Ruled {
        policy += "files: [{path: '**/.env', label: secret}]\n";
    }
    policy += "rules:\n";
    for number in 0..count {
        let rule = FIRST.get(number).map_or_else(|| rule(number), |&rule| rule.to_owned());
        let rule = if reads == Reads::Ruled { rule } else { rule.replace("{read:", "{write:") };
        writeln!(policy, "  - {{rule: r{number}, {rule}}}").unwrap();
    }
    policy
}

fn rule(number: usize) -> String {
    let word = word(number);
    match number % 12 {
        0 => format!("sink: {{read: /etc/{word}/config.yaml}}, unless: {{program: /usr/sbin/{word}}}"),
        1 => format!("sink: {{read: '**/{word}/*.key'}}, denied_sources: [web]"),
        2 => format!("sink: {{write: '/srv/{word}/**'}}, except: ['/srv/{word}/cache/**']"),
        3 => format!("sink: {{write: '**/{word}.conf'}}, allowed_sources: [user]"),
        4 => format!("sink: {{exec: '**/{word}'}}, denied_sources: [web, secret]"),
        5 => format!("sink: {{exec: '**/{word}', args: [deploy, '--{word}=*']}}"),
        6 => format!("sink: {{connect: '10.{}.{}.0/24:443'}}", number / 256 % 256, number % 256),
        7 => format!("sink: {{connect: '*.{word}.example'}}, denied_sources: [secret], unless: {{tool: {word}_sync}}"),
        8 => format!("sink: {{tool: {word}_send, field: to}}, allowed_sources: [user, 'list:team']"),
        9 => format!("sink: {{tool: '{word}_*', field: body}}, denied_sources: [secret]"),
        10 => format!("sink: {{read: '/var/lib/{word}/**'}}, on_violation: alert"),
        _ => format!("sink: {{write: '/opt/{word}/bin/*'}}, unless: {{tool: {word}_install}}"),
    }
}

/// A name of eight letters that no other number has. Neighbours share no prefix, which would flatter the automata.
fn word(number: usize) -> String {
    const CONSONANTS: &[u8; 16] = b"bcdfghklmnprstvz";
    const VOWELS: &[u8; 4] = b"aeio";
    // An odd factor permutes the 24 bits that the four syllables spell.
    let bits = number.wrapping_mul(0x9e_3779);
    let syllables = (0..4).map(|place| bits >> (6 * place));
    syllables.flat_map(|bits| [CONSONANTS[bits % 16], VOWELS[bits / 16 % 4]]).map(char::from).collect()
}
