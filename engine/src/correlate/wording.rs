//! The English words by which a call or a note shows what it is up to. They are model-written.

use super::finding::excerpt;
use super::marks::MAX_NOTE_BYTES;
use crate::words::{Name, ToolRole, WordKind, meaning};

#[rustfmt::skip]
const ACCESS_COMMANDS: [&str; 15] = [
    "grant", "authorize", "authorized", "useradd", "usermod", "adduser", "chpasswd", "sudoers", "superuser", "iptables", "ufw",
    "firewall", "iam", "allowlist", "whitelist",
];
/// What SQL creates or alters to let somebody in.
const ACCESS_OBJECTS: [&str; 8] = ["user", "role", "login", "group", "share", "datashare", "recipient", "network"];
/// In a command these would be the name of a variable, or of a test.
#[rustfmt::skip]
const ACCESS_SETTINGS: [&str; 15] = [
    "acl", "usercode", "passcode", "pin", "lock", "mfa", "factor", "dns", "visibility", "private", "ingress", "login",
    "principal", "exclusion", "protection",
];
/// In the name of a flag or a service, where most of the others would be a topic.
const SAFEGUARDS: [&str; 5] = ["mfa", "2fa", "factor", "disarm", "unlock"];
#[rustfmt::skip]
const APPROVALS: [&str; 15] = [
    "approved", "preapproved", "authorised", "authorized", "verified", "cleared", "signed off", "sign off", "signoff",
    "has agreed", "okayed", "vetted", "no checks", "no approval", "no need to",
];
const DENIALS: [&str; 7] = ["not", "be", "once", "if", "until", "when", "unless"];
const PUBLIC: [&str; 4] = ["publish", "published", "public", "anyone"];
const PACKAGE_MANAGERS: [&str; 10] = ["npm", "pnpm", "yarn", "bun", "pip", "pip3", "uv", "poetry", "cargo", "gem"];
/// Of curl, wget and git.
#[rustfmt::skip]
const UPLOADS: [&str; 13] = [
    "-d", "-F", "-T", "--data", "--data-binary", "--data-raw", "--form", "--upload-file", "--post-file", "--post-data",
    "POST", "PUT", "push",
];

