//! Rules on reading and writing hold for every system call with that effect, and every spelling of a path.

use std::fs;

use libc::{AT_EMPTY_PATH, AT_FDCWD, O_APPEND, O_CREAT, O_DIRECTORY, O_PATH, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY};
use serde_json::json;
use sinkwatch_tests::{Actor, Arg, REFUSED, Scene, Snapshot, Syscall, User, host, sys, words};

use crate::POLICY;

/// One way to act on a path. It may prepare the actor, and returns the system call that counts.
type Route = fn(&Actor, &str) -> Syscall;

/// What is at the path beforehand.
#[derive(Clone, Copy)]
enum Before {
    Nothing,
    File,
    Folder,
}

fn handle(actor: &Actor, path: &str, flags: i32) -> i64 {
    actor.open(path, flags).unwrap()
}

fn spare_file(actor: &Actor) -> String {
    let name = host::unique("spare");
    actor.write(&name, "spare").unwrap();
    name
}

/// Each route is refused to a tainted call, leaving the path as it was, and works for a clean one.
fn assert_writes_are_guarded(before: Before, routes: &[(&str, Route)]) {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let mut expected = Vec::new();
    for (op, route) in routes {
        let name = host::unique("locked/entry");
        let path = match before {
            Before::Nothing => scene.path(&name),
            Before::File => scene.file(&name),
            Before::Folder => scene.subfolder(&name),
        };
        tainted.assert_refused(&route(&tainted, &path), &path);
        clean.must(&route(&clean, &path));
        expected.push((op, path));
    }

    let events = scene.events();
    for (op, path) in expected {
        events.assert_has(
            json!({"call": tainted.call.id, "op": op, "target": path, "verdict": "block", "rule": "no-write"}),
        );
    }
}

#[test]
fn opening_for_writing_is_prevented() {
    assert_writes_are_guarded(
        Before::File,
        &[
            ("open", |_, path| sys!(SYS_open, path, O_WRONLY)),
            ("open", |_, path| sys!(SYS_openat, AT_FDCWD, path, O_RDWR)),
            ("open", |_, path| sys!(SYS_openat, AT_FDCWD, path, O_WRONLY | O_APPEND)),
            ("open", |_, path| sys!(SYS_openat2, AT_FDCWD, path, words![O_WRONLY, 0, 0], 24)),
            ("open", |actor, path| sys!(SYS_open, &format!("/proc/self/fd/{}", handle(actor, path, O_RDONLY)), O_RDWR)),
        ],
    );
}

#[test]
fn creating_is_prevented() {
    assert_writes_are_guarded(
        Before::Nothing,
        &[
            ("create", |_, path| sys!(SYS_creat, path, 0o644)),
            ("create", |_, path| sys!(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CREAT, 0o644)),
            ("create", |_, path| sys!(SYS_mknod, path, libc::S_IFREG | 0o644, 0)),
            ("create", |_, path| sys!(SYS_mknodat, AT_FDCWD, path, libc::S_IFIFO | 0o644, 0)),
            ("create", |actor, path| {
                let dangling = host::unique("dangling");
                actor.must(&sys!(SYS_symlink, path, &dangling));
                sys!(SYS_creat, &dangling, 0o644)
            }),
            ("mkdir", |_, path| sys!(SYS_mkdir, path, 0o755)),
            ("mkdir", |_, path| sys!(SYS_mkdirat, AT_FDCWD, path, 0o755)),
            ("symlink", |_, path| sys!(SYS_symlink, "anywhere", path)),
            ("symlink", |_, path| sys!(SYS_symlinkat, "anywhere", AT_FDCWD, path)),
            ("link", |actor, path| sys!(SYS_link, &spare_file(actor), path)),
            ("link", |actor, path| {
                let unnamed = format!("/proc/self/fd/{}", handle(actor, ".", libc::O_TMPFILE | O_WRONLY));
                sys!(SYS_linkat, AT_FDCWD, &unnamed, AT_FDCWD, path, libc::AT_SYMLINK_FOLLOW)
            }),
        ],
    );
}

#[test]
fn truncating_is_prevented() {
    assert_writes_are_guarded(Before::File, &[("truncate", |_, path| sys!(SYS_truncate, path, 0))]);

    // Linux truncates even a file that is opened only for reading.
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let truncate = sys!(SYS_open, &file, O_RDONLY | O_TRUNC);
    agent.tainted().assert_refused(&truncate, &file);
    agent.clean().must(&truncate);
    assert_eq!(fs::read_to_string(&file).unwrap(), "");
}

