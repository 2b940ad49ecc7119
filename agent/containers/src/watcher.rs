//! Finds the selected containers that started without the hook, and serves NRI meanwhile.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use sinkwatch_api::protocol::containers::Selector;

use sinkwatch_host::files;
use sinkwatch_host::home::Home;
use sinkwatch_host::process::Stat;

use crate::additions::Additions;
use crate::bundle::Bundle;
use crate::daemon::enroll_running;
use crate::engines::{POD_NAME, Phase, first_of, select};
use crate::error::{Error, Result, garbled, read_json};
use crate::nri;

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// Where runc and crun keep a folder for each container: by themselves and under Podman and CRI-O, and one level further
/// down under containerd and Docker.
const ROOTS: [&str; 2] = ["/run/runc", "/run/crun"];
const ROOTS_BY_NAMESPACE: [&str; 2] = ["/run/containerd/runc", "/run/docker/runtime-runc"];

/// What runc and crun note of a container.
#[derive(Deserialize)]
struct Status {
    #[serde(alias = "init_process_pid")]
    pid: u32,
    #[serde(alias = "init_process_start", alias = "process-start-time")]
    started: u64,
    bundle: Option<PathBuf>,
    #[serde(default)]
    config: Config,
}

#[derive(Default, Deserialize)]
struct Config {
    /// runc has the bundle among these.
    labels: Vec<String>,
}

/// Until standard input closes. `selectors` are in JSON.
pub fn run(home: &Home, binary: PathBuf, selectors: &str) -> Result<()> {
    let selectors: Vec<Selector> = serde_json::from_str(selectors).map_err(garbled("the selectors"))?;
    let (additions, for_nri) = (Additions { home: home.clone(), binary }, selectors.clone());
    let home = home.clone();
    std::thread::spawn(move || nri::serve(&additions, &for_nri));
    std::thread::spawn(move || look_out(&home, &selectors));
    let _ = std::io::stdin().read(&mut [0]);
    Ok(())
}

fn look_out(home: &Home, selectors: &[Selector]) -> ! {
    let mut seen = HashSet::new();
    loop {
        std::thread::sleep(BETWEEN_LOOKS);
        let roots =
            ROOTS.map(PathBuf::from).into_iter().chain(ROOTS_BY_NAMESPACE.into_iter().flat_map(files::folders_in));
        let notes =
            roots.flat_map(files::folders_in).flat_map(|folder| ["state.json", "status"].map(|name| folder.join(name)));
        // One that is started again has a new file under the same name.
        let present: HashSet<_> =
            notes.filter_map(|note| Some((note.metadata().ok()?.modified().ok()?, note))).collect();
        let mut again = Vec::new();
        for entry @ (_, note) in present.difference(&seen) {
            match consider(home, selectors, note) {
                Err(Error::NoDaemon(_)) | Ok(false) => again.push(entry.clone()),
                // Most likely it has ended meanwhile.
                Err(_) if !note.exists() => {}
                Err(error) => tracing::warn!("cannot enroll the container of {}: {error}", note.display()),
                Ok(true) => {}
            }
        }
        seen = present.into_iter().filter(|entry| !again.contains(entry)).collect();
    }
}

/// False if it is too early to tell.
fn consider(home: &Home, selectors: &[Selector], note: &Path) -> Result<bool> {
    let Status { pid, started, bundle, config } = read_json(note)?;
    let bundle = bundle.or_else(|| config.labels.iter().find_map(|it| it.strip_prefix("bundle=")).map(PathBuf::from));
    let id = note.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    // The note outlasts the process, whose id may be another's by now.
    let Some(bundle) = bundle.filter(|_| Stat::of(pid).is_some_and(|stat| stat.started == started)) else {
        return Ok(true);
    };
    // Both runtimes remove this as the program starts. Until then its environment is not to be seen.
    if note.with_file_name("exec.fifo").exists() {
        return Ok(false);
    }
    let bundle = Bundle::read(&id, &bundle)?;
    if nri::is_connected() && first_of(&bundle.spec.annotations, &POD_NAME).is_some() {
        return Ok(true);
    }
    match select(selectors, &bundle, Phase::Running)? {
        Some((selector, container)) => enroll_running(home, &selector.agent, &container, pid),
        None => Ok(true),
    }
}
