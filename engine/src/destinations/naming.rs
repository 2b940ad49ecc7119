//! Finds the destinations that a call's arguments name, and whether the call does more than download from them.

use serde_json::{Map, Value};

use super::Place;
use crate::call::Arguments;
use crate::condition::shell::{Command, UNKNOWN, commands};
use crate::field::{FieldPath, spell};
use crate::policy::Policy;
use crate::provenance::{Reading, links_in};

const MAX_NAMED: usize = 64;
/// They use no network and start nothing, whatever their arguments.
#[rustfmt::skip]
const FILTERS: [&str; 25] = [
    "[", "cat", "cd", "cut", "diff", "echo", "file", "fold", "grep", "gunzip", "head", "jq", "ls", "mkdir", "nl", "printf",
    "pwd", "sha256sum", "sleep", "tail", "tee", "test", "true", "uniq", "wc",
];
/// These of them print only what is in a file.
const VIEWERS: [&str; 9] = ["cat", "cd", "grep", "head", "ls", "nl", "rg", "sed", "tail"];
/// They only download, from whichever link they are given.
#[rustfmt::skip]
const INSTALLERS: [&str; 14] =
    ["bun", "bundle", "cargo", "gem", "go", "npm", "npx", "pip", "pip3", "pipx", "pnpm", "poetry", "uv", "yarn"];
/// Each with its options that take a value and do not name the destination.
#[rustfmt::skip]
const CLIENTS: [(&str, &str, &[&str]); 9] = [
    ("curl", "AbcCdDeEFHKmorTuwXyYz", &[
        "--cacert", "--cert", "--config", "--connect-timeout", "--cookie", "--data", "--data-ascii", "--data-binary",
        "--data-raw", "--data-urlencode", "--form", "--header", "--json", "--key", "--max-time", "--output", "--referer",
        "--request", "--retry", "--upload-file", "--user", "--user-agent", "--write-out",
    ]),
    ("wget", "aeiOoPTtU", &["--header", "--output-document", "--post-data", "--post-file", "--user-agent"]),
    ("nc", "ipsw", &[]),
    ("ncat", "ipsw", &[]),
    ("telnet", "", &[]),
    ("ping", "ciIpstwW", &[]),
    ("dig", "bcfpt", &[]),
    ("host", "ct", &[]),
    ("nslookup", "", &[]),
];
/// The options that add nothing of the caller's to a request: letters, letters with a value, and long ones.
#[rustfmt::skip]
const PLAIN_OPTIONS: [(&str, &str, &str, &[&str]); 3] = [
    ("curl", "#46fgiIkLNOsSv", "mo", &[
        "--compressed", "--connect-timeout=", "--create-dirs", "--fail", "--head", "--insecure", "--location", "--max-time=",
        "--output=", "--remote-name", "--retry=", "--show-error", "--silent",
    ]),
    ("wget", "46cqSv", "OPTt", &["--no-verbose", "--output-document=", "--quiet", "--timeout=", "--tries="]),
    ("git", "nq", "", &["--bare", "--depth=", "--quiet", "--single-branch"]),
];

/// What a call does at a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    /// It asks for the link and sends nothing else.
    Download,
    /// A package manager or git fetches from there.
    Install,
    /// git sends commits there, or is set up to.
    Push,
    /// Some other command, which may send anything.
    Send,
    /// A tool is handed the link, along with other arguments. It may not even go there.
    Mention,
}

#[derive(Debug)]
pub(crate) struct Named {
    pub place: Place,
    pub link: String,
    pub errand: Errand,
    /// The path of the value that names it, and that value.
    pub argument: String,
    pub value: String,
}

#[derive(Default)]
pub(crate) struct Naming {
    pub named: Vec<Named>,
    /// Nothing in the call could use the network but its downloads.
    pub is_plain: bool,
    /// It is a command that runs a package manager or git, and no other program that could use the network.
    pub runs_clients: bool,
    pub reading: Reading,
}

/// The words that are neither options nor their values.
fn operands<'c>(args: &'c [String], letters: &str, long: &[&str]) -> Vec<&'c str> {
    let (mut found, mut words) = (Vec::new(), args.iter().map(String::as_str));
    while let Some(word) = words.next() {
        match word.strip_prefix('-') {
            None => found.push(word),
            Some(rest) if rest.starts_with('-') => drop(long.contains(&word).then(|| words.next())),
            // A value that is joined to its letter is no word of its own.
            Some(rest) => drop((rest.find(|c| letters.contains(c)) == rest.len().checked_sub(1)).then(|| words.next())),
        }
    }
    found
}