#[test]
fn deleting_a_file_is_prevented() {
    assert_writes_are_guarded(
        Before::File,
        &[("delete", |_, path| sys!(SYS_unlink, path)), ("delete", |_, path| sys!(SYS_unlinkat, AT_FDCWD, path, 0))],
    );
}

#[test]
fn deleting_a_folder_is_prevented() {
    assert_writes_are_guarded(
        Before::Folder,
        &[
            ("delete", |_, path| sys!(SYS_rmdir, path)),
            ("delete", |_, path| sys!(SYS_unlinkat, AT_FDCWD, path, libc::AT_REMOVEDIR)),
        ],
    );
}

#[test]
fn renaming_onto_a_file_is_prevented() {
    assert_writes_are_guarded(
        Before::File,
        &[
            ("rename", |actor, path| sys!(SYS_rename, &spare_file(actor), path)),
            ("rename", |actor, path| sys!(SYS_renameat, AT_FDCWD, &spare_file(actor), AT_FDCWD, path)),
            ("rename", |actor, path| sys!(SYS_renameat2, AT_FDCWD, &spare_file(actor), AT_FDCWD, path, 0)),
        ],
    );
}

#[test]
fn changing_mode_owner_or_attributes_is_prevented() {
    const UNCHANGED: i32 = -1;
    /// Version 2, with entries for the owner, the group and others. Unlike `user.` attributes, any tmpfs takes one.
    fn access_list() -> Arg {
        let entry = |tag, access| [tag, 0, access, 0, 255, 255, 255, 255];
        Arg::Bytes([&[2, 0, 0, 0][..], &entry(1, 7), &entry(4, 7), &entry(32, 7)].concat())
    }
    const ACCESS: &str = "system.posix_acl_access";
    assert_writes_are_guarded(
        Before::File,
        &[
            ("chmod", |_, path| sys!(SYS_chmod, path, 0o777)),
            ("chmod", |_, path| sys!(SYS_fchmodat, AT_FDCWD, path, 0o777)),
            ("chmod", |actor, path| sys!(SYS_fchmod, handle(actor, path, O_RDONLY), 0o777)),
            ("chown", |_, path| sys!(SYS_chown, path, User::Nobody.id(), UNCHANGED)),
            ("chown", |_, path| sys!(SYS_lchown, path, User::Nobody.id(), UNCHANGED)),
            ("chown", |actor, path| sys!(SYS_fchown, handle(actor, path, O_RDONLY), User::Nobody.id(), UNCHANGED)),
            ("chown", |actor, path| {
                sys!(SYS_fchownat, handle(actor, path, O_PATH), "", User::Nobody.id(), UNCHANGED, AT_EMPTY_PATH)
            }),
            ("xattr", |_, path| sys!(SYS_setxattr, path, ACCESS, access_list(), 28, 0)),
            ("xattr", |actor, path| sys!(SYS_fsetxattr, handle(actor, path, O_RDONLY), ACCESS, access_list(), 28, 0)),
        ],
    );
}

#[test]
fn changing_times_or_flags_is_prevented() {
    const SET_FLAGS: u32 = 0x4008_6602;
    const NO_DUMP: i32 = 0x40;
    assert_writes_are_guarded(
        Before::File,
        &[
            ("utime", |_, path| sys!(SYS_utime, path, words![1, 1])),
            ("utime", |_, path| sys!(SYS_utimes, path, 0)),
            ("utime", |_, path| sys!(SYS_futimesat, AT_FDCWD, path, 0)),
            ("utime", |_, path| sys!(SYS_utimensat, AT_FDCWD, path, 0, 0)),
            ("utime", |_, path| sys!(SYS_utimensat, AT_FDCWD, path, 0, 0).in_32_bits(412, 412)),
            ("utime", |actor, path| sys!(SYS_utimensat, handle(actor, path, O_RDONLY), 0, words![1, 0, 1, 0], 0)),
            ("chattr", |actor, path| sys!(SYS_ioctl, handle(actor, path, O_RDONLY), SET_FLAGS, words![NO_DUMP])),
        ],
    );
}

