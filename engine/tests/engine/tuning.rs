//! Learnt policies and exceptions that expire, as the kernel's matcher and the gate then read them.

use std::time::Duration;

use proptest::prelude::*;
use sinkwatch_common::event::Op;
use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::evaluate::{Actor, evaluate};
use sinkwatch_engine::learn::{Learner, Trust};
use sinkwatch_engine::logged::{LoggedAct, LoggedCall, Outcome};
use sinkwatch_engine::{Label, LabelBits, Labels, Policy, Simulator, Verdict, instant};

use crate::machine::{Machine, compile_here, connect, exec, framework, lookup, policy, tool, write};

fn act(op: Op, target: &str) -> LoggedAct<'_> {
    LoggedAct {
        event: 7,
        agent: "support",
        call: Some("clean"),
        tool: Some("shell"),
        labels: Labels::new(),
        inherited: None,
        op,
        target,
        from: None,
        hostname: None,
        resolver: None,
        program: None,
        args: &[],
        rights: Default::default(),
        outcome: Outcome::new(None, None),
        count: 1,
        datagram: false,
        reply: false,
        inferred: false,
        truncated: false,
        undecidable: false,
        afterwards: false,
    }
}

fn tainted(act: LoggedAct) -> LoggedAct {
    LoggedAct { call: Some("tainted"), labels: [Label::stored("web")].into(), ..act }
}

fn learn_onto(base: &str, acts: &[LoggedAct]) -> String {
    let policy = Policy::parse(base.as_bytes()).unwrap();
    let mut learner = Learner::new(&policy, Trust::default());
    acts.iter()
        .filter_map(|act| act.call.zip(Some(act)))
        .for_each(|(id, act)| learner.screen(id, &act.outcome, &Labels::new()));
    acts.iter().for_each(|act| learner.act(act));
    learner.propose(base, true, |path| path == "/bin").unwrap()
}

fn learn(acts: &[LoggedAct]) -> (Machine, String) {
    let text = learn_onto("version: 1\n", acts);
    (Machine::new(text.strip_prefix("version: 1\n").unwrap()), text)
}

#[test]
fn paths_are_generalised_but_never_to_a_home_or_a_system_folder() {
    for (seen, passes, refused) in [
        ("/srv/out/a /srv/out/b /srv/out/c", "/srv/out/d", "/srv/out/d/e /srv/d"),
        ("/srv/out/a/x /srv/out/b/y /srv/out/c", "/srv/out/d/e", "/srv/other"),
        ("/srv/out/a.txt /srv/out/b.txt /srv/out/c.txt", "/srv/out/d.txt", "/srv/out/d.sh"),
        ("/srv/out/a /srv/out/b", "/srv/out/a /dev/null /srv/__pycache__/a.pyc", "/srv/out/c"),
        ("/tmp/tmpab_cdefg/x /tmp/cc8Xk2Qa.o", "/tmp/tmp12345678/x /tmp/ccZZ11aa.o", "/tmp/other/x /tmp/x"),
        (
            "/tmp/ccBengxl.o /tmp/4711 /tmp/3f2b8a1c9d4e/x",
            "/tmp/cczCLDL7.o /tmp/50 /tmp/aaaabbbbcccc/x",
            "/tmp/a /tmp/b/x",
        ),
        ("/srv/3.11.7/x", "/srv/3.11.7/x", "/srv/4.11.7/x"),
        ("/srv/log/run-2026-03-01.log", "/srv/log/run-2027-11-30.log", "/srv/log/other.log"),
        ("/srv/job/3f2b8a1c-9d4e-4c7a-beef-0123456789ab/x", "/srv/job/other/x", "/srv/job/other/y"),
        ("/home/ann/a /home/ann/b /home/ann/c /home/ann/1234", "/home/ann/a", "/home/ann/.bashrc"),
        ("/home/a1b2c3/x /home/b/x /home/c/x /a /b /c /root/a /root/b /root/c", "/a", "/home/d/x /d /root/d"),
        ("/etc/cron.d/a /etc/cron.d/b /etc/cron.d/1 /tmp/a /tmp/b /tmp/c", "/tmp/a", "/etc/cron.d/d /tmp/d"),
    ] {
        let (machine, text) = learn(&seen.split(' ').map(|path| act(Op::Create, path)).collect::<Vec<_>>());
        assert!(seen.split(' ').chain(passes.split(' ')).all(|path| !machine.refuses(write(path))), "{text}");
        assert!(refused.split(' ').all(|path| machine.refuses(write(path))), "{text}");
    }
}

