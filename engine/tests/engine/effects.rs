//! A tool may do what it declares, and no more.

use sinkwatch_engine::Verdict;
use sinkwatch_engine::evaluate::{Actor, Move};

use crate::machine::*;

#[test]
fn no_effects_means_only_reading() {
    let machine = Machine::new("tools: {shell: {effects: []}}");
    let (ip, name) = (connect("192.0.2.1:80", &[]), lookup("a.example"));
    let programs = ["/usr/bin/ls", "deleted:/a", "/memfd:a", "/a/__pycache__/b"].map(|program| exec(program, &[]));
    for operation in [write("/a"), ip, name, unix("/a"), unix("@a")].into_iter().chain(programs) {
        assert_eq!(machine.rule(tool("shell"), operation), "effects:shell", "{operation:?}");
        assert_eq!((machine.rule(tool("other"), operation), machine.rule(framework(), operation)), ("", ""));
    }
    let incidental = ["/dev/null", "/dev/tty", "/dev/ptmx", "/dev/pts/3", "/a/__pycache__"].map(write);
    let cached = rename(Move::File, "/a/__pycache__/b.pyc.1", "/a/__pycache__/b.pyc");
    for operation in [read("/a"), unix("/run/sinkwatch.sock"), cached].into_iter().chain(incidental) {
        assert!(!machine.refuses(operation), "{operation:?}");
    }
    assert!(machine.compiled.guards_unix && !machine.compiled.guards_reads);
}

#[test]
fn narrowed_effects() {
    let machine = Machine::new(
        "tools: {shell: {effects: [exec, {write: /w/**, read: /r/**}, {connect: a.example}], on_violation: kill}}",
    );
    let named = connect("192.0.2.1:80", &["a.example"]);
    for operation in [exec("/a", &[]), write("/w/a"), read("/r/a"), named, rename(Move::Folder, "/w/a", "/w/b")] {
        assert_eq!(machine.verdict(tool("shell"), operation), Verdict::Allow, "{operation:?}");
    }
    for operation in [write("/r/a"), read("/w/a"), connect("192.0.2.1:80", &[])] {
        assert_eq!(machine.verdict(tool("shell"), operation), Verdict::Kill, "{operation:?}");
    }
    assert!(machine.compiled.guards_reads);
    assert!(machine.compiled.rules[0].reason.contains("exec, read (/r/**), write (/w/**), connect (a.example)"));
}

#[test]
fn the_most_specific_entry_with_the_key_decides() {
    let body = "tools:
      '*': {effects: [], returns: memory}
      'fs_*': {effects: write}
      fs_run: {effects: [exec, write, connect]}
      fs_read: {returns: file}";
    let machine = Machine::new(body);
    let rules = |operation| ["other", "fs_read", "fs_run"].map(|name| machine.rule(tool(name), operation));
    assert_eq!(rules(write("/a")), ["effects:*", "", ""]);
    assert_eq!(rules(exec("/a", &[])), ["effects:*", "effects:fs_*", ""]);
    assert_eq!(machine.rule(framework(), write("/a")), "");
    let returns = |name| policy(body).returns(name).labels.first().unwrap().to_string();
    assert_eq!([returns("fs_read"), returns("fs_run")], ["file", "memory"]);
}

#[test]
fn an_agent_widens_all_its_tools() {
    let machine = Machine::new(
        "tools: {shell: {effects: []}}\nagents: {support: {effects: {write: /log/*}}, 'dev-*': {effects: write}}",
    );
    let refused = |operation| {
        ["support", "dev-1", "other"].map(|agent| !machine.rule(Actor { agent, ..tool("shell") }, operation).is_empty())
    };
    assert_eq!(refused(write("/log/a")), [false, false, true]);
    assert_eq!(refused(write("/a")), [true, false, true]);
    assert_eq!(refused(exec("/a", &[])), [true; 3]);
}