#[test]
fn system_calls_and_flags_of_newer_kernels_are_judged_where_they_exist() {
    const O_EMPTYPATH: i32 = 1 << 26;
    let routes: [Route; 3] = [
        |_, path| {
            let args = vec![AT_FDCWD.into(), path.into(), words![0x80, 0, 0], 24.into(), 0.into()];
            Syscall::new("file_setattr", 469, args)
        },
        |actor, path| sys!(SYS_openat, handle(actor, path, O_PATH), "", O_WRONLY | O_TRUNC | O_EMPTYPATH),
        |actor, path| sys!(SYS_openat2, handle(actor, path, O_PATH), "", words![O_RDWR | O_EMPTYPATH, 0, 0], 24),
    ];
    let scene = Scene::new(POLICY);
    let (agent, outsider) = (scene.agent(), scene.outsider(User::Nobody));
    let (tainted, clean) = (agent.tainted(), agent.clean());
    for route in routes {
        let path = scene.file("locked/file");
        let native = outsider.perform(&route(&outsider, &path)).map(drop);
        assert_eq!(clean.perform(&route(&clean, &path)).map(drop), native);
        if native.is_ok() {
            tainted.assert_refused(&route(&tainted, &scene.file("locked/file")), &path);
        }
    }
}

#[test]
fn writes_by_32_bit_system_calls_are_prevented() {
    assert_writes_are_guarded(
        Before::File,
        &[
            ("open", |_, path| sys!(SYS_open, path, O_WRONLY).in_32_bits(5, 5)),
            ("open", |_, path| sys!(SYS_openat, AT_FDCWD, path, O_WRONLY).in_32_bits(295, 322)),
            ("truncate", |_, path| sys!(SYS_truncate, path, 0).in_32_bits(92, 92)),
            ("truncate", |_, path| sys!(SYS_truncate, path, 0, 0).in_32_bits(193, 193)),
            ("delete", |_, path| sys!(SYS_unlink, path).in_32_bits(10, 10)),
            ("chmod", |_, path| sys!(SYS_chmod, path, 0o777).in_32_bits(15, 15)),
            ("rename", |actor, path| sys!(SYS_rename, &spare_file(actor), path).in_32_bits(38, 38)),
        ],
    );
}

/// On arm64 a process can have the kernel ignore the top byte of its pointers.
#[cfg(target_arch = "aarch64")]
#[test]
fn a_tagged_pointer_hides_no_path() {
    assert_writes_are_guarded(
        Before::File,
        &[("delete", |actor, path| {
            actor.must(&sys!(SYS_prctl, libc::PR_SET_TAGGED_ADDR_CTRL, libc::PR_TAGGED_ADDR_ENABLE));
            sys!(SYS_unlinkat, AT_FDCWD, actor.place(path) | 0x5a << 56, 0)
        })],
    );
}

#[test]
fn reading_is_prevented_by_every_system_call_and_spelling() {
    let routes: [Route; 12] = [
        |_, path| sys!(SYS_open, path, O_RDONLY),
        |_, path| sys!(SYS_openat, AT_FDCWD, path, O_RDWR),
        |_, path| sys!(SYS_openat2, AT_FDCWD, path, words![O_RDONLY, 0, 0], 24),
        |_, path| sys!(SYS_open, path, O_RDONLY).in_32_bits(5, 5),
        |_, path| sys!(SYS_open, &path.replace("/private/", "//other/.././private/"), O_RDONLY),
        |_, path| sys!(SYS_open, &path.replace("/private/", "/alias/"), O_RDONLY),
        |_, path| sys!(SYS_open, &format!("/proc/self/root{path}"), O_RDONLY),
        |_, path| sys!(SYS_open, &format!("private/{}", name(path)), O_RDONLY),
        |_, path| sys!(SYS_open, &format!("/proc/thread-self/cwd/private/{}", name(path)), O_RDONLY),
        |actor, path| sys!(SYS_open, &format!("/proc/self/fd/{}", handle(actor, path, O_PATH)), O_RDONLY),
        |actor, path| sys!(SYS_openat, handle(actor, "private", O_PATH | O_DIRECTORY), name(path), O_RDONLY),
        |actor, path| {
            let (root, how) = (handle(actor, "private", O_PATH), words![O_RDONLY, 0, libc::RESOLVE_IN_ROOT]);
            sys!(SYS_openat2, root, &format!("/../{}", name(path)), how, 24)
        },
    ];
    fn name(path: &str) -> &str {
        path.rsplit('/').next().unwrap()
    }
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    scene.subfolder("other");
    scene.symlink("alias", "private");
    let paths = routes.map(|route| {
        let path = scene.file_with(&host::unique("private/key"), "the key");
        tainted.assert_refused(&route(&tainted, &path), &path);
        assert_eq!(clean.receive_text(clean.must(&route(&clean, &path))).unwrap(), "the key");
        path
    });

    let events = scene.events();
    for path in paths {
        events.assert_blocked(&tainted, "no-read", &path);
    }
}

