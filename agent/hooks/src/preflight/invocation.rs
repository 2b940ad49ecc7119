//! Recognises a coding agent in a command line, also behind `env`, `npx`, `node` or `sh -c`, and reads its flags.

use std::ffi::OsString;
use std::path::Path;

use crate::environment::Environment;
use crate::hook::host::Host;

/// Each host's npm package, and the names that its program has there and in other installations.
const NAMES: [(Host, &str, &[&str]); 3] = [
    (Host::ClaudeCode, "@anthropic-ai/claude-code", &["claude", "claude.exe"]),
    (Host::Codex, "@openai/codex", &["codex", "codex.js", "codex-x86_64-unknown-linux-musl"]),
    (Host::Gemini, "@google/gemini-cli", &["gemini", "gemini.js"]),
];

/// Programs that run the rest of their command line, each with those of its flags that take a separate value.
const WRAPPERS: [(&str, &[&str]); 18] = [
    ("bun", &[]),
    ("bunx", &["-p", "--package"]),
    ("command", &[]),
    ("env", &["-u", "--unset", "-C", "--chdir"]),
    ("exec", &["-a"]),
    ("export", &[]),
    ("nice", &["-n"]),
    ("node", &["-r", "--require", "--import"]),
    ("nodejs", &["-r", "--require", "--import"]),
    ("nohup", &[]),
    ("npm", &["-p", "--package", "--prefix"]),
    ("npx", &["-p", "--package", "--prefix"]),
    ("pnpm", &["--package"]),
    ("setsid", &[]),
    ("stdbuf", &["-i", "-o", "-e"]),
    ("time", &["-f", "-o"]),
    ("timeout", &["-k", "-s", "--kill-after", "--signal"]),
    ("yarn", &["-p", "--package"]),
];
/// With these a package manager runs a package's program.
const RUN_VERBS: [&str; 3] = ["exec", "x", "dlx"];
const SHELLS: [&str; 5] = ["sh", "bash", "dash", "zsh", "fish"];

#[derive(Clone)]
pub struct Invocation {
    pub host: Host,
    pub environment: Environment,
    /// The word that names the host.
    pub program: String,
    pub arguments: Vec<OsString>,
    /// Where `arguments` start in the command line. None if they are inside a shell's script.
    pub arguments_start: Option<usize>,
}

/// One use of a flag that takes a value.
pub struct Flag {
    /// The place in `arguments` of the flag, and the number of words that it takes up.
    pub at: usize,
    pub words: usize,
    pub value: String,
}

fn file_name(word: &str) -> &str {
    word.rsplit('/').next().unwrap_or(word)
}

fn host_named(word: &str, environment: &Environment) -> Option<Host> {
    let by_name = |word: &str| {
        // Claude Code's own installer names the program for its version.
        let versioned = Path::new(word).parent().is_some_and(|folder| folder.ends_with("claude/versions"));
        let found = NAMES.into_iter().find(|(_, package, programs)| {
            let in_package = word.rsplit_once(package).is_some_and(|(_, rest)| {
                rest.is_empty() || rest.starts_with('@') || ["/cli.js", "/dist/index.js"].contains(&rest)
            });
            in_package || programs.contains(&file_name(word))
        });
        found.map(|(host, ..)| host).or(versioned.then_some(Host::ClaudeCode))
    };
    by_name(word).or_else(|| by_name(environment.find_program(word)?.canonicalize().ok()?.to_str()?))
}

fn in_script(script: &str, environment: &mut Environment) -> Option<Invocation> {
    // Spaces make words of the operators. Inside quotes they change only text in which no host is sought.
    let spaced = script.replace('\n', " \n; ").replace([';', '&', '|', '(', ')'], " ; ");
    let words = shlex::split(&spaced)?;
    words.split(|word| word == ";").find_map(|command| {
        if let [cd, folder] = command
            && cd == "cd"
        {
            let in_home = folder.strip_prefix("~/").and_then(|below| Some(environment.home().ok()?.join(below)));
            environment.folder.push(in_home.unwrap_or_else(|| folder.into()));
        }
        let found = in_command(&command.iter().map(Into::into).collect::<Vec<_>>(), environment)?;
        Some(Invocation { arguments_start: None, ..found })
    })
}

fn in_command(words: &[OsString], environment: &mut Environment) -> Option<Invocation> {
    let mut wrapper = None;
    let mut rest = words.iter().map(|word| word.to_string_lossy()).enumerate();
    while let Some((at, word)) = rest.next() {
        let (within, value_flags) = wrapper.unwrap_or(("", &[][..]));
        if value_flags.contains(&&*word) {
            let (_, value) = rest.next()?;
            if ["-C", "--chdir"].contains(&&*word) {
                environment.folder.push(&*value);
            }
        } else if word.starts_with('-') || (within == "timeout" && word.starts_with(|c: char| c.is_ascii_digit())) {
            environment.folder.extend(word.strip_prefix("--chdir="));
        } else if let Some((name, value)) = word.split_once('=').filter(|(name, _)| !name.contains('/')) {
            environment.variables.insert(name.into(), value.into());
        } else if let Some(host) = host_named(&word, environment) {
            // `npm exec codex -- ARGUMENTS`
            let start = at + 1 + usize::from(within == "npm" && words.get(at + 1).is_some_and(|next| next == "--"));
            let (environment, program, arguments) = (environment.clone(), word.into(), words[start..].to_vec());
            return Some(Invocation { host, environment, program, arguments, arguments_start: Some(start) });
        } else if SHELLS.contains(&file_name(&word)) {
            rest.find(|(_, flag)| flag.starts_with('-') && !flag.starts_with("--") && flag.contains('c'))?;
            return in_script(&rest.next()?.1, environment);
        } else if within.is_empty() || !RUN_VERBS.contains(&&*word) {
            wrapper = Some(WRAPPERS.into_iter().find(|(name, _)| *name == file_name(&word))?);
        }
    }
    None
}

