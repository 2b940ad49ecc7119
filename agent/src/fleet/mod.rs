//! `sinkwatch fleet`, and what other commands print with `--fleet`.

pub mod policy;
pub mod status;
pub mod switch;

use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sinkwatch_api::fleet::{MemberName, Reply};
use sinkwatch_api::terminal::{complain, say};
use sinkwatch_fleet::console::{Answers, Console, PersonCredentials};
use sinkwatch_fleet::setup::{self, Init, Members};
use sinkwatch_fleet::{link, metrics};
use sinkwatch_host::home::Home;
use sinkwatch_investigate::fleet::describe_absences;
use sinkwatch_store::Store;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the keys and the configuration of a new fleet
    Init(Init),
    /// Add hosts or people
    Add {
        /// The folder of `fleet init`
        dir: PathBuf,
        #[command(flatten)]
        members: Members,
    },
    /// Shut hosts or people out
    Revoke {
        /// The folder of `fleet init`
        dir: PathBuf,
        /// Whom
        #[arg(required = true, value_name = "NAME")]
        names: Vec<MemberName>,
    },
    /// Tell the fleet who is in it, if `add` or `revoke` could not, and give the servers back orders that they have lost
    Sync {
        /// The folder of `fleet init`
        dir: PathBuf,
    },
    /// Print metrics of all hosts for Prometheus, or serve them
    Metrics {
        /// A person's file. A viewer's is enough
        #[arg(value_name = "VIEWER.toml")]
        file: PathBuf,
        /// Serve them here
        #[arg(long, value_name = "ADDRESS:PORT")]
        listen: Option<SocketAddr>,
    },
    /// Make this host forget its fleet. The daemon must be stopped; the fleet's latches hold until `resume`
    Leave,
    #[command(hide = true)]
    Link,
}

const RELOAD: &str = "Give accounts.conf to each server, and have it reload: nats-server --signal reload";

fn say_written(paths: &[PathBuf]) -> Result<()> {
    Ok(paths.iter().try_for_each(|path| say(&format!("wrote {}", path.display())))?)
}

fn sync(dir: &Path) -> Result<()> {
    let not_told =
        || format!("the fleet has not been told; run `sinkwatch fleet sync {}` when it is up", dir.display());
    let (orders, answers) = setup::publish(dir).with_context(not_told)?;
    let answers = Answers { silent: Default::default(), ..answers };
    let (told, absences) = answers.sort(|reply| matches!(reply, Reply::Applied(_)).then_some(()));
    say(&format!("{} hosts know who is in the fleet; the others learn it as they connect", told.len()))?;
    for latch in &orders.latches {
        say(&format!("latch {} holds: {} {}", latch.id, latch.action.as_str(), latch.selector))?;
    }
    complain(&describe_absences(&absences));
    Ok(())
}

pub fn run(home: &Home, command: Command) -> Result<()> {
    match command {
        Command::Init(init) => {
            let (dir, existing) = (init.dir.clone(), init.existing);
            let written = setup::init(init)?;
            say_written(&written)?;
            let servers = if existing {
                "include accounts.conf in each server's `accounts`"
            } else if written.iter().any(|path| path.ends_with("nats-2.conf")) {
                "run `nats-server -c FILE` on each server, with nats.conf, nats-2.conf and so on in their order"
            } else {
                "run `nats-server -c nats.conf`"
            };
            Ok(say(&format!(
                "Next, in {}: {servers}, and then `sinkwatch status --fleet operator.toml`.",
                dir.display()
            ))?)
        }
        Command::Add { dir, members } => {
            let written = setup::add(&dir, &members)?;
            ensure!(!written.is_empty(), "say whom to add, with --host, --operator, --approver or --viewer");
            say_written(&written)?;
            // The files are of use all the same, and each person's carries the new roster.
            sync(&dir).err().iter().for_each(|error| complain(&format!("{error:#}")));
            Ok(say(RELOAD)?)
        }
        Command::Revoke { dir, names } => {
            setup::revoke(&dir, &names)?;
            say(RELOAD)?;
            sync(&dir)
        }
        Command::Sync { dir } => sync(&dir),
        Command::Metrics { file, listen: None } => {
            let overview = Console::connect(PersonCredentials::load(&file)?)?.overview()?;
            Ok(metrics::render(Some(&overview)).lines().try_for_each(say)?)
        }
        Command::Metrics { file, listen: Some(address) } => {
            let credentials = PersonCredentials::load(&file)?;
            let listener = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
            say(&format!("serving http://{}/metrics", listener.local_addr()?))?;
            Ok(metrics::serve(credentials, listener)?)
        }
        Command::Leave => {
            home.prepare()?;
            let (_lock, store) = (home.lock()?, Store::open(&home.database())?);
            let latches = store.transaction(|| store.forget_fleet().and_then(|()| store.disown_fleet_latches()))?;
            Ok(say(&format!(
                "left the fleet; its {latches} latches hold until `sinkwatch resume`. Take `fleet` out of the configuration"
            ))?)
        }
        Command::Link => Ok(link::serve()?),
    }
}
