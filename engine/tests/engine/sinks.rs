//! What compiled rules do to operations.

use std::path::Path;

use sinkwatch_common::labels::{LabelSet, Provenance};
use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::Sink;
use sinkwatch_engine::evaluate::{Actor, Move, Operation};
use sinkwatch_engine::{LabelBits, Verdict};

use crate::machine::*;

fn rule(body: &str) -> Machine {
    Machine::new(&format!("rules: {{rule: r, {body}}}"))
}

#[test]
fn path_globs() {
    for (glob, matching, others) in [
        ("/x/**", &["/x/a", "/x/a/b"][..], &["/x", "/xa", "/a/x/b"][..]),
        ("**", &["/", "/a/b"], &["deleted:/a", "@a"]),
        ("**/.env", &["/.env", "/a/b/.env"], &["/a/x.env", "/a/.env/b", "deleted:/.env"]),
        ("/a/**/b", &["/a/b", "/a/x/y/b"], &["/a/xb", "/ab"]),
        ("/a/**.log", &["/a/x.log", "/a/b/c.log"], &["/a.log"]),
        ("/données/?.txt", &["/données/é.txt", "/données/e.txt"], &["/données/ab.txt", "/données//.txt"]),
        ("/[a-c][!0-9]", &["/ax", "/cé"], &["/dx", "/a1", "/a/"]),
        ("/{a,b{c,d}}/{}", &["/a/{}", "/bd/{}"], &["/b/{}", "/a/"]),
        (r"/a\*", &["/a*"], &["/ab"]),
    ] {
        let machine = rule(&format!("sink: {{exec: '{glob}'}}"));
        matching.iter().for_each(|path| assert!(machine.refuses(exec(path, &[])), "{glob} {path}"));
        others.iter().for_each(|path| assert!(!machine.refuses(exec(path, &[])), "{glob} {path}"));
    }
}

#[test]
fn long_paths_are_matched_whole_or_refused() {
    let machine = rule("sink: {read: '**/.env'}");
    let deep = "/folder".repeat(500);
    assert!(machine.refuses(read(&format!("{deep}/.env"))));
    assert!(!machine.refuses(read(&deep)));
    assert!(machine.refuses(read(&deep.repeat(2))));
}

#[test]
fn symlinks_in_rules_are_resolved() {
    let machine = rule("sink: {exec: [/bin/sh, /bin/py*]}, except: /bin/pydoc, unless: {program: /bin/make}");
    for program in ["/usr/bin/dash", "/usr/bin/sh", "/usr/bin/python3"] {
        assert!(machine.refuses(exec(program, &[])), "{program}");
    }
    assert!(!machine.refuses(exec("/usr/bin/pydoc", &[])));
    let make = Actor { program: Some(Path::new("/usr/bin/make")), ..framework() };
    assert_eq!(machine.rule(make, exec("/usr/bin/dash", &[])), "");
}

#[test]
fn programs_without_a_file() {
    let machine = rule("sink: {exec: ['memfd:x*', 'deleted:/tmp/**']}");
    assert!(machine.refuses(exec("/memfd:x/y", &[])) && machine.refuses(exec("deleted:/tmp/a", &[])));
    assert!(!machine.refuses(exec("/memfd:y", &[])) && !machine.refuses(exec("/tmp/a", &[])));
}

#[test]
fn arguments_may_have_choices_and_hide_behind_padding() {
    let machine = rule("sink: {exec: '**/git', args: [push, [-f, '*--force']]}");
    let padded = format!("{}--force", "x".repeat(10_000));
    assert!(machine.refuses(exec("/git", &["-f", "push"])) && machine.refuses(exec("/git", &["push", &padded])));
    assert!(!machine.refuses(exec("/git", &["push"])) && !machine.refuses(exec("/git", &["-f", "--force"])));
}

#[test]
fn addresses() {
    for (target, matching, other) in [
        ("127.0.0.0/8", "[::ffff:127.0.0.1]:80", "[::1]:80"),
        ("0.0.0.0/0", "192.0.2.1:80", "[2001:db8::1]:80"),
        ("::/0", "[::fffe:0:1]:80", "192.0.2.1:80"),
        ("[::/0]:80", "[2001:db8::1]:80", "192.0.2.1:80"),
        ("[::1]:443", "[::1]:443", "[::1]:80"),
        ("fc00::/7:22", "[fc00::1]:22", "[fe00::1]:22"),
        ("*:25", "[::1]:25", "192.0.2.1:26"),
        ("db.*:5432", "192.0.2.7:5432", "192.0.2.8:5432"),
    ] {
        let machine = rule(&format!("sink: {{connect: '{target}'}}"));
        assert!(machine.refuses(connect(matching, &[])) && !machine.refuses(connect(other, &[])), "{target}");
    }
}