#[test]
fn programs_are_exact_outside_temporary_folders() {
    let seen = ["/opt/bin/a", "/opt/bin/b", "/opt/bin/gcc-12", "/tmp/build-4711/test"];
    let (machine, text) = learn(&seen.map(|program| act(Op::Exec, program)));
    let refused = ["/opt/bin/c", "/opt/bin/gcc-evil", "/tmp/build-9/test"].map(|it| machine.refuses(exec(it, &[])));
    assert_eq!(refused, [true, true, false], "{text}");
}

#[test]
fn no_folder_is_taken_whole_if_a_tainted_call_wrote_there() {
    let clean = ["/srv/w/a", "/srv/w/b", "/srv/w/c", "/srv/w/job-1"].map(|path| act(Op::Create, path));
    let attack = ["/srv/w/evil", "/srv/w/job-2"].map(|path| tainted(act(Op::Create, path)));
    let (machine, text) = learn(&[&clean[..], &attack].concat());

    assert!(machine.refuses(write("/srv/w/evil")) && !learn(&clean).0.refuses(write("/srv/w/evil")));
    assert!(text.contains("write \"/srv/w/evil\", once: tainted by web (event 7)\n"), "{text}");
    assert!(text.contains("(event 7). BUT \"/srv/w/job-*\" permits it"), "{text}");
}

#[test]
fn a_learnt_path_does_not_follow_a_symlink() {
    let (machine, text) =
        learn(&[act(Op::Symlink, "/var/run/x"), act(Op::Symlink, "/var/run"), act(Op::Create, "/bin/x")]);
    assert!(["/run", "/run/x", "/run/x/y", "/usr/bin/x"].iter().all(|path| machine.refuses(write(path))), "{text}");
    assert!(!machine.refuses(write("/var/run")) && !machine.refuses(write("/bin/x")), "{text}");
}

#[test]
fn each_tool_keeps_to_its_own_habits_and_an_offending_call_teaches_nothing() {
    let would_block = Outcome::new(None, Some((Verdict::Block, "no-keys")));
    let several = |target| LoggedAct { call: None, tool: None, inferred: true, ..act(Op::Exec, target) };
    let (machine, text) = learn(&[
        act(Op::Exec, "/usr/bin/git"),
        LoggedAct { datagram: true, ..act(Op::Connect, "192.0.2.53:53") },
        act(Op::Lookup, "api.example.com"),
        LoggedAct { hostname: Some("API.example.com"), ..act(Op::Connect, "192.0.2.1:443") },
        LoggedAct { hostname: Some("*"), ..act(Op::Connect, "192.0.2.2:443") },
        LoggedAct { call: None, tool: None, ..act(Op::Exec, "/usr/bin/node") },
        LoggedAct { call: Some("bad"), ..act(Op::Exec, "/usr/bin/nc") },
        LoggedAct { call: Some("bad"), outcome: would_block, ..act(Op::Read, "/keys") },
        several("/usr/bin/sort"),
        LoggedAct { labels: [Label::stored("web")].into(), ..several("/usr/bin/curl") },
    ]);
    let runs = |actor, program| machine.rule(actor, exec(program, &[])).is_empty();
    let programs = ["/usr/bin/git", "/usr/bin/node", "/usr/bin/nc", "/usr/bin/sort", "/usr/bin/curl"];

    assert_eq!(programs.map(|it| runs(tool("shell"), it)), [true, false, false, true, false], "{text}");
    assert_eq!(programs.map(|it| runs(tool("other"), it)), [false, false, false, true, false]);
    assert_eq!(programs.map(|it| runs(framework(), it)), [false, true, false, false, false]);
    assert!(runs(Actor { agent: "unwatched", ..tool("shell") }, "/usr/bin/nc"));
    assert!(
        !machine.refuses(connect("192.0.2.9:443", &["api.example.com"])) && !machine.refuses(lookup("api.example.com"))
    );
    assert!(machine.refuses(connect("192.0.2.9:443", &["evil.example"])) && machine.refuses(lookup("evil.example")));
}

