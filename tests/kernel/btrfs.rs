//! Subvolumes and snapshots are made and removed by `ioctl`, and rules hold for those too. Their inode numbers repeat.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use libc::O_RDONLY;
use serde_json::json;
use sinkwatch_tests::{Actor, Arg, Finish, Scene, Syscall, host, sys, wait_until};

use crate::POLICY;
use crate::persist::{self, taints};

/// The commands, each with the place of the name in its argument.
const MAKE: [(u32, usize); 2] = [(0x5000_940e, 8), (0x5000_9418, 56)];
const SNAPSHOT: [(u32, usize); 2] = [(0x5000_9401, 8), (0x5000_9417, 56)];
const REMOVE: [(u32, usize); 2] = [(0x5000_940f, 8), (0x5000_943f, 56)];

fn order(actor: &Actor, (command, name_at): (u32, usize), source: &str, path: &str) -> Syscall {
    let (folder, name) = path.rsplit_once('/').unwrap();
    let mut argument = vec![0; 4096];
    argument[..8].copy_from_slice(&actor.open(source, O_RDONLY).unwrap().to_ne_bytes());
    argument[name_at..][..name.len()].copy_from_slice(name.as_bytes());
    sys!(SYS_ioctl, actor.open(folder, O_RDONLY).unwrap(), command, Arg::Bytes(argument))
}

/// The janitor unmounts whatever is below the tests' folder.
fn mount_btrfs(scene: &Scene) {
    let image = format!("{}.img", scene.folder);
    File::create(&image).unwrap().set_len(16 << 20).unwrap();
    Command::new("mkfs.btrfs").args(["--quiet", "--mixed", &image]).finish().assert_success();
    let options = ["-t", "btrfs", "-o", "loop,user_subvol_rm_allowed"];
    Command::new("mount").args(options).args([&image, &scene.folder]).finish().assert_success();
    host::set_mode(&scene.folder, 0o777);
}

#[test]
fn subvolumes_and_snapshots_are_judged_as_folders() {
    let scene = Scene::new(&POLICY.replace("private/**", "*/private/**"));
    mount_btrfs(&scene);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    for version in 0..2 {
        let [home, locked, copy] = ["home", "locked/entry", "away/copy"].map(|name| scene.path(&host::unique(name)));
        tainted.must(&order(&tainted, MAKE[version], ".", &home));
        for (command, source) in [(MAKE, "."), (REMOVE, "."), (SNAPSHOT, &home)] {
            tainted.assert_refused(&order(&tainted, command[version], source, &locked), &locked);
            clean.must(&order(&clean, command[version], source, &locked));
        }
        // It would give the key a name that the rule does not cover.
        fs::create_dir(format!("{home}/private")).unwrap();
        fs::write(format!("{home}/private/key"), "the key").unwrap();
        tainted.assert_refused(&order(&tainted, SNAPSHOT[version], &home, &copy), &copy);
        clean.must(&order(&clean, SNAPSHOT[version], &home, &copy));
        assert_eq!(clean.read(&format!("{copy}/private/key")).unwrap(), "the key");
    }
    for (op, rule) in [("mkdir", "no-write"), ("delete", "no-write"), ("link", "no-read")] {
        scene.events().assert_has(json!({"call": tainted.call.id, "op": op, "rule": rule, "verdict": "block"}));
    }
}

#[test]
fn a_snapshot_has_a_files_labels_and_its_namesake_in_another_subvolume_has_not() {
    let scene = Scene::new(&persist::POLICY.replace("kept/", ""));
    mount_btrfs(&scene);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let [one, other, copy] = ["one", "other", "copy"].map(|name| scene.path(name));
    [&one, &other].into_iter().for_each(|path| _ = clean.must(&order(&clean, MAKE[1], ".", path)));
    let (labelled, namesake) = (scene.file("one/file"), format!("{other}/file"));
    // The kernel's clock for files moves in steps.
    wait_until("a later birth", || {
        File::create(scene.path("clock")).unwrap().metadata().unwrap().modified().unwrap()
            > fs::metadata(&labelled).unwrap().modified().unwrap()
    });
    scene.file("other/file");
    assert_eq!(fs::metadata(&labelled).unwrap().ino(), fs::metadata(&namesake).unwrap().ino());

    // A request is served after the daemon has seen the mount.
    scene.cli("status").assert_success();
    tainted.assert_can_write(&labelled);
    clean.must(&order(&clean, SNAPSHOT[1], &one, &copy));
    assert_eq!([labelled, format!("{copy}/file"), namesake].map(|path| taints(&agent, &path)), [true, true, false]);
}
