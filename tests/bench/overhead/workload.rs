//! The work that is measured, and the events that show it was captured.

use std::{env, fs, thread};

use sinkwatch_tests::{Scene, User, patience};

use super::{clock, loops};
use crate::options::Options;

/// The folder in the sources of Lua that is built, and the flags of Lua's own makefile.
const LUA: &str = "lua-5.4.7";
const FLAGS: &str = "-std=gnu99 -O2 -Wall -Wextra -DLUA_COMPAT_5_3 -DLUA_USE_LINUX";

/// git reads a file again and again for as long as it is no older than the index.
const IMPORT: &str = "find . -exec touch -d 2020-01-01 {} +; git init -q; git add .
    git -c user.name=Ann -c user.email=ann@example.com commit --quiet --message Import";

pub struct Workload {
    pub name: String,
    pub command: Vec<String>,
    /// What its time is divided by.
    pub operations: usize,
    /// For each kind of event, how many one run must leave at least.
    pub events: Vec<(&'static str, usize)>,
}

/// The system's own programs, and not the wrappers that a version manager may have put before them.
fn shell(scene: &Scene, script: &str) -> Vec<String> {
    let setting = format!("export PATH=/usr/bin:/bin HOME={0} TMPDIR={0}; exec >/dev/null", scene.folder);
    ["/bin/sh", "-ec", &format!("{setting}\n{script}")].map(String::from).into()
}

/// Copies the sources to `project` in the scratch folder, and runs `script` there.
fn prepare_project(scene: &Scene, script: &str) {
    let sources = env::var("SINKWATCH_BENCH_SOURCES").expect("no SINKWATCH_BENCH_SOURCES: use `cargo xtask bench`");
    scene.symlink("sources", &sources);
    prepare(scene, &format!("cp -R sources/ project; cd project\n{script}"));
}

fn prepare(scene: &Scene, script: &str) {
    let command = shell(scene, script);
    let actor = scene.outsider(User::Root);
    actor.allow(10 * patience());
    assert_eq!(actor.run(&command.iter().map(String::as_str).collect::<Vec<_>>()), Ok(0), "{script}");
}

impl Workload {
    /// Where the whole would take too long, it is the smallest files. On those the overhead weighs most.
    pub fn build(scene: &Scene, options: &Options) -> Self {
        prepare_project(scene, "");
        let folder = scene.path(&format!("project/{LUA}"));
        let entries = fs::read_dir(&folder).unwrap().map(Result::unwrap);
        let files = entries.map(|entry| (entry.metadata().unwrap().len(), entry.file_name().into_string().unwrap()));
        let mut sources: Vec<_> = files.filter(|(_, name)| name.ends_with(".c")).collect();
        sources.sort();
        let all = sources.len();
        sources.truncate(if clock::counts_instructions() { 4 } else { options.amount(all) });
        let objects: Vec<_> = sources.iter().rev().map(|(_, name)| name.replace(".c", ".o")).collect();
        let rules = format!("CFLAGS = {FLAGS}\nliblua.a: {}\n\tar rcs $@ $^\n", objects.join(" "));
        fs::write(format!("{folder}/Makefile"), rules).unwrap();

        let (count, jobs) = (objects.len(), thread::available_parallelism().unwrap());
        Self {
            name: if count == all { "Building Lua".to_owned() } else { format!("Building {count} files of Lua") },
            command: shell(scene, &format!("cd project/{LUA}; rm -f *.o *.a; make -j{jobs}")),
            operations: 1,
            // The driver, the compiler and the assembler, of which two write a file.
            events: vec![("exec", 3 * count), ("write", 2 * count)],
        }
    }

    pub fn commands(scene: &Scene) -> Self {
        prepare_project(scene, IMPORT);
        Self {
            name: "Agent commands".to_owned(),
            command: shell(scene, include_str!("commands.sh")),
            operations: 1,
            events: vec![("exec", 20), ("write", 20), ("connect", 1)],
        }
    }

    pub fn everyday(scene: &Scene, options: &Options) -> Self {
        for number in 0..options.amount(2000) {
            fs::write(scene.path(&format!("tree/part{}/file{number}.py", number / 20)), "value = 1\n".repeat(40))
                .unwrap();
        }
        prepare(scene, &format!("chown -R root tree; cd tree; {IMPORT}"));
        let script = "cd tree; git status --short; grep -rl value .; find . -name '*.py'; python3 -c pass";
        let (name, command) = ("Everyday commands".to_owned(), shell(scene, script));
        Self { name, command, operations: 1, events: vec![("exec", 4)] }
    }

    pub fn search(scene: &Scene, options: &Options) -> Self {
        (0..options.amount(500)).for_each(|n| {
            drop(scene.file_with(&format!("searched/part{}/file{n}.py", n / 20), "value = 1\n".repeat(40)))
        });
        let command = shell(scene, "cd searched; grep -rl value .; find . -name '*.py'");
        Self { name: "grep and find".to_owned(), command, operations: 1, events: vec![("exec", 2)] }
    }

    pub fn headers(scene: &Scene, options: &Options) -> Self {
        let headers = "errno fcntl math netdb pthread signal stdio stdlib string sys/socket sys/stat time unistd";
        let source: String = headers.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
        let count = options.amount(30);
        (0..count).for_each(|n| drop(scene.file_with(&format!("small/{n}.c"), format!("{source}int f{n};\n"))));
        let (name, command) = ("Small C files with many headers".to_owned(), shell(scene, "cd small; cc -c *.c"));
        Self { name, command, operations: 1, events: vec![("exec", 2 * count)] }
    }

    pub fn loops(scene: &Scene, options: &Options) -> [Self; 5] {
        let program = scene.file_with("bench", fs::read(env::current_exe().unwrap()).unwrap());
        for file in loops::files("project") {
            scene.file(&file);
        }
        let looping = |name: &str, verb: &'static str, usual: usize| {
            let times = options.amount(if clock::counts_instructions() { usual / 4 } else { usual });
            Self {
                name: name.to_owned(),
                command: [&program, "loop", verb, &times.to_string(), &scene.path("project")].map(String::from).into(),
                operations: times,
                // A read that no rule speaks of is judged, and not logged.
                events: if matches!(verb, "open" | "null") { Vec::new() } else { vec![(verb, times)] },
            }
        };
        [
            looping("A null system call", "null", 200_000),
            looping("open+close", "open", 20_000),
            looping("open for writing", "write", 4000),
            looping("connect", "connect", 2000),
            looping("fork+exec", "exec", 300),
        ]
    }
}