impl Invocation {
    pub fn recognise(words: &[OsString], mut environment: Environment) -> Option<Self> {
        in_command(words, &mut environment)
    }

    /// The host with no arguments.
    pub fn plain(host: Host, environment: Environment) -> Self {
        let program = host.dialect().program.into();
        Self { host, environment, program, arguments: Vec::new(), arguments_start: Some(1) }
    }

    pub(super) fn first_argument(&self) -> Option<&str> {
        self.arguments.first()?.to_str()
    }

    /// The arguments before `--`.
    pub(super) fn options(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().map(|word| word.to_str().unwrap_or_default()).take_while(|&word| word != "--")
    }

    /// The first of `flags` that is given, with or without a value.
    pub(super) fn any_of<'a>(&self, flags: &[&'a str]) -> Option<&'a str> {
        flags.iter().copied().find(|flag| self.options().any(|word| word.split('=').next() == Some(flag)))
    }

    /// Each use of a flag that is spelt in one of these ways: `--flag V`, `--flag=V`, `-f V` or `-fV`.
    pub(super) fn values(&self, spellings: &[&str]) -> Vec<Flag> {
        let words: Vec<_> = self.options().collect();
        let read = |at: usize, spelling: &str| match words[at].strip_prefix(spelling)? {
            "" => Some(Flag { at, words: 2, value: (*words.get(at + 1)?).into() }),
            rest => {
                let value = rest.strip_prefix('=').or((spelling.len() == 2).then_some(rest))?;
                Some(Flag { at, words: 1, value: value.into() })
            }
        };
        (0..words.len()).filter_map(|at| spellings.iter().find_map(|spelling| read(at, spelling))).collect()
    }

    pub(super) fn last_value(&self, spellings: &[&str]) -> Option<String> {
        self.values(spellings).pop().map(|flag| flag.value)
    }
}

#[cfg(test)]
mod tests {
    use super::{Environment, Invocation, OsString};

    fn recognise(line: &str) -> Option<Invocation> {
        let words: Vec<OsString> = shlex::split(line).unwrap().into_iter().map(Into::into).collect();
        Invocation::recognise(&words, Environment { variables: Default::default(), folder: "/work".into() })
    }

    #[test]
    fn a_host_is_found_behind_what_starts_it() {
        for (line, host, start) in [
            ("claude go", "claude-code", Some(1)),
            ("/home/a/.local/share/claude/versions/2.1.0 go", "claude-code", Some(1)),
            ("node --no-warnings /lib/node_modules/@anthropic-ai/claude-code/cli.js go", "claude-code", Some(3)),
            ("npx -y @openai/codex@latest go", "codex", Some(3)),
            ("npx -p @openai/codex codex go", "codex", Some(4)),
            ("npm exec @google/gemini-cli -- go", "gemini", Some(4)),
            ("env -u A B=/c timeout -k 1 5m nice -n 3 pnpm dlx @google/gemini-cli go", "gemini", Some(14)),
            ("bash -lc 'cd src&&exec codex go;echo done'", "codex", None),
            ("sh -c '# a comment\ngemini go'", "gemini", None),
        ] {
            let found = recognise(line).unwrap_or_else(|| panic!("{line}"));
            assert_eq!((found.host.dialect().name, found.arguments_start), (host, start), "{line}");
            assert_eq!(found.arguments, ["go"], "{line}");
        }
    }

    #[test]
    fn a_hosts_name_among_another_programs_arguments_is_no_host() {
        for line in
            ["python3 agent.py --model claude", "timeout 9 node app.js gemini", "sh -c 'echo codex'", "sh codex"]
        {
            assert!(recognise(line).is_none(), "{line}");
        }
    }

    #[test]
    fn variables_folders_and_flags_on_the_way_are_read() {
        let found = recognise("env -C a sh -c 'export X=1; cd b; Y=2 codex -cq -c r --config=s --configure -- -c t'");
        let found = found.unwrap();
        assert_eq!((found.environment.text("X"), found.environment.text("Y")), (Some("1"), Some("2")));
        assert_eq!(found.environment.folder.to_str(), Some("/work/a/b"));
        let values: Vec<_> = found.values(&["-c", "--config"]).into_iter().map(|flag| flag.value).collect();
        assert_eq!(values, ["q", "r", "s"]);
    }
}