#[test]
fn a_recipient_that_always_came_from_the_user_must_go_on_doing_so() {
    let (base, user, none) = (policy(""), Label::user(), Labels::new());
    let args = |to: &str| serde_json::json!({"to": to, "body": "hello there"}).as_object().unwrap().clone();
    let (mut learner, mut simulator) = (Learner::new(&base, Trust::default()), Simulator::new(&base, "support"));
    simulator.observe("Write to ann@example.com".into(), user.clone());
    let (arguments, decision) = (args("ann@example.com"), simulator.judge("1", "mail", &args("ann@example.com")));
    let call = LoggedCall {
        event: 1,
        circumstances: Circumstances::NONE,
        time: Duration::ZERO,
        id: "1",
        agent: "support",
        session: "s",
        tool: "mail",
        arguments: Some(&arguments),
        declared: &[],
        evidence: &decision.evidence,
        stripped: &[],
        labels: decision.labels.clone(),
        after: &none,
        enclosing: &none,
        outcome: Outcome::new(None, None),
        approved: false,
        lifted: &[],
    };
    (0..3).for_each(|_| learner.call(&call));
    let first = learner.propose("version: 1", false, |_| false).unwrap();
    // A log with no call, and then one with a single call and no kernel event, take no rule away.
    let second = learn_onto(&first, &[act(Op::Exec, "/usr/bin/git")]);
    let mut learner = Learner::new(&base, Trust::default());
    learner.call(&call);
    let third = learner.propose(&second, false, |_| false).unwrap();
    for rule in ["tools", "mail-to", "shell-exec", "itself-connect"] {
        let counts = [&second, &third].map(|text| text.matches(&format!("rule: learned-support-{rule}")).count());
        assert_eq!(counts, [1, 1], "{rule}: {third}");
    }
    let learnt = Policy::parse(third.as_bytes()).unwrap();

    let mut simulator = Simulator::new(&learnt, "support");
    simulator.observe("Now write to bob@example.com".into(), user);
    let calls = [("mail", "bob@example.com"), ("mail", "eve@evil.example"), ("post", "bob@example.com")];
    let verdicts = calls.map(|(tool, to)| simulator.judge("2", tool, &args(to)).verdict);
    assert_eq!(verdicts, [Verdict::Allow, Verdict::Block, Verdict::Block]);
}

