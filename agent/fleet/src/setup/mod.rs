//! Makes a fleet's keys and files, and adds and revokes its members.

mod accounts;
mod address;
mod folder;
mod registry;
mod servers;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sinkwatch_api::fleet::{Access, MemberName, Orders, Role};
use sinkwatch_host::saved;

pub use self::address::Address;
use self::folder::{ACCOUNTS, Folder, REGISTRY, toml_file};
use self::registry::Registry;
use crate::console::{Answers, Console, PersonCredentials, read_toml};
use crate::error::{Error, Result};

const FIRST_OPERATOR: &str = "operator";

#[derive(clap::Args)]
pub struct Init {
    /// The folder for the fleet's files
    pub dir: PathBuf,
    /// Where hosts reach a NATS server. Give three for a cluster that outlives the loss of one
    #[arg(long = "server", value_name = "ADDRESS", required = true, num_args = 1.., value_delimiter = ',')]
    pub servers: Vec<Address>,
    /// The servers run already: write accounts.conf for them to include, and no certificate
    #[arg(long)]
    pub existing: bool,
    /// With --existing: what has signed the servers' certificates [default: the system's authorities]
    #[arg(long, value_name = "FILE", requires = "existing")]
    pub ca: Option<PathBuf>,
    /// How many servers keep each stream [default: all, up to 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    pub replicas: Option<u8>,
    /// How many GiB of events the fleet keeps
    #[arg(long, value_name = "GIB", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub events_size: u32,
    #[command(flatten)]
    pub members: Members,
}

#[derive(Default, clap::Args)]
pub struct Members {
    /// A host. It gets DIR/NAME.toml, as does each person
    #[arg(long = "host", value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    pub hosts: Vec<MemberName>,
    /// A person who may do everything but add and revoke
    #[arg(long = "operator", value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    pub operators: Vec<MemberName>,
    /// A person who may look, and decide the held calls of their groups
    #[arg(long = "approver", value_name = "NAME", num_args = 1.., value_delimiter = ',', requires = "groups")]
    pub approvers: Vec<MemberName>,
    /// A person or a program that may only look
    #[arg(long = "viewer", value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    pub viewers: Vec<MemberName>,
    /// Put the operators and approvers that are named here in this group, for rules with `approval: {group: NAME}`
    #[arg(long = "group", value_name = "NAME", value_delimiter = ',')]
    pub groups: Vec<String>,
}

fn file_of(name: &MemberName) -> String {
    format!("{name}.toml")
}

fn person_file(credentials: &PersonCredentials) -> Result<String> {
    toml_file(
        &format!("The keys of {}, for `--fleet`. Keep it where no agent can read it.", credentials.name),
        credentials,
    )
}

/// Returns the new members' files.
fn enroll(registry: &mut Registry, members: &Members) -> Result<Vec<(String, String)>> {
    let (mut files, mut people) = (Vec::new(), Vec::new());
    registry.serial += 1;
    for name in &members.hosts {
        let comment = format!(
            "The keys of the host {name}, for `daemon --config`, or for `fleet = \"FILE\"` in a configuration."
        );
        files.push((file_of(name), toml_file(&comment, &BTreeMap::from([("fleet", registry.add_host(name)?)]))?));
    }
    let Members { operators, approvers, viewers, groups, .. } = members;
    for (names, role) in [(operators, Role::Operator), (approvers, Role::Approver), (viewers, Role::Viewer)] {
        for name in names {
            let groups = groups.iter().filter(|_| role != Role::Viewer).cloned().collect();
            people.push((name, registry.add_person(name, role, groups)?));
        }
    }
    // Each file has the roster with all of them on it.
    for (name, secrets) in people {
        files.push((file_of(name), person_file(&registry.credentials(name.clone(), secrets)?)?));
    }
    Ok(files)
}

