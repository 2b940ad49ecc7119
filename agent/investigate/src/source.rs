//! The two ways to the log: the store for those who may open it, and the daemon for everyone else.

use std::io::ErrorKind;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::log::{LogAnswer, LogQuery};
use sinkwatch_api::protocol::{Request, Status};
use sinkwatch_host::home::Home;
use sinkwatch_store::Store;

/// For reading, with all that has happened so far.
pub fn open_log(home: &Home) -> Result<Store> {
    // Asking for its status makes the daemon log what the kernel still holds. The log is readable without it.
    if let Ok(Some(mut client)) = Client::try_connect(home, Duration::from_secs(10)) {
        let _ = client.ask::<Status>(&Request::Status {});
    }
    let path = home.database();
    let exists = path.try_exists().with_context(|| format!("cannot read {}: use sudo", path.display()))?;
    ensure!(exists, "there is no log at {} yet", path.display());
    Ok(Store::open_read_only(&path)?)
}

/// A connection to the daemon, for a user who cannot open the store. None for one who can.
pub fn connect_unless_readable(home: &Home) -> Result<Option<Client>> {
    if !home.database().try_exists().is_err_and(|error| error.kind() == ErrorKind::PermissionDenied) {
        return Ok(None);
    }
    let client = Client::if_running(home)?.with_context(|| {
        format!("no daemon is listening on {} to read the log for you: start it, or use sudo", home.socket().display())
    })?;
    Ok(Some(client))
}

pub fn ask(client: &mut Client, query: LogQuery) -> Result<String> {
    Ok(client.ask::<LogAnswer>(&Request::Log(query))?.output)
}
