//! The processes that root starts for the worker, since only root can make them another user's.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, Stdio};

use sinkwatch_host::home::{self, Home};

/// What the reader's HTTP client goes by. The rest of the daemon's environment is none of its business.
const FOR_THE_READER: [&str; 7] =
    ["http_proxy", "https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR"];

/// Even if its file has been replaced since.
pub fn this_program() -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.arg0("sinkwatch");
    command
}

pub struct Child(process::Child);

impl Child {
    /// Each also returns our end of the child's socket. `user` is None if we are not root.
    pub fn reader(user: Option<u32>) -> io::Result<(Self, OwnedFd)> {
        let ((ours, theirs), mut command) = (UnixStream::pair()?, this_program());
        command.args(["reader", "serve"]).args(user.map(|uid| uid.to_string())).env_clear();
        command.envs(FOR_THE_READER.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        Ok((Self(command.spawn()?), ours.into()))
    }

    pub fn fleet_link() -> io::Result<(Self, OwnedFd)> {
        let ((ours, theirs), mut command) = (UnixStream::pair()?, this_program());
        let for_tls = FOR_THE_READER.into_iter().filter(|name| name.starts_with("SSL_"));
        command
            .args(["fleet", "link"])
            .env_clear()
            .envs(for_tls.filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
        Ok((Self(command.spawn()?), ours.into()))
    }

    pub fn log_query(home: &Home, uid: u32) -> io::Result<(Self, OwnedFd)> {
        let ((ours, theirs), mut command) = (UnixStream::pair()?, this_program());
        let theirs = OwnedFd::from(theirs);
        command.args(["log-query", &uid.to_string()]).env_clear().envs(home.private().map(|it| (home::VARIABLE, it)));
        command.stdin(theirs.try_clone()?).stdout(theirs.try_clone()?).stderr(theirs);
        Ok((Self(command.spawn()?), ours.into()))
    }

    pub fn finish(&mut self, kill: bool) -> io::Result<Option<i32>> {
        if kill {
            self.0.kill()?;
        }
        Ok(self.0.wait()?.code())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.finish(true);
    }
}