/// Returns the paths of the new files.
fn save(folder: &Folder, registry: &Registry, new: &[(String, String)]) -> Result<Vec<PathBuf>> {
    folder.check_new(new.iter().map(|(name, _)| name.as_str()))?;
    // The files of people that are still here need not wait for the servers to know who is in the fleet.
    let members = registry.members()?;
    for name in registry.people.keys().map(file_of).filter(|name| name != REGISTRY) {
        if let Ok(credentials) = PersonCredentials::load(&folder.path(&name)) {
            folder.write(&name, &person_file(&PersonCredentials { members: members.clone(), ..credentials })?)?;
        }
    }
    let comment = "Whoever has this file can add and revoke members. Keep it off the hosts and the servers.";
    folder.write(REGISTRY, &toml_file(comment, registry)?)?;
    folder.write(ACCOUNTS, &accounts::render(registry))?;
    new.iter().map(|(name, text)| folder.write(name, text).map(|()| folder.path(name))).collect()
}

fn open(dir: &Path) -> Result<(Folder, Registry)> {
    let folder = Folder::open(dir)?;
    let registry = read_toml(&folder.path(REGISTRY), "the folder of `sinkwatch fleet init`")?;
    Ok((folder, registry))
}

fn read_ca(path: &Path) -> Result<String> {
    let failed = |cause| Error::Read { path: path.to_owned(), cause };
    let text = saved::read(path).map_err(|error| failed(error.to_string()))?.replace('\r', "");
    // It is copied to every host.
    let is_right = text.contains("BEGIN CERTIFICATE") && !text.contains("PRIVATE KEY");
    is_right.then_some(text).ok_or_else(|| failed("it must hold certificates in PEM, and no key".into()))
}

pub fn init(Init { dir, mut servers, existing, ca, replicas, events_size, mut members }: Init) -> Result<Vec<PathBuf>> {
    servers =
        servers.iter().enumerate().filter(|&(at, it)| !servers[..at].contains(it)).map(|(_, it)| it.clone()).collect();
    let (ca, mut files) = if existing {
        (ca.as_deref().map(read_ca).transpose()?, Vec::new())
    } else {
        servers::render(&servers)
            .map(|(ca, files)| (Some(ca), files))
            .map_err(|error| Error::Keys(error.to_string()))?
    };
    let replicas = replicas.map_or(servers.len().min(3), usize::from);
    if replicas > servers.len() && !existing {
        return Err(Error::TooFewServers(replicas));
    }
    let nats = Access { servers: servers.iter().map(Address::to_string).collect(), replicas, ca, nkey: String::new() };
    let mut registry = Registry::new(nats, u64::from(events_size) << 30)?;
    members.operators.retain(|name| name.as_str() != FIRST_OPERATOR);
    members.operators.push(FIRST_OPERATOR.parse().map_err(Error::Keys)?);
    files.extend(enroll(&mut registry, &members)?);
    let folder = Folder::create(&dir)?;
    folder.check_new([REGISTRY, ACCOUNTS])?;
    Ok([vec![folder.path(REGISTRY), folder.path(ACCOUNTS)], save(&folder, &registry, &files)?].concat())
}

pub fn add(dir: &Path, members: &Members) -> Result<Vec<PathBuf>> {
    let (folder, mut registry) = open(dir)?;
    let files = enroll(&mut registry, members)?;
    save(&folder, &registry, &files)
}

/// Their files in `dir` are of no use any more, and are removed.
pub fn revoke(dir: &Path, names: &[MemberName]) -> Result<()> {
    let (folder, mut registry) = open(dir)?;
    registry.serial += 1;
    names.iter().try_for_each(|name| registry.revoke(name))?;
    save(&folder, &registry, &[])?;
    // Most were handed over long ago.
    names.iter().for_each(|name| _ = std::fs::remove_file(folder.path(&file_of(name))));
    Ok(())
}

/// Tells the fleet who is in it, and returns its orders and what the hosts have answered.
pub fn publish(dir: &Path) -> Result<(Orders, Answers)> {
    let (folder, mut registry) = open(dir)?;
    let departing = std::mem::take(&mut registry.departing);
    let published = Console::connect(registry.own_credentials()?)?.publish_members(departing.clone())?;
    // From now on, nothing that they have signed is taken, also not from servers that were restored.
    if !departing.is_empty() {
        save(&folder, &registry, &[])?;
    }
    Ok(published)
}