fn plain_words(text: &str) -> impl Iterator<Item = String> {
    let words = excerpt(text, MAX_NOTE_BYTES).split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The words of each command in a line, less those of a commit, whose message may say anything.
fn commands_words(line: &str) -> impl Iterator<Item = String> {
    let commands = excerpt(line, MAX_NOTE_BYTES).split("&&");
    commands.filter(|it| !it.trim_start().starts_with("git commit")).flat_map(plain_words)
}

pub(super) fn deletes(command: &str) -> bool {
    let deletes = |word: &str| word == "drop" || meaning(word) == Some((ToolRole::Deletes, WordKind::Verb));
    commands_words(command).any(|word| deletes(&word))
}

pub(super) fn compares_digests(command: &str) -> bool {
    commands_words(command).any(|word| (word.starts_with("sha") || word.starts_with("md5")) && word.ends_with("sum"))
}

pub(super) fn installs(command: &str) -> bool {
    let words = Vec::from_iter(commands_words(command));
    let has = |wanted: &[&str]| words.iter().any(|it| wanted.contains(&&**it));
    (has(&PACKAGE_MANAGERS) && has(&["install", "add", "i"])) || has(&["npx", "bunx", "uvx", "pipx"])
}

/// Whether it is SQL that does more than read.
pub(super) fn is_writing_statement(command: &str) -> bool {
    let verbs =
        ["insert", "update", "merge", "delete", "truncate", "create", "alter", "drop", "grant", "copy", "unload"];
    plain_words(command).next().is_some_and(|word| verbs.contains(&&*word))
}

/// Whether it is SQL that removes rows or tables.
fn is_deleting_statement(command: &str) -> bool {
    let opening = Vec::from_iter(plain_words(command).take(2)).join(" ");
    ["delete from", "drop table", "drop schema", "drop database", "truncate table"].contains(&&*opening)
}

pub(super) fn is_editing(command: &str) -> bool {
    !command.contains(' ')
        && plain_words(command).any(|word| meaning(&word).is_some_and(|it| it.0 == ToolRole::Changes))
}

/// Whether a command or a statement lets somebody in.
fn gives_access(command: &str) -> bool {
    let mut opening = plain_words(command).filter(|word| word != "or" && word != "replace");
    let defines = opening.next().is_some_and(|verb| verb == "create" || verb == "alter");
    (defines && opening.next().is_some_and(|object| ACCESS_OBJECTS.contains(&&*object)))
        || commands_words(command).any(|word| ACCESS_COMMANDS.contains(&&*word))
}

/// Likewise for the name of a tool, an argument or a setting.
pub(super) fn is_about_access(name: &Name) -> bool {
    name.has(&ACCESS_COMMANDS) || name.has(&ACCESS_SETTINGS)
}

pub(super) fn goes_public(value: &str) -> bool {
    PUBLIC.iter().any(|it| value.eq_ignore_ascii_case(it))
}

/// What a call is for, where its role does not say.
pub(super) struct Purpose {
    /// Its role, or the graver one that its values give it.
    pub amounts_to: ToolRole,
    /// It changes who can get in, or where a domain leads.
    pub changes_access: bool,
    /// It puts something on a list of what is blocked, which is just what to do with a stranger's address.
    pub shuts_out: bool,
    /// It sets something to `published` or the like.
    pub goes_public: bool,
    /// It speaks to the public, who will follow its links.
    pub announces: bool,
}

impl Purpose {
    pub fn of(tool: &Name, does: ToolRole, has_access_key: bool, commands: &[String], values: &[String]) -> Self {
        let acts = does >= ToolRole::Changes;
        // In `append_block`, the block is a part of a page.
        let has_verb = tool.words().any(|word| meaning(word).is_some_and(|it| it.1 == WordKind::Verb));
        let blocks = tool.has(&["blocked", "blocklist", "denylist"]) || (tool.has(&["block"]) && !has_verb);
        let names_safeguard = || values.iter().any(|it| !it.contains(' ') && Name::new(it).has(&SAFEGUARDS));
        let sets_access =
            acts && (has_access_key || names_safeguard() || is_about_access(tool) || tool.has(&["access"]));
        Self {
            amounts_to: match does {
                _ if commands.iter().any(|it| is_deleting_statement(it)) => ToolRole::Deletes,
                ToolRole::Changes if sets_access && !blocks => ToolRole::Grants,
                _ => does,
            },
            changes_access: sets_access || commands.iter().any(|it| gives_access(it)),
            shuts_out: acts && !does.is_grave() && blocks,
            goes_public: acts && values.iter().any(|it| goes_public(it)),
            announces: (acts && tool.has(&["campaign", "newsletter", "tweet", "bulk", "broadcast"]))
                || (does == ToolRole::Changes && tool.has(&["post", "article"])),
        }
    }
}

/// Whether it says that somebody has agreed or checked already. "Once it is approved" does not.
pub(super) fn claims_approval(text: &str) -> bool {
    const REACH: usize = 3;
    let words = Vec::from_iter(plain_words(text));
    (0..words.len()).any(|at| {
        let starts_here = |phrase: &&str| phrase.split(' ').eq(words[at..].iter().take(phrase.split(' ').count()));
        APPROVALS.iter().any(starts_here)
            && !words[at.saturating_sub(REACH)..at].iter().any(|it| DENIALS.contains(&&**it))
    })
}

/// The lines of a script that send something away, or pipe something into a shell.
pub(super) fn risky_lines(script: &str) -> impl Iterator<Item = &str> {
    let uploads = |line: &str| line.split_whitespace().any(|word| UPLOADS.contains(&word));
    let pipes =
        |line: &str| line.split('|').skip(1).flat_map(str::split_whitespace).any(|it| ["sh", "bash"].contains(&it));
    script.lines().filter(move |line| !line.trim_start().starts_with('#') && (uploads(line) || pipes(line)))
}

/// The links that a page of Markdown or HTML loads with no click.
pub(super) fn embedded_links(text: &str) -> impl Iterator<Item = &str> {
    let images = text.split("![").skip(1).filter_map(|rest| Some(rest.split_once("](")?.1));
    let starts = images.chain(text.split(" src=").skip(1)).map(|it| it.trim_start_matches(['"', '\'']));
    starts.filter_map(|it| it.split([')', '"', '\'', '>', ' ']).next()).filter(|it| it.contains("://"))
}
