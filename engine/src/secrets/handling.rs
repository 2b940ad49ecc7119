//! Says which secrets a call has to do with: by their values, their variables, or the files that its command names.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::contents::Contents;
use super::values::{Kept, assignments};
use super::vault::Vault;
use crate::call::{Arguments, Handled};
use crate::condition::shell::{Command, Line, UNKNOWN, commands};
use crate::field::{FieldPath, spell};
use crate::label::Label;
use crate::place::Place;
use crate::policy::Policy;
use crate::provenance::decode::decodings;

const MAX_FILES: usize = 32;
/// They name files without taking what is in them any further, or are watched by the kernel as they do.
#[rustfmt::skip]
const NOT_READING: [&str; 17] = [
    ".", "[", "cd", "chmod", "du", "echo", "file", "git", "ls", "mkdir", "printf", "rm", "source", "stat", "test", "touch", "wc",
];
const UPLOADERS: [&str; 8] = ["curl", "nc", "ncat", "rsync", "scp", "sftp", "ssh", "wget"];
/// What stands before a variable's name where code reads it.
const LOOKUPS: [&str; 8] = ["$", "${", "env.", "env[", "environ[", "environ.get(", "getenv(", "var("];

/// A variable that has a secret, in the agent's environment or in its project's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub exported: bool,
    pub services: Vec<Place>,
}

/// The whole path and the bytes of a file, from the folders that a command has changed to and the name that it gives.
pub type Files<'a> = &'a dyn Fn(&[&str], &str) -> Option<(String, Vec<u8>)>;

struct Search<'a> {
    policy: &'a Policy,
    vault: &'a Vault,
    variables: &'a [Variable],
    files: Files<'a>,
    found: Vec<Handled>,
}

/// The services are only those that seem to belong to each secret. The caller knows which of them can be trusted.
pub fn handled(
    policy: &Policy,
    (vault, variables): (&Vault, &[Variable]),
    (tool, args): (&str, &Map<String, Value>),
    files: Files,
) -> Vec<Handled> {
    let mut search = Search { policy, vault, variables, files, found: Vec::new() };
    if vault.is_empty() || !policy.labels.contains(&Label::secret()) {
        return Vec::new();
    }
    Arguments::new(args, &[]).for_each_leaf(&FieldPath::default(), |leaf| {
        let text = leaf.text();
        for text in decodings(&text).iter().map(|it| it.text.as_str()).chain([&*text]) {
            let found = vault.find(text.as_bytes()).into_iter().map(|(secret, _)| secret);
            // Any policy has this much, since the stored text that would show a value's source has lost it.
            for secret in found.filter(|secret| policy.follows_secrets() || secret.kept == Kept::Labelled) {
                search.add(&secret.name, &spell(leaf.path), true, &secret.services);
            }
        }
    });
    for (argument, value) in policy.reach(tool).commands(args).into_iter().filter(|_| policy.follows_secrets()) {
        search.command(&argument, value);
    }
    search.found
}

/// Whether `text` has `name` as a whole word, after one of `before` and perhaps a quote.
fn refers_to(text: &str, name: &str, before: &[&str]) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let head = text[..at].trim_end_matches(['"', '\'', '\\']);
        let goes_on = text[at + name.len()..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
        !goes_on && before.iter().any(|it| head.ends_with(it) && (head.len() == at || !it.starts_with('$')))
    })
}

fn prints(Command { program, args }: &Command, name: &str) -> bool {
    let only_options = args.iter().all(|word| word.starts_with('-'));
    match program.as_str() {
        "printenv" => only_options || args.iter().any(|word| word == name),
        "env" | "export" | "declare" => only_options,
        "set" => args.is_empty(),
        _ => args.iter().any(|word| word.starts_with("/proc/") && word.ends_with("/environ")),
    }
}

impl Search<'_> {
    fn add(&mut self, name: &str, argument: &str, direct: bool, services: &[Place]) {
        let name = if name.is_empty() { "a key" } else { name };
        let found = Handled { name: name.into(), argument: argument.into(), direct, services: services.to_vec() };
        if !self.found.contains(&found) && self.found.len() < 4 * MAX_FILES {
            self.found.push(found);
        }
    }

    fn command(&mut self, argument: &str, value: &Value) {
        let (text, line) = (value.as_str().map_or_else(|| value.to_string(), str::to_owned), commands(value));
        let expands = line.as_ref().is_none_or(|line| line.expands);
        for Variable { name, exported, services } in self.variables {
            let is_printed = *exported && line.iter().flat_map(|line| &line.commands).any(|it| prints(it, name));
            if is_printed || (expands && refers_to(&text, name, &LOOKUPS[..2])) {
                self.add(name, argument, true, services);
            } else if refers_to(&text, name, &LOOKUPS) {
                self.add(name, argument, false, services);
            }
        }
        line.iter().for_each(|line| self.named_files(argument, line));
    }

    fn named_files(&mut self, argument: &str, line: &Line) {
        let (mut folders, mut room) = (Vec::new(), MAX_FILES);
        let uploads = line.commands.iter().any(|it| UPLOADERS.contains(&it.program.as_str()));
        let mut look = |search: &mut Self, folders: &[&str], word: &str| {
            // As in `-d @file`, `-F upload=@file` and `--post-file=file`.
            let name = word.rsplit(['=', '@']).next().unwrap_or(word);
            let is_name = !name.is_empty() && !name.starts_with('-') && !name.contains([UNKNOWN, '\n']) && room > 0;
            if let Some((path, bytes)) = is_name.then(|| (search.files)(folders, name)).flatten() {
                room -= 1;
                search.file(argument, &path, &bytes, uploads);
            }
        };
        for Command { program, args } in &line.commands {
            folders.extend(args.first().filter(|_| program == "cd").map(String::as_str));
            if !NOT_READING.contains(&program.as_str()) {
                let loads = |at: usize| args[at.saturating_sub(1)..=at].iter().any(|it| it.starts_with("--env-file"));
                (0..args.len()).filter(|&at| !loads(at)).for_each(|at| look(self, &folders, &args[at]));
            }
        }
        line.inputs.iter().chain(&line.scripts).for_each(|word| look(self, &folders, word));
    }

    fn file(&mut self, argument: &str, path: &str, bytes: &[u8], uploads: bool) {
        let text = String::from_utf8_lossy(bytes);
        match self.vault.inspect(bytes) {
            // A command that picks one key out of its file must be able to send it, and which one cannot be told.
            Contents::Holds(_) if self.policy.labels_of_file(path).contains(&Label::secret()) => {
                let services: Vec<_> =
                    assignments(&text).filter_map(|(name, it)| Place::of_variable(name, it)).collect();
                self.add(path, argument, true, &services);
            }
            Contents::Holds(secrets) => secrets.iter().for_each(|it| self.add(&it.name, argument, true, &it.services)),
            Contents::Opaque if uploads => self.add(path, argument, true, &[]),
            Contents::Opaque | Contents::Clean => {}
        }
        for Variable { name, services, .. } in self.variables.iter().filter(|it| it.exported) {
            if refers_to(&text, name, &LOOKUPS) {
                self.add(name, argument, false, services);
            }
        }
    }
}
