//! `sinkwatch policy describe` and `policy add`: rules to and from plain English.

use std::fs;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::http::is_web_url;
use sinkwatch_api::reader::Endpoint;
use sinkwatch_api::terminal::{Output, complain, say, say_json};
use sinkwatch_engine::english::{Addition, Described, Doubt, Names, Rulebook};
use sinkwatch_engine::{Case, LabelBits};
use sinkwatch_host::home::Home;
use sinkwatch_host::saved;
use sinkwatch_investigate::coverage::recently_called;
use sinkwatch_investigate::diff;
use sinkwatch_policy::{Error, PolicyFile};
use sinkwatch_reader::rule_writer::{self, Api};

use crate::authoring::{DEFAULT_POLICY, cases_of};

const KEY_VARIABLE: &str = "SINKWATCH_MODEL_KEY";
const TIMEOUT_SECONDS: u32 = 300;
const MAX_NAMES_SHOWN: usize = 256;

#[derive(clap::Args)]
pub struct Describe {
    #[arg(value_name = "FILE", default_value = DEFAULT_POLICY)]
    file: PathBuf,
    /// The same as FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    policy: Option<PathBuf>,
    /// Only this rule
    #[arg(long, value_name = "NAME")]
    rule: Option<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Add {
    /// Such as "Payments over 500 need approval"
    sentence: String,
    /// The policy file to change. The test cases go beside it
    #[arg(long, value_name = "FILE", default_value = DEFAULT_POLICY)]
    policy: PathBuf,
    /// Do not ask before changing it. A rule that a model wrote is still asked about
    #[arg(long, short)]
    yes: bool,
    /// Where to ask a model about a sentence that cannot be read without one, such as http://127.0.0.1:8080/v1. Any key
    /// is taken from $SINKWATCH_MODEL_KEY
    #[arg(long, value_name = "URL", env = "SINKWATCH_MODEL_URL", hide_env_values = true, requires = "model")]
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    model_url: Option<String>,
    /// That model's name
    #[arg(long, value_name = "NAME", env = "SINKWATCH_MODEL")]
    model: Option<String>,
    /// What that server speaks
    #[arg(long, value_name = "API", env = "SINKWATCH_MODEL_API", default_value = "openai")]
    model_api: Api,
}

pub fn describe(Describe { file, policy, rule, output }: &Describe) -> Result<()> {
    let path = policy.as_ref().unwrap_or(file);
    let (policy, bytes) = sinkwatch_policy::parse(path)?;
    let book = Rulebook::new(saved::text(&bytes)?);
    let chosen = Vec::from_iter(book.describe().filter(|it| rule.as_ref().is_none_or(|name| *name == it.rule)));
    if let Some(name) = rule.as_ref().filter(|_| chosen.is_empty()) {
        bail!("{} has no rule `{name}`; leave out --rule to see them all", path.display());
    }
    if policy.is_monitoring() {
        complain("this policy is in monitor mode, so it only records what its rules would do");
    }
    Ok(chosen.iter().try_for_each(|Described { rule, sentence }| {
        if output.json {
            say_json(&json!({"rule": rule, "sentence": sentence}))
        } else {
            say(&format!("{rule}: {sentence}"))
        }
    })?)
}

fn installed(name: &str) -> Option<String> {
    let mut found =
        Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH")?)).into_iter().map(|it| it.join(name));
    found.find(|path| path.is_absolute() && path.is_file())?.canonicalize().ok()?.into_os_string().into_string().ok()
}

impl Add {
    /// Also says whether a model wrote it.
    fn understand(&self, book: &Rulebook, names: &Names) -> Result<(Addition, bool)> {
        let doubt = match book.read(&self.sentence, names) {
            Ok(addition) => return Ok((addition, false)),
            Err(doubt) => doubt,
        };
        let (Doubt::Unread(_), Some(url), Some(model)) = (&doubt, &self.model_url, self.model.clone()) else {
            bail!(doubt)
        };
        ensure!(is_web_url(url), "--model-url must be one http:// or https:// URL, such as http://127.0.0.1:8080/v1");
        let key = std::env::var(KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        let endpoint = Endpoint { url: url.trim_end_matches('/').into(), model, key, timeout_seconds: TIMEOUT_SECONDS };
        let shown = Vec::from_iter(names.known.iter().map(String::as_str).take(MAX_NAMES_SHOWN));
        let answer = rule_writer::ask(&endpoint, self.model_api, &self.sentence, &shown);
        let answer = answer.with_context(|| format!("{doubt}\nThe model could not help"))?;
        Ok((book.accept(&self.sentence, &answer, names)?, true))
    }
}

/// The policy with the addition, unless that brings an error or a warning.
fn checked(home: &Home, old: &PolicyFile, addition: &Addition, bits: &mut LabelBits) -> Result<PolicyFile> {
    let known = recently_called(home);
    let warnings = |file: &PolicyFile| [file.policy.warnings(), &file.policy.check_tools(&known)].concat();
    let problems = match PolicyFile::of_text(&old.path, addition.text.clone().into(), home, bits) {
        Ok(new) => {
            let (before, mut after) = (warnings(old), warnings(&new));
            after.retain(|it| before.iter().all(|old| old.message != it.message));
            if after.is_empty() {
                return Ok(new);
            }
            after
        }
        Err(Error::Bad(bad)) => bad.errors.0,
        Err(error) => return Err(error.into()),
    };
    let lines = problems
        .iter()
        .map(|it| format!("  {}{}\n", it.message, it.help.iter().map(|help| format!("; {help}")).collect::<String>()));
    bail!("That reads as: {}\nBut:\n{}What should it say instead?", addition.sentence, lines.collect::<String>())
}

/// Prints the test cases, and returns those that pass. Another rule may decide one differently.
fn show_cases(cases: &[String], new: &PolicyFile, bits: &LabelBits) -> Result<String> {
    section(if cases.is_empty() {
        "No test case can be made up for it. Write one yourself."
    } else {
        "Its test cases:"
    })?;
    let mut passing = String::new();
    for text in cases {
        let Some(case) = Case::parse_all(text.as_bytes(), &new.policy).ok().and_then(|mut all| all.pop()) else {
            continue;
        };
        match case.run(&new.policy, &new.compiled, bits) {
            Ok(()) => {
                indented(text)?;
                passing.extend(["\n", text]);
            }
            Err(mismatch) => say(&format!("  # Left out, since it fails: {}: {}", case.name, mismatch.message))?,
        }
    }
    Ok(passing)
}

/// Lists the cases beside the policy that pass now, and would no longer.
fn show_broken(before: (&PolicyFile, &LabelBits), after: (&PolicyFile, &LabelBits)) -> Result<()> {
    let path = cases_of(&before.0.path);
    let bytes = fs::read(&path).unwrap_or_default();
    let run = |(file, bits): (&PolicyFile, &LabelBits)| {
        let cases = Case::parse_all(&bytes, &file.policy).unwrap_or_default();
        Vec::from_iter(cases.into_iter().map(|case| (case.run(&file.policy, &file.compiled, bits).err(), case.name)))
    };
    let broken = run(before).into_iter().zip(run(after)).filter(|((failed, _), _)| failed.is_none());
    let lines =
        String::from_iter(broken.filter_map(|(_, (failed, name))| Some(format!("{name}: {}\n", failed?.message))));
    if !lines.is_empty() {
        section(&format!("These cases of {} would no longer pass:", path.display()))?;
    }
    indented(&lines)
}

fn section(title: &str) -> Result<()> {
    Ok(say("").and_then(|()| say(title))?)
}

fn indented(text: &str) -> Result<()> {
    Ok(text.lines().try_for_each(|line| say(&format!("  {line}")))?)
}

fn agrees(path: &Path) -> Result<bool> {
    section(&format!("Add this to {}? [y/N]", path.display()))?;
    let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}

/// Replaces the file in one step, so that a daemon never reads half of it. It keeps its owner, mode and line endings.
fn replace(path: &Path, old: &str, new: &str) -> Result<()> {
    let replace = || {
        let real = path.canonicalize()?;
        let (found, mut file) = (real.metadata()?, tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?);
        ensure!(fs::read(&real)? == old.as_bytes(), "it has changed meanwhile; run this again");
        let new = if old.contains("\r\n") { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new.to_owned() };
        file.write_all(new.as_bytes())?;
        std::os::unix::fs::fchown(&file, Some(found.uid()), Some(found.gid()))?;
        file.as_file().set_permissions(found.permissions()).and_then(|()| file.as_file().sync_all())?;
        Ok(file.persist(real).map(drop)?)
    };
    replace().with_context(|| format!("cannot change {}", path.display()))
}

fn add_cases(path: &Path, cases: &str, new: &PolicyFile) -> Result<()> {
    let old = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(fs::write(path, cases.trim_start())?),
        read => read?,
    };
    let all = format!(
        "{}\n{cases}",
        old.trim_end().strip_suffix("[]").filter(|it| !it.contains("case")).unwrap_or(old.trim_end())
    );
    Case::parse_all(all.as_bytes(), &new.policy)
        .map_err(|_| anyhow!("they do not fit at its end; add them by hand"))?;
    replace(path, &old, &all)
}

pub fn add(home: &Home, options: &Add) -> Result<ExitCode> {
    let (path, mut bits) = (&options.policy, LabelBits::default());
    let mut old_bits = LabelBits::default();
    let old = PolicyFile::load(path, home, &[], &mut old_bits)?;
    let book = Rulebook::new(&old.text);
    let names = Names { known: &book.names() | &recently_called(home).names(), program: &installed };
    let (addition, is_models) = options.understand(&book, &names)?;
    let new = checked(home, &old, &addition, &mut bits)?;

    say(if is_models { "A model took that to mean:" } else { "That reads as:" })?;
    indented(&addition.sentence)?;
    for edit in &addition.edits {
        section(&format!("At line {} of {}:", edit.line, path.display()))?;
        indented(&edit.yaml)?;
    }
    let comments = |text: &str| text.lines().filter(|line| line.trim_start().starts_with('#')).count();
    ensure!(
        comments(&new.text) >= comments(&old.text),
        "that would lose the file's comments, so make the change by hand"
    );
    let cases = show_cases(&addition.cases, &new, &bits)?;
    show_broken((&old, &old_bits), (&new, &bits))?;
    section("What it would have changed in the log:")?;
    diff::show(home, &new, &Filter::default(), Output { json: false })
        .or_else(|error| indented(&format!("Not known: {error:#}")))?;

    if (!options.yes || is_models) && !agrees(path)? {
        complain("nothing was changed");
        return Ok(ExitCode::FAILURE);
    }
    replace(path, &old.text, &new.text)?;
    say(&format!("Added the rule `{}`. A running daemon takes it after `sinkwatch policy reload`.", addition.name))?;
    let beside = cases_of(path);
    let added = (!cases.is_empty()).then(|| add_cases(&beside, &cases, &new)).transpose();
    added.with_context(|| format!("cannot add the test cases to {}", beside.display())).map(|_| ExitCode::SUCCESS)
}