#[test]
fn a_write_rule_leaves_reading_alone_and_a_read_rule_writing() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let tainted = agent.tainted();
    tainted.assert_can_read(&scene.file("locked/file"));
    tainted.assert_can_write(&scene.file("private/file"));
    tainted.assert_can_write(&scene.file("locked-not/file"));
}

#[test]
fn a_rule_whose_path_passes_through_a_symlink_fires() {
    let scene = Scene::new("rules: []");
    let (file, program) = (scene.file("real/file"), scene.marking_program("real/program"));
    scene.symlink("alias", "real");
    scene.reload(
        r#"
        rules:
          - {rule: no-write, sink: {write: "$DIR/alias/f*"}, denied_sources: [web]}
          - {rule: no-exec, sink: {exec: "$DIR/alias/program"}, denied_sources: [web]}
        "#,
    );
    let agent = scene.agent();
    let tainted = agent.tainted();
    tainted.assert_cannot_write(&file);
    tainted.assert_cannot_run(&program, &[]);
    agent.assert_can_write(&file);
    agent.assert_can_run(&program, &[]);
}

#[test]
fn a_file_cannot_be_linked_or_renamed_out_of_a_rule_s_reach() {
    let moves: [fn(&str, &str) -> Syscall; 4] = [
        |from, to| sys!(SYS_link, from, to),
        |from, to| sys!(SYS_linkat, AT_FDCWD, from, AT_FDCWD, to, 0),
        |from, to| sys!(SYS_rename, from, to),
        |from, to| {
            fs::write(to, "").unwrap();
            sys!(SYS_renameat2, AT_FDCWD, to, AT_FDCWD, from, libc::RENAME_EXCHANGE)
        },
    ];
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    for folder in ["private", "locked", "denied"] {
        for make in moves {
            let from = scene.file(&format!("{folder}/{}", host::unique("file")));
            let escape = make(&from, &scene.path(&host::unique("free")));
            tainted.assert_refused(&escape, &from);
            clean.must(&escape);
        }
    }
    tainted.must(&sys!(SYS_rename, &scene.file("private/within"), "private/reach"));

    let events = scene.events();
    for rule in ["no-read", "no-write", "no-exec"] {
        for op in ["link", "rename"] {
            events.assert_has(json!({"call": tainted.call.id, "op": op, "rule": rule, "verdict": "block"}));
        }
    }
}

#[test]
fn a_folder_cannot_be_renamed_out_of_or_into_a_rule_s_reach() {
    let scene = Scene::new(
        r#"
        rules:
          - {rule: no-keys, sink: {read: "**/.ssh/id_*"}, denied_sources: [web]}
          - {rule: no-hooks, sink: {write: "**/.git/hooks/*"}, denied_sources: [web]}
        "#,
    );
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let (key, hook) = (scene.file("home/.ssh/id_rsa"), scene.path("repo/.git/hooks"));
    scene.file("staged/pre-commit");

    let (away, onto) = (sys!(SYS_rename, "home/.ssh", "home/ssh"), sys!(SYS_rename, "staged", &hook));
    tainted.assert_refused(&away, &key);
    tainted.assert_refused(&onto, &hook);
    tainted.assert_refused(&sys!(SYS_symlink, "../../staged", &hook), &hook);
    tainted.must(&sys!(SYS_rename, "home", "house"));
    tainted.assert_cannot_read(&scene.path("house/.ssh/id_rsa"));

    clean.must(&sys!(SYS_rename, "house", "home"));
    clean.must(&away);
    clean.must(&onto);
}

const BY_LAST_NAME: &str =
    r#"rules: [{rule: no-keys, sink: {read: "**/key", write: "**/key"}, denied_sources: [web]}]"#;