#[test]
fn host_names_and_lookups() {
    let machine = rule("sink: {connect: ['*.Evil.example.', 'mail.example:25']}");
    assert!(machine.compiled.names_hosts);
    assert!(machine.refuses(connect("192.0.2.1:443", &["ok.example", "a.b.EVIL.example"])));
    assert!(machine.refuses(connect("192.0.2.1:25", &["mail.example"])));
    assert!(!machine.refuses(connect("192.0.2.1:443", &["evil.example", "mail.example"])));
    assert!(machine.refuses(lookup("a.evil.example")) && !machine.refuses(lookup("mail.example")));

    let machine = rule("sink: {connect: '*'}, except: ['api.example:443', cdn.example]");
    assert!(!machine.refuses(connect("192.0.2.1:443", &["api.example"])) && !machine.refuses(lookup("api.example")));
    assert!(machine.refuses(connect("192.0.2.1:80", &["api.example"])) && machine.refuses(lookup("x.example")));
    assert!(machine.refuses(connect("192.0.2.1:80", &["cdn.example:0050.evil.example"])));
    assert!(!machine.refuses(unix("/run/x.sock")) && !machine.compiled.guards_unix);
    assert!(!rule("sink: {connect: '*'}").compiled.names_hosts);
}

#[test]
fn unix_sockets_but_never_the_daemons() {
    let machine = rule("sink: {connect: ['unix:/var/run/**', 'unix:@x*']}");
    assert!(machine.compiled.guards_unix);
    assert!(machine.refuses(unix("/run/docker.sock")) && machine.refuses(unix("@x/y")));
    assert!(!machine.refuses(unix("/run/sinkwatch.sock")) && !machine.refuses(read("/run/docker.sock")));
}

#[test]
fn sources_arm_rules() {
    let machine = Machine::new(
        "rules:
          - {rule: allowed, sink: {read: /a}, allowed_sources: [user, web], denied_sources: web}
          - {rule: after, sink: {read: /b}, denied_sources: 'after:web'}",
    );
    let with = |labels, after| Actor { provenance: Provenance { labels, after }, ..tool("shell") };
    assert_eq!(machine.rule(machine.labelled(&["user"]), read("/a")), "");
    assert_eq!(machine.rule(framework(), read("/a")), "");
    assert_eq!(machine.rule(machine.labelled(&["user", "model"]), read("/a")), "allowed");
    assert_eq!(machine.rule(machine.labelled(&["web"]), read("/a")), "allowed");
    assert_eq!(machine.rule(with(LabelSet(1 << 63), LabelSet::EMPTY), read("/a")), "allowed");
    assert_eq!(machine.rule(machine.labelled(&["web"]), read("/b")), "after");
    assert_eq!(machine.rule(with(LabelSet::EMPTY, machine.labels(&["web"])), read("/b")), "after");
    assert_eq!(machine.rule(with(LabelSet::EMPTY, machine.labels(&["file"])), read("/b")), "");
}