/// The operands, if every option is one that adds nothing to the request.
fn plain_operands<'c>(program: &str, args: &'c [String]) -> Option<Vec<&'c str>> {
    let (_, flags, valued, long) = PLAIN_OPTIONS.iter().find(|(name, ..)| *name == program)?;
    let (mut found, mut words) = (Vec::new(), args.iter().map(String::as_str));
    while let Some(word) = words.next() {
        let needs_value = match word.strip_prefix('-') {
            None => {
                found.push(word);
                false
            }
            Some(rest) if rest.starts_with('-') => {
                let name = word.split('=').next()?;
                long.iter().find(|it| it.trim_end_matches('=') == name)?.ends_with('=') && name == word
            }
            Some(rest) => {
                let mut after = rest.trim_start_matches(|c| flags.contains(c)).chars();
                after.next().map_or(Some(false), |c| valued.contains(c).then_some(after.as_str().is_empty()))?
            }
        };
        if needs_value {
            words.next()?;
        }
    }
    Some(found)
}

/// git's subcommand and what follows it.
fn git_subcommand(args: &[String]) -> Option<(&str, &[String])> {
    let mut at = 0;
    while args.get(at)?.starts_with('-') {
        at += 1 + usize::from(["-C", "-c", "--git-dir", "--work-tree"].contains(&args[at].as_str()));
    }
    Some((&args[at], &args[at + 1..]))
}

fn links(args: &[String]) -> impl Iterator<Item = &str> {
    args.iter().map(|word| word.split_once('=').filter(|(name, _)| name.starts_with('-')).map_or(&**word, |it| it.1))
}

fn installs(program: &str, args: &[String]) -> bool {
    let is_pip = program.starts_with("python") && args.starts_with(&["-m".into(), "pip".into()]);
    (is_pip || INSTALLERS.contains(&program)) && !args.iter().any(|it| ["run", "exec", "test", "--"].contains(&&**it))
}

fn is_client(Command { program, args }: &Command) -> bool {
    installs(program, args) || ["git", "gh", "glab"].contains(&program.as_str())
}

/// Each word that is a destination, with what the command does there.
fn errands(Command { program, args }: &Command) -> Vec<(&str, Errand)> {
    let is_link = |word: &&str| Place::of_link(word).is_some();
    let all = |words: Vec<_>, errand| words.into_iter().map(|word| (word, errand)).collect();
    if let Some((_, letters, long)) = CLIENTS.iter().find(|(name, ..)| name == program) {
        let is_host = |word: &&str| word.contains("://") || (word.contains('.') && !word.starts_with(['.', '/', '+']));
        return match plain_operands(program, args) {
            // curl spreads braces and brackets into many requests.
            Some(words) if words.iter().all(|word| !word.contains(['{', '[', '*'])) => all(words, Errand::Download),
            _ => all(operands(args, letters, long).into_iter().filter(is_host).collect(), Errand::Send),
        };
    }
    match (program.as_str(), git_subcommand(args)) {
        ("git", Some(("clone", rest))) if rest.len() + 1 == args.len() && plain_operands("git", rest).is_some() => {
            all(links(rest).filter(is_link).collect(), Errand::Download)
        }
        ("git", Some(("clone" | "fetch" | "pull" | "ls-remote" | "submodule", rest))) => {
            all(links(rest).filter(is_link).collect(), Errand::Install)
        }
        ("git", Some(("push" | "remote", rest))) => all(links(rest).filter(is_link).collect(), Errand::Push),
        // A bare name may be an alias in ssh's settings, and then only the kernel sees where it leads.
        ("ssh" | "sftp", _) => {
            let first = operands(args, "bcDEeFIiJLlmOoPpRSWw", &[]).into_iter().take(1);
            all(first.filter(|word| word.contains('.')).collect(), Errand::Send)
        }
        ("scp" | "rsync", _) => {
            let hosts = operands(args, "ceFiJloPS", &[]).into_iter().filter_map(|word| Some(word.split_once(':')?.0));
            all(hosts.filter(|host| host.contains('.') && !host.contains('/')).collect(), Errand::Send)
        }
        _ if installs(program, args) => all(links(args).filter(|word| word.contains("://")).collect(), Errand::Install),
        _ => Vec::new(),
    }
}