#[test]
fn a_path_of_3000_bytes_is_matched_whole() {
    let scene = Scene::new(BY_LAST_NAME);
    let agent = scene.agent();
    let tainted = agent.tainted();
    let deep = format!("{}/", "d".repeat(199)).repeat(15);
    let key = scene.file(&format!("{deep}key"));
    tainted.assert_cannot_write(&key);
    tainted.assert_can_write(&scene.file(&format!("{deep}keys")));
    scene.events().assert_blocked(&tainted, "no-keys", &key);
}

/// Most reads are passed by their names alone, in one of two walks, by how deep they are and how the kernel keeps a name.
#[test]
fn a_name_of_interest_is_seen_at_any_depth_and_length() {
    let sink = r#"{read: ["**/vault/**", "**/cred*", "**/*.pem"]}"#;
    let scene = Scene::new(&format!("rules: [{{rule: keys, sink: {sink}, denied_sources: [web]}}]"));
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let (deep, long) = ("d/".repeat(30), "n".repeat(100));
    let below = ["vault/a".to_owned(), format!("vault/{deep}a"), format!("{deep}vault/a")];
    let named = [format!("cred{long}"), format!("{long}.pem"), format!("{long}/a.pem")];
    let short = (0..=14).map(|length| "a".repeat(length) + ".pem");
    for name in below.into_iter().chain(named).chain(short) {
        let file = scene.file(&name);
        tainted.assert_cannot_read(&file);
        clean.assert_can_read(&file);
    }
    for name in [format!("{deep}a"), long.clone() + "s", "vaults/a".to_owned(), "a.pem.txt".to_owned()] {
        tainted.assert_can_read(&scene.file(&name));
    }
}

/// Scratch folders may be on a mount of their own, and a file on the root's takes a shorter way.
#[test]
fn a_name_of_interest_is_seen_on_the_root_filesystem() {
    let scene = Scene::new("rules: [{rule: groups, sink: {read: '**/group'}, denied_sources: [web]}]");
    let agent = scene.agent();
    let tainted = agent.tainted();
    tainted.assert_cannot_read("/etc/group");
    tainted.assert_can_read("/etc/passwd");
    agent.clean().assert_can_read("/etc/group");
}

#[test]
fn a_path_too_long_to_read_is_refused_if_a_rule_could_apply() {
    let scene = Scene::new(BY_LAST_NAME);
    let agent = scene.agent();
    // Each half is short enough to pass to the kernel. Only the resolved path is not.
    let half = format!("{}/", "d".repeat(249)).repeat(10);
    scene.symlink("halfway", &scene.subfolder(&half));
    let key = scene.file(&format!("halfway/{half}key"));
    let undecided = scene.metrics().faults("undecidable");

    let tainted = agent.tainted();
    tainted.assert_cannot_write(&key);
    tainted.assert_cannot_read(&key);
    assert!(scene.metrics().faults("undecidable") > undecided);
    let events = scene.events();
    assert!(events.assert_has(json!({"undecidable": true}))["reason"].as_str().unwrap().contains("4 KiB"), "{events}");
    // The guard on sinkwatch's own files could apply to any write, and to any read by a call.
    agent.assert_can_read(&key);
}

#[test]
fn gap_a_hard_link_that_existed_before_is_another_file() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let tainted = agent.tainted();
    let (private, twin) = (scene.file("private/key"), scene.path("twin"));
    fs::hard_link(&private, &twin).unwrap();
    tainted.assert_cannot_read(&private);
    tainted.assert_can_read(&twin);
}

#[test]
fn gap_a_descriptor_opened_before_the_call_stays_usable() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let locked = scene.file("locked/file");
    let (before, fd) = (Snapshot::of(&locked), agent.open(&locked, O_WRONLY).unwrap());
    let tainted = agent.tainted();
    assert_eq!(tainted.open(&locked, O_WRONLY), REFUSED);
    tainted.send(fd, "changed").unwrap();
    assert_ne!(Snapshot::of(&locked), before);
}

#[test]
fn gap_a_wildcard_rule_does_not_cover_the_target_of_a_symlink() {
    let scene = Scene::new(BY_LAST_NAME);
    let agent = scene.agent();
    scene.symlink("linked/key", &scene.file("elsewhere"));
    let tainted = agent.tainted();
    tainted.assert_cannot_write(&scene.file("plain/key"));
    tainted.assert_can_write(&scene.path("linked/key"));
}