#[test]
fn the_strictest_wins_and_monitoring_masks_nothing() {
    let machine = Machine::new(
        "rules:
          - {rule: alert, sink: {read: /a/**}, on_violation: alert}
          - {rule: watch, sink: {read: /a/**}, on_violation: kill, mode: monitor}
          - {rule: block, sink: {read: /a/b}}",
    );
    let ruling = machine.ruling(framework(), read("/a/b"));
    assert_eq!((machine.name(ruling.rule), machine.name(ruling.monitored_rule)), ("block", "watch"));
    assert_eq!(machine.verdict(framework(), read("/a/c")), Verdict::Alert);
}

#[test]
fn files_and_destinations_label_calls() {
    let machine = Machine::new(
        "files: [{path: '**/.env', label: secret}, {path: /keys/**, except: '**/*.pub', label: [secret, file]}]\n\
         destinations: {connect: '*', except: 127.0.0.0/8, label: web}\n\
         log_reads: /logged/**",
    );
    let gives = |operation| machine.ruling(tool("shell"), operation).gives;
    assert_eq!(gives(read("/a/.env")), machine.labels(&["secret"]));
    assert_eq!(gives(exec("/keys/k", &[])), machine.labels(&["secret", "file"]));
    assert_eq!(gives(connect("192.0.2.1:80", &[])), machine.labels(&["web"]));
    assert!([read("/keys/k.pub"), write("/a/.env"), connect("127.0.0.1:80", &[])].map(gives) == [LabelSet::EMPTY; 3]);
    assert!(!machine.refuses(read("/a/.env")) && !machine.compiled.guards_reads);
    assert_eq!(machine.ruling(framework(), read("/a/.env")).noteworthy, 0);
    assert_eq!(machine.ruling(framework(), read("/logged/a")).noteworthy, 1);
    assert_eq!(machine.rule(tool("shell"), rename(Move::File, "/a/.env", "/a/x")), "files:secret");
    assert!(!machine.refuses(rename(Move::File, "/a/.env", "/b/.env")));
}

#[test]
fn ordinary_folder_renames_are_allowed() {
    let machine = Machine::new(
        "files: {path: ['**/.env', '**/*.pem'], label: secret}\n\
         rules:
          - {rule: keys, sink: {read: ['**/.ssh/id_*', '/srv/**/*.key', /srv/app/token]}}
          - {rule: startup, sink: {write: ['**/.bashrc', '**/.git/hooks/*']}, except: '**/*.sample'}",
    );
    let refuses = |from, to| machine.refuses(rename(Move::Folder, from, to));
    assert!(!refuses("/home/a/project", "/tmp/b/c/d") && !refuses("/srv/a", "/srv/b/c"));
    assert!(!refuses("/a/.ssh", "/b/c/.ssh") && !refuses("/a/.git/objects", "/a/old"));
    assert!(refuses("/a/.ssh", "/a/ssh") && refuses("/srv/a", "/tmp/a") && refuses("/srv/app", "/srv/b"));
    assert!(refuses("/a/prepared", "/a/.git") && refuses("/var/lib", "/var/old"));
    let link = |what, from, to| Operation::Link { what, from: Path::new(from), to: Path::new(to) };
    assert!(machine.refuses(link(Move::File, "/a/.ssh/id_rsa", "/a/copy")));
    assert!(machine.refuses(link(Move::Symlink, "/a/prepared", "/a/.git/hooks")));
}

#[test]
fn guards() {
    let machine = Machine::new("");
    let sealed = |operation| machine.rule(tool("shell"), operation);
    for path in ["/var/lib/sinkwatch", "/var/lib/sinkwatch/db", "/etc/sink[1]*.yaml"] {
        assert_eq!(machine.rule(framework(), write(path)), "guard:own-files");
    }
    assert_eq!(sealed(write("/etc/sink1.yaml")), "");
    assert_eq!(sealed(read("/var/lib/sinkwatch/db")), "guard:own-files");
    assert_eq!(machine.rule(framework(), read("/var/lib/sinkwatch/db")), "");
    assert_eq!(sealed(write("/sys/fs/cgroup/cgroup.procs")), "guard:cgroups");
    for socket in
        ["/run/systemd/private", "/run/user/7/systemd/private", "/run/dbus/system_bus_socket", "/run/user/7/bus"]
    {
        assert_eq!((sealed(unix(socket)), machine.rule(framework(), unix(socket))), ("guard:service-manager", ""));
    }
    let untargeted = [Sink::Trace, Sink::Inject, Sink::Migrate, Sink::Mount].map(Operation::Untargeted);
    assert_eq!(untargeted.map(sealed), ["guard:trace", "guard:terminal", "guard:cgroups", ""]);
    assert!(!machine.compiled.guards_reads && !machine.compiled.guards_unix);
    assert_eq!(rule("sink: {read: /a}").rule(framework(), Operation::Untargeted(Sink::Mount)), "guard:overlay");

    let monitoring = Machine::new("mode: monitor");
    assert_eq!(untargeted.map(|operation| monitoring.refuses(operation)), [false, false, true, false]);
    assert!(monitoring.refuses(write("/var/lib/sinkwatch/db")));
}

#[test]
fn bits_and_ids_keep_their_meaning() {
    let mut bits = LabelBits::from_names(vec!["retired".to_owned(), "web".to_owned()]);
    let compiled =
        compile_here(&policy("sources: new\nrules: {rule: a, reason: b, sink: {tool: t}}"), &mut bits).unwrap();
    assert_eq!(compiled.rules[0].id, RuleId(0xe5d2_9919_0426_66b2));
    assert_eq!((bits.names()[0].as_str(), bits.names()[1].as_str(), bits.names().len()), ("retired", "web", 9));

    let before = bits.clone();
    let crowd: Vec<_> = (0..56).map(|n| format!("s{n}")).collect();
    let error = compile_here(&policy(&format!("sources: {crowd:?}")), &mut bits).unwrap_err();
    assert!(error.to_string().contains("more than 64 sources") && bits == before);
}

#[test]
fn a_range_of_ports_has_its_ends_and_nothing_beyond_them() {
    for (first, last) in [(1, 65535), (1, 1), (8000, 8999), (1023, 1025), (32768, 65535), (4097, 61439)] {
        let range = format!("{first}-{last}");
        let machine = Machine::new(&format!(
            "rules: {{rule: r, sink: {{connect: ['10.0.0.0/8:{range}', 'a.example:{range}']}}}}"
        ));
        for port in
            (1..=65535).step_by(97).chain([first - 1, first, last, last + 1]).filter(|it| (1..=65535).contains(it))
        {
            let refused = [(format!("10.1.2.3:{port}"), &[][..]), (format!("192.0.2.1:{port}"), &["a.example"])]
                .map(|(to, names)| machine.refuses(connect(&to, names)));
            assert_eq!(refused, [(first..=last).contains(&port); 2], "{port} of {range}");
        }
    }
}
