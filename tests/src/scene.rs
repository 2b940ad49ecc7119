//! The setting of one test: a policy in force, a scratch folder and an agent name, all its own.

use std::ops::Deref;
use std::os::unix::fs::{chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, Command};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::{fs, thread};

use crate::actor::{Actor, OUTSIDE};
use crate::events::Events;
use crate::host::{self, SITE, User};
use crate::instance::Instance;
use crate::wait::wait_until;

/// Starting a daemon takes seconds in a guest, so tests take turns with one.
static SHARED: LazyLock<Arc<Instance>> = LazyLock::new(|| Arc::new(Instance::create()));
static TURN: Mutex<()> = Mutex::new(());

pub struct Scene {
    /// The agent's name, which is `$AGENT` in a policy.
    pub name: String,
    /// The scratch folder, which is `$DIR` in a policy. The ordinary user owns it, and actors start in it.
    pub folder: String,
    instance: Arc<Instance>,
    shared: bool,
    _turn: MutexGuard<'static, ()>,
}

impl Scene {
    /// Puts `policy` in force on the shared daemon.
    #[track_caller]
    pub fn new(policy: &str) -> Self {
        let scene = Self::prepare(true, policy);
        if scene.is_running() {
            scene.cli("policy reload").assert_success();
        } else {
            scene.start("");
        }
        scene
    }

    /// Starts a daemon for this test alone.
    #[track_caller]
    pub fn private(flags: &str, policy: &str) -> Self {
        let scene = Self::without_daemon(policy);
        scene.start(flags);
        scene
    }

    pub fn without_daemon(policy: &str) -> Self {
        Self::prepare(false, policy)
    }

    fn prepare(shared: bool, policy: &str) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let instance = if shared { Arc::clone(&SHARED) } else { Arc::new(Instance::create()) };
        let name = host::unique("agent");
        let scene = Self { folder: format!("{}/{name}", SITE.folder), name, instance, shared, _turn: turn };
        make_folders(Path::new(&scene.folder));
        scene.write_policy(policy);
        scene
    }

    /// Writes the policy file: the version line, then `policy` less the indentation of its first line.
    pub fn write_policy(&self, policy: &str) {
        let lines = || policy.lines().skip_while(|line| line.is_empty());
        let indent = lines().next().map_or("", |first| &first[..first.len() - first.trim_start().len()]);
        let body: Vec<_> = lines().map(|line| line.strip_prefix(indent).unwrap_or(line.trim_start())).collect();
        let body = body.join("\n").replace("$DIR", &self.folder).replace("$AGENT", &self.name);
        let body = if body.is_empty() { "rules: []" } else { &body };
        fs::write(&self.policy, format!("version: 1\n{body}\n")).unwrap();
        host::set_mode(&self.policy, 0o644);
    }

    #[track_caller]
    pub fn reload(&self, policy: &str) {
        self.write_policy(policy);
        self.cli("policy reload").assert_success();
    }

    /// A path in the scratch folder. The folders above it are made.
    pub fn path(&self, name: &str) -> String {
        let path = format!("{}/{name}", self.folder);
        make_folders(Path::new(&path).parent().unwrap());
        path
    }

    pub fn subfolder(&self, name: &str) -> String {
        let path = self.path(name);
        make_folders(Path::new(&path));
        path
    }

    /// Makes a file that holds its own name.
    pub fn file(&self, name: &str) -> String {
        self.file_with(name, name)
    }

    pub fn file_with(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        fs::write(&path, contents).unwrap();
        hand_over(Path::new(&path));
        path
    }

    /// Makes a program that leaves a mark when it runs: a copy of `touch`.
    pub fn marking_program(&self, name: &str) -> String {
        self.file_with(name, fs::read("/usr/bin/touch").unwrap())
    }

    pub fn symlink(&self, name: &str, target: &str) -> String {
        let path = self.path(name);
        symlink(target, &path).unwrap();
        path
    }

    /// The events of this scene's agent.
    #[track_caller]
    pub fn events(&self) -> Events {
        self.events_where(&format!("--agent {}", self.name))
    }

    /// `sinkwatch run` under this scene's agent name. The caller adds the command.
    pub fn run(&self, flags: &str) -> Command {
        let mut command = self.command(&format!("run --agent {} {flags} --", self.name));
        command.current_dir(&self.folder);
        command
    }

    /// An enrolled actor that runs as an ordinary user, and whose first thread is outside any call.
    #[track_caller]
    pub fn agent(&self) -> Agent {
        self.agent_as(&self.name, User::Nobody)
    }

    #[track_caller]
    pub fn root_agent(&self) -> Agent {
        self.agent_as(&self.name, User::Root)
    }

    #[track_caller]
    pub fn agent_as(&self, name: &str, user: User) -> Agent {
        self.agent_by(self.command(&format!("run --agent {name} --user {} --", user.name())))
    }

    /// `run` is all of a `sinkwatch run` but the command.
    #[track_caller]
    pub fn agent_by(&self, mut run: Command) -> Agent {
        run.arg(&SITE.actor);
        let mut agent = self.launch(run);
        let cgroup = host::cgroup_of(agent.pid);
        assert!(!Path::new(&host::cgroup_of(process::id())).starts_with(&cgroup), "the agent has no cgroup of its own");
        agent.cgroup = Some(cgroup);
        agent.bind(OUTSIDE).expect("an agent can bind its thread");
        agent
    }

    /// An actor that is not enrolled.
    #[track_caller]
    pub fn outsider(&self, user: User) -> Agent {
        let mut command = self.program(&SITE.actor);
        command.uid(user.id()).gid(user.id());
        self.launch(command)
    }

    #[track_caller]
    fn launch(&self, command: Command) -> Agent {
        let (actor, launcher) = Actor::launch(command, &self.socket(), &self.folder);
        Agent { actor, launcher, cgroup: None }
    }
}

