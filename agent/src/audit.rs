//! `sinkwatch audit`: checks the log's chain, and signs where it stands. Neither needs the daemon.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sinkwatch_api::fleet::MemberName;
use sinkwatch_api::terminal::{Output, complain, say, say_json};
use sinkwatch_fleet::console::{Console, PersonCredentials};
use sinkwatch_host::home::Home;
use sinkwatch_host::saved;
use sinkwatch_investigate::fleet::note_dropped;
use sinkwatch_investigate::source::open_log;
use sinkwatch_store::audit::checkpoint::{Checkpoint, Key, PublicKey};
use sinkwatch_store::audit::verify::{Findings, verify};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check that no record was altered, removed or moved, and name the first that was
    Verify {
        /// Checkpoints that were kept elsewhere, one a line. They show a cut-off tail, and a log that root rewrote
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
        /// The public key that must have signed [default: that of --checkpoint, or else the state folder's]
        #[arg(long, value_name = "HEX", value_parser = |text: &str| <PublicKey as hex::FromHex>::from_hex(text))]
        key: Option<PublicKey>,
        #[command(flatten)]
        kept: Kept,
        #[command(flatten)]
        output: Output,
    },
    /// Print a signed checkpoint of the log as it is now, to be kept on another machine
    Checkpoint(Kept),
}

#[derive(clap::Args)]
pub struct Kept {
    /// Use the checkpoints that the fleet has kept. A viewer's file is enough
    #[arg(long, value_name = "VIEWER.toml", requires = "host")]
    fleet: Option<PathBuf>,
    /// With --fleet: the host whose log it is
    #[arg(long, value_name = "NAME", requires = "fleet")]
    host: Option<MemberName>,
}

impl Kept {
    /// Oldest first. With `key`, only those that name it.
    fn fetch(&self, key: Option<PublicKey>) -> Result<Vec<Checkpoint>> {
        let Some((file, host)) = self.fleet.as_ref().zip(self.host.as_ref()) else { return Ok(Vec::new()) };
        let mut console = Console::connect(PersonCredentials::load(file)?)?;
        let kept = console.checkpoints(host)?.into_iter().filter_map(|it| Checkpoint::parse(&it.to_string()).ok());
        let kept = Vec::from_iter(kept.filter(|it| key.is_none_or(|key| it.key == key)));
        note_dropped(&console);
        ensure!(
            !kept.is_empty(),
            "the fleet has no such checkpoint of {host}; `sinkwatch status --fleet` lists its hosts"
        );
        Ok(kept)
    }
}

fn read_checkpoints(path: &Path) -> Result<Vec<Checkpoint>> {
    let text = saved::read(path)?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let parse = |(line, number)| Checkpoint::parse(line).with_context(|| format!("line {number}"));
    let checkpoints = lines.map(parse).collect::<Result<Vec<_>>>()?;
    ensure!(!checkpoints.is_empty(), "it is empty");
    Ok(checkpoints)
}

/// A line for each key, in the order of their first use.
fn describe_keys(checkpoints: &[Checkpoint]) -> String {
    let mut spans = BTreeMap::new();
    checkpoints.iter().for_each(|it| spans.entry(it.key).or_insert([it; 2])[1] = it);
    let mut spans = Vec::from_iter(spans.into_values());
    spans.sort_by_key(|[first, _]| first.time);
    let describe = |[first, last]: [&Checkpoint; 2]| {
        format!("{} on {:?}, from {:.0} to {:.0}", hex::encode(first.key), first.host, first.time, last.time)
    };
    Vec::from_iter(spans.into_iter().map(describe)).join("\n")
}

pub fn run(home: &Home, command: Command) -> Result<ExitCode> {
    if let Command::Checkpoint(kept @ Kept { fleet: Some(_), .. }) = &command {
        return Ok(kept.fetch(None)?.iter().try_for_each(say_json).map(|()| ExitCode::SUCCESS)?);
    }
    let store = open_log(home)?;
    store.require_current()?;
    let Command::Verify { checkpoint, key, kept, output } = command else {
        let link = store.last_link()?;
        store.flush()?;
        say_json(&Key::load(&home.audit_key())?.sign(link, false))?;
        return Ok(ExitCode::SUCCESS);
    };
    let read = |path: &Path| read_checkpoints(path).with_context(|| format!("cannot read {}", path.display()));
    let kept = [checkpoint.as_deref().map(read).transpose()?.unwrap_or_default(), kept.fetch(key)?].concat();
    if key.is_none() && kept.iter().any(|it| it.key != kept[0].key) {
        complain(&format!(
            "these checkpoints have several keys, as when two machines have had one name; choose one with --key:\n{}",
            describe_keys(&kept)
        ));
    }
    let key = match key.or(kept.first().map(|checkpoint| checkpoint.key)) {
        Some(key) => key,
        None => Key::load(&home.audit_key())?.public(),
    };

    let Findings { first, last, signed, masked, breach } = verify(&store, &key, &kept)?;
    let (ok, key) = (breach.is_none(), hex::encode(key));
    // The status is the answer, also to one who has stopped reading.
    let _ = match breach {
        _ if output.json => say_json(&json!({
            "ok": ok, "first": first, "last": last, "signed": signed, "masked": masked, "key": key, "breach": breach,
        })),
        Some(breach) => {
            complain(&breach.message);
            Ok(())
        }
        None => {
            let chain = format!("records {first} to {last} form a chain, signed up to {signed} by {key}");
            say(&if masked == 0 { chain } else { format!("{chain}; an upgrade masked secrets in {masked} of them") })
        }
    };
    Ok(if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