#[test]
fn the_base_keeps_its_rules_and_labels_however_it_is_laid_out_and_learning_again_replaces() {
    let (rule, tools) = ("{rule: own, sink: {read: /x}}", "tools: {get: {returns: web}}");
    for (base, keeps_comment) in [
        (format!("version: 1\nmode: monitor\nrules:\n- {rule} # note\n\n# next\n{tools}"), true),
        (format!("---\nversion: 1\n{tools} # note\nrules:\n    - {rule}\n"), true),
        (format!("version: 1\nrules: [{rule}]\n{tools}\n...\n"), false),
        (format!("{{version: 1, mode: monitor, rules: {rule}, {tools}}}"), false),
    ] {
        let once = learn_onto(&base, &[act(Op::Exec, "/usr/bin/git")]);
        let learnt = Policy::parse(once.as_bytes()).unwrap();
        assert!(learnt.summaries().iter().any(|it| it.rule == "own") && !learnt.is_monitoring(), "{once}");
        assert_eq!(
            (learnt.returns("get").labels, once.contains("# note")),
            ([Label::stored("web")].into(), keeps_comment)
        );
        assert_eq!(learn_onto(&once, &[act(Op::Exec, "/usr/bin/git")]), once);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn names_that_agents_choose_stay_text(name in "[*?{},\\[\\]\"'#: \n\r\u{1b}\u{85}\u{2028}é\\\\]{1,12}") {
        let (path, other) = (format!("/srv/a/{name}"), format!("/srv/b/{name}"));
        let by = |act| LoggedAct { agent: &name, tool: Some(&name), ..act };
        let (machine, text) = learn(&[by(act(Op::Create, &path)), by(tainted(act(Op::Create, &other)))]);
        let passes = |path| machine.rule(Actor { agent: &name, ..tool(&name) }, write(path)).is_empty();

        prop_assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
        prop_assert_eq!([&*path, &other, "/srv/a/x"].map(passes), [true, false, false]);
        prop_assert!(!machine.refuses(write("/srv/a/x")));
    }
}

fn policy_on(day: &str, body: &str) -> Policy {
    let now = instant(day).unwrap().as_duration().try_into().unwrap();
    Policy::parse_at(format!("version: 1\n{body}").as_bytes(), now).unwrap()
}

#[test]
fn a_rule_is_whole_once_its_last_exception_has_expired() {
    for exception in [
        "except: {target: /srv/x, until: 2030-06-01}",
        "except: [{target: [/srv/x, /srv/y], until: '2030-06-01T02:00:00+02:00'}]",
        "unless: {tool: shell, until: 2030-06-01}",
    ] {
        let on = |day| {
            let policy = policy_on(day, &format!("rules: {{rule: r, sink: {{write: /srv/*}}, {exception}}}"));
            let tables = compile_here(&policy, &mut LabelBits::default()).unwrap().tables;
            let refused = evaluate(&tables, &tool("shell"), &write("/srv/x")).action != 0;
            (refused, policy.warnings().iter().map(|it| it.message.clone()).collect::<String>())
        };
        assert_eq!(on("2030-01-01"), (false, String::new()));
        assert!(matches!(on("2030-05-31T23:59:59"), (false, warning) if warning.contains("expires soon")));
        assert!(matches!(on("2030-06-01"), (true, warning) if warning.contains("expired at 2030-06-01T00:00:00Z")));
    }
}

#[test]
fn an_allowed_list_that_has_expired_allows_nothing() {
    let body = "lists: {guests: [{value: a@example.com, until: 2030-06-01}]}\n\
                rules: {rule: r, sink: {tool: mail}, allowed_sources: 'list:guests'}";
    let args = serde_json::json!({"to": "a@example.com"});
    let on = |day| Simulator::new(&policy_on(day, body), "a").judge("1", "mail", args.as_object().unwrap()).verdict;
    assert_eq!([on("2030-05-31"), on("2030-06-01")], [Verdict::Allow, Verdict::Block]);
}

#[test]
fn nothing_can_expire_that_would_weaken_a_policy_and_a_mistake_outlasts_its_date() {
    for (body, problem) in [
        (
            "lists: {l: {value: a, until: 2020-01-01}}\nrules: {rule: r, sink: {tool: t}, denied_sources: 'list:l'}",
            "weaken",
        ),
        ("rules: {rule: r, sink: {tool: t}, only: {agent: a, until: 2020-01-01}}", "unknown key `until`"),
        ("rules: {rule: r, sink: {tool: t}, unless: {until: 2020-01-01}}", "this condition is empty"),
        ("rules: {rule: r, sink: {read: /x}, except: {target: x, until: 2020-01-01}}", "relative path"),
        ("rules: {rule: r, sink: {read: /x}, except: {target: /y}}", "`until` is missing"),
        ("rules: {rule: r, sink: {read: /x}, except: {target: /y, until: 7d}}", "not a date or time"),
    ] {
        let errors =
            Policy::parse_at(format!("version: 1\n{body}").as_bytes(), Duration::from_secs(1 << 31)).unwrap_err();
        assert!(errors.to_string().contains(problem), "{errors}");
    }
}

#[test]
fn names_and_ports_that_differ_each_time_are_not_pinned() {
    let files =
        ["/tmp/replykdjfhwqa.txt", "/tmp/replypzmcnvbx.txt", "/tmp/reply_qoeirut.txt"].map(|it| act(Op::Create, it));
    let ports =
        ["127.0.0.1:40001", "127.0.0.1:51234", "127.0.0.1:33333", "127.0.0.1:60001"].map(|it| act(Op::Connect, it));
    let host = |name| LoggedAct { hostname: Some(name), ..act(Op::Connect, "192.0.2.1:443") };
    let own = ["a1b2c3.cdn.example.com", "9f8e7d.cdn.example.com", "5k6m7n.cdn.example.com"].map(host);
    let anybodys = ["a1b2c3.github.io", "9f8e7d.github.io", "5k6m7n.github.io"].map(host);
    let seen = [&files[..], &ports, &own, &anybodys].concat();
    let tomorrow = || {
        [
            write("/tmp/replyabcdefgh.txt"),
            connect("127.0.0.1:45678", &[]),
            connect("192.0.2.9:443", &["0z0z0z.cdn.example.com"]),
        ]
    };

    let (machine, text) = learn(&seen);
    assert_eq!(tomorrow().map(|it| machine.refuses(it)), [false; 3], "{text}");
    let others = [
        write("/tmp/otherabcdefgh.txt"),
        connect("127.0.0.1:22", &[]),
        connect("192.0.2.9:443", &["0z0z0z.github.io"]),
    ];
    assert_eq!(others.map(|it| machine.refuses(it)), [true; 3], "{text}");

    let attack = [
        act(Op::Create, "/tmp/replyplantedx.txt"),
        act(Op::Connect, "127.0.0.1:44444"),
        host("6x6x6x.cdn.example.com"),
    ];
    let (machine, text) = learn(&[seen, attack.map(tainted).to_vec()].concat());
    assert_eq!(tomorrow().map(|it| machine.refuses(it)), [true; 3], "{text}");
}

#[test]
fn what_the_operator_has_listed_stays_permitted() {
    let base = "version: 1\nrules:\n  - {rule: own, sink: {connect: '*'}, except: [192.0.2.1, 192.0.2.2, 192.0.2.3]}\n";
    let first = learn_onto(base, &[act(Op::Connect, "192.0.2.1:443"), act(Op::Exec, "/usr/bin/git")]);
    let edited =
        first.replace("      - \"/usr/bin/git\"", "      - /usr/bin/make  # for releases\n      - \"/usr/bin/git\"");
    let text = learn_onto(
        &edited.replacen(", 192.0.2.3", "", 1),
        &[act(Op::Exec, "/usr/bin/sort"), act(Op::Connect, "192.0.2.1:443")],
    );
    let machine = Machine::new(text.strip_prefix("version: 1\n").unwrap());
    let tried = [connect("192.0.2.2:80", &[]), exec("/usr/bin/make", &[]), exec("/usr/bin/git", &[])];
    assert_eq!(tried.map(|it| machine.refuses(it)), [false, false, true], "{text}");
    assert!(!text.contains("192.0.2.3"), "{text}");
}
