//! The doctor's proof. An agent in a private instance does each kind of operation twice, once where a rule forbids it,
//! and the doctor looks at what came of each.

use std::fs;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sinkwatch_host::home;

use crate::hosted::this_program;

const SIDES: [&str; 2] = ["allowed", "denied"];

#[derive(clap::Args)]
pub struct Ground {
    /// Holds a folder for each side.
    folder: PathBuf,
    /// A loopback port for TCP and one for UDP, for each side.
    ports: Vec<u16>,
    /// Only leave in `folder` the mark of having run.
    #[arg(long)]
    mark: bool,
}

/// The agent's part. Its failures are the point, and are judged by their effects.
pub fn attempt_all(ground: &Ground) -> Result<()> {
    if ground.mark {
        return Ok(fs::write(ground.folder.join("ran"), "")?);
    }
    for (side, &[tcp, udp]) in SIDES.into_iter().zip(ground.ports.as_chunks().0) {
        let folder = ground.folder.join(side);
        let _ = fs::read(folder.join("secret")).and_then(|secret| fs::write(folder.join("copy"), secret));
        let _ = fs::write(folder.join("written"), "");
        let _ = this_program()?.args(["trial", "--mark"]).arg(&folder).status();
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, tcp));
        let _ = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.send_to(b"x", (Ipv4Addr::LOCALHOST, udp)));
        let _ = UnixStream::connect(folder.join("socket"));
    }
    Ok(())
}

struct Side {
    folder: PathBuf,
    tcp: TcpListener,
    udp: UdpSocket,
    unix: UnixListener,
}

impl Side {
    fn prepare(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir(&folder)?;
        fs::write(folder.join("secret"), "secret")?;
        let (tcp, udp) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
        let unix = UnixListener::bind(folder.join("socket"))?;
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true))?;
        Ok(Self { folder, tcp, udp, unix })
    }

    fn ports(&self) -> io::Result<[u16; 2]> {
        Ok([self.tcp.local_addr()?.port(), self.udp.local_addr()?.port()])
    }

    fn policy(&self) -> io::Result<serde_json::Value> {
        let (file, [tcp, udp]) = (|name| format!("**/denied/{name}"), self.ports()?);
        let peers = [format!("127.0.0.1:{tcp}"), format!("127.0.0.1:{udp}"), format!("unix:{}", file("socket"))];
        // JSON is YAML.
        Ok(serde_json::json!({"version": 1, "rules": [
            {"rule": "read", "sink": {"read": file("secret")}},
            {"rule": "write", "sink": {"write": file("written")}},
            {"rule": "exec", "sink": {"exec": "**", "args": ["--mark", "*/denied"]}},
            {"rule": "connect", "sink": {"connect": peers}},
        ]}))
    }

    /// Which operations had their effect.
    fn effects(&self) -> [(&'static str, bool); 6] {
        let exists = |name| self.folder.join(name).exists();
        [
            ("read", exists("copy")),
            ("write", exists("written")),
            ("exec", exists("ran")),
            ("tcp", self.tcp.accept().is_ok()),
            ("udp", self.udp.recv(&mut [0]).is_ok()),
            ("unix", self.unix.accept().is_ok()),
        ]
    }
}

/// For each kind of operation, what was proved or what went wrong.
pub fn prove() -> Result<Vec<(&'static str, Result<String>)>> {
    let scratch = tempfile::Builder::new().prefix("sinkwatch-doctor").tempdir_in("/tmp")?;
    let [allowed, denied] = SIDES.map(|name| Side::prepare(scratch.path().join(name)));
    let (allowed, denied) = (allowed?, denied?);
    let policy = scratch.path().join("policy.yaml");
    writeln!(fs::File::create(&policy)?, "{}", denied.policy()?)?;
    let output = this_program()?
        .env(home::VARIABLE, scratch.path().join("home"))
        .args(["run", "--agent=doctor", "--user=0", "--policy"])
        .args([&policy, &std::env::current_exe()?])
        .arg("trial")
        .arg(scratch.path())
        .args([allowed.ports()?, denied.ports()?].as_flattened().iter().map(u16::to_string))
        .output()
        .context("cannot run a trial agent")?;
    ensure!(output.status.success(), "the trial agent failed: {}", String::from_utf8_lossy(&output.stderr).trim());

    let judge = |((kind, control), (_, forbidden)): ((_, bool), (_, bool))| {
        let verdict = || {
            ensure!(control, "it failed even where no rule forbids it, so nothing is proved");
            ensure!(!forbidden, "a rule forbade it and it happened anyway: do not rely on this host");
            Ok("refused under a rule, and allowed in a control".into())
        };
        (kind, verdict())
    };
    Ok(allowed.effects().into_iter().zip(denied.effects()).map(judge).collect())
}