impl Deref for Scene {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        &self.instance
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let lifted = self.shared.then(|| self.cli("resume --all"));
        if thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            eprintln!("--- the end of the daemon's log\n{}", lines[lines.len().saturating_sub(5)..].join("\n"));
        } else if let Some(lifted) = lifted {
            assert!(self.is_running(), "the daemon died:\n{}", self.log());
            lifted.assert_success();
        }
    }
}

fn make_folders(path: &Path) {
    if !path.exists() {
        make_folders(path.parent().unwrap());
        fs::create_dir(path).unwrap();
        hand_over(path);
    }
}

/// Gives a file to the ordinary user, so that nothing but sinkwatch stands in an actor's way.
fn hand_over(path: &Path) {
    chown(path, Some(User::Nobody.id()), Some(User::Nobody.id())).unwrap();
    host::set_mode(path.to_str().unwrap(), 0o755);
}

/// The first actor of a process tree. Dropping it ends the tree.
pub struct Agent {
    actor: Actor,
    launcher: Child,
    cgroup: Option<String>,
}

impl Agent {
    pub fn cgroup(&self) -> &str {
        self.cgroup.as_deref().expect("started by `run`")
    }

    /// Has the actor exit, and waits until `sinkwatch run` has too.
    #[track_caller]
    pub fn exit(mut self) {
        self.actor.begin(&crate::sys!(SYS_exit_group, 0));
        wait_until("`run` to end", || self.launcher.try_wait().unwrap().is_some());
    }
}

impl Deref for Agent {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        &self.actor
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        // An actor ends when its channel closes, unless it is frozen or busy.
        self.actor.hang_up();
        let swept = self.cgroup.as_ref().is_some_and(|cgroup| fs::write(format!("{cgroup}/cgroup.kill"), "1").is_ok());
        if !swept || thread::panicking() {
            self.launcher.kill().ok();
        }
        wait_until("the agent to end", || !matches!(self.launcher.try_wait(), Ok(None)));
    }
}