fn is_filter(Command { program, args }: &Command) -> bool {
    let words: Vec<_> = args.iter().map(String::as_str).collect();
    let is_range = |script: &str| script.trim_end_matches('p').bytes().all(|it| it.is_ascii_digit() || it == b',');
    match (program.as_str(), &words[..]) {
        ("sed", ["-n", script, files @ ..]) => is_range(script) && files.iter().all(|it| !it.starts_with('-')),
        ("rg", _) => words.iter().all(|word| !word.starts_with("--pre") && !word.starts_with("--hostname-bin")),
        // What that runs is listed beside it.
        ("sh" | "bash", ["-c" | "-lc", _]) => true,
        _ => FILTERS.contains(&program.as_str()),
    }
}

impl Naming {
    pub fn of(policy: &Policy, tool: &str, args: &Map<String, Value>) -> Self {
        let (reach, arguments) = (policy.reach(tool), Arguments::new(args, &[]));
        let mut naming = Self { is_plain: true, ..Self::default() };
        for (argument, value) in reach.commands(args) {
            naming.add_command(&argument, value);
        }
        let mut leaves = 0;
        arguments.for_each_leaf(&FieldPath::default(), |leaf| leaves += usize::from(leaf.value.is_string()));
        let reaching = if leaves == 1 { Errand::Download } else { Errand::Mention };
        for (fields, errand) in [(reach.fetches, Errand::Download), (reach.reaches, reaching)] {
            for field in fields {
                arguments.for_each_leaf(field, |leaf| {
                    let (argument, value) = (spell(leaf.path), leaf.text());
                    let is_one = !value.contains(char::is_whitespace) && value.contains(['.', ':']);
                    let links = if is_one { vec![&*value] } else { links_in(&value).collect() };
                    links.into_iter().for_each(|link| naming.add(link, errand, &argument, &value));
                });
            }
        }
        let downloads = || naming.named.iter().filter(|it| it.errand == Errand::Download);
        naming.is_plain &= downloads().count() == naming.named.len();
        if naming.named.iter().any(|it| it.place.is_local()) {
            // The model can start a server, and have it say anything.
            naming.reading = Reading::Output;
        } else if naming.is_plain && !naming.named.is_empty() {
            naming.reading = naming.reading.max(Reading::Remote);
        }
        naming
    }

    fn add(&mut self, link: &str, errand: Errand, argument: &str, value: &str) {
        // An expansion in the path leaves the host as it is.
        let start = link.split(UNKNOWN).next().unwrap_or_default();
        let is_whole = start.len() == link.len() || start.rsplit("://").next().is_some_and(|it| it.contains('/'));
        match Place::of_word(start).filter(|_| is_whole && self.named.len() < MAX_NAMED) {
            Some(place) => {
                let [link, argument, value] = [link, argument, value].map(str::to_owned);
                self.named.push(Named { place, link, errand, argument, value });
            }
            None => self.is_plain = false,
        }
    }

    fn add_command(&mut self, argument: &str, value: &Value) {
        let Some(line) = commands(value) else {
            (self.is_plain, self.reading) = (false, Reading::Output);
            return;
        };
        let (text, mut views) = (value.as_str().unwrap_or_default().trim(), true);
        // Bash itself connects for a redirection to /dev/tcp.
        let connects =
            line.outputs.iter().chain(&line.inputs).any(|it| it.contains("/dev/tcp") || it.contains("/dev/udp"));
        let is_installed = |path: &String| path.rsplit_once('/').is_some_and(|it| ["/usr/bin", "/bin"].contains(&it.0));
        let is_literal = !line.expands && !line.is_compound && !connects && line.scripts.iter().all(is_installed);
        self.is_plain &= is_literal;
        for command in &line.commands {
            let errands = errands(command);
            let is_filter = is_filter(command);
            self.is_plain &= is_filter || !errands.is_empty();
            views &= is_filter && VIEWERS.contains(&command.program.as_str());
            errands.into_iter().for_each(|(word, errand)| self.add(word, errand, argument, text));
        }
        self.runs_clients =
            line.commands.iter().any(is_client) && line.commands.iter().all(|it| is_client(it) || is_filter(it));
        let is_download = |command: &Command| !errands(command).is_empty();
        let passes_on =
            line.commands.iter().all(|it| is_download(it) || ["cd", "head", "tail"].contains(&&*it.program));
        let shows_a_source = views || (passes_on && self.is_plain);
        if !(is_literal && shows_a_source) {
            self.reading = Reading::Output;
        }
    }
}
