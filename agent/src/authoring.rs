//! `sinkwatch init`, `policy draft`, `policy test` and `policy schema`: the commands for writing a policy.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::PossibleValuesParser;
use serde_json::json;
use sinkwatch_api::terminal::{Output, complain, say, say_json};
use sinkwatch_engine::coverage::KnownTools;
use sinkwatch_engine::drafting::{self, Drafted};
use sinkwatch_engine::{Case, LabelBits, Mismatch, PACKS, Policy, SCHEMA};
use sinkwatch_host::home::Home;
use sinkwatch_investigate::coverage::recently_called;
use sinkwatch_mcp::listing;
use sinkwatch_policy::{PolicyFile, located};

use crate::policy::add_definitions;

pub const DEFAULT_POLICY: &str = "policy.yaml";

#[derive(clap::Args)]
pub struct Init {
    /// The pack to start from
    #[arg(default_value = PACKS[0].name, value_parser = PossibleValuesParser::new(PACKS.map(|pack| pack.name)))]
    pack: String,
    /// The policy file to write. Its test cases go beside it
    #[arg(long, value_name = "FILE", default_value = DEFAULT_POLICY)]
    policy: PathBuf,
}

#[derive(clap::Args)]
pub struct Draft {
    /// A JSON list of definitions, as OpenAI, Anthropic, Gemini or MCP spell them. By default, the tools in the log
    #[arg(long, value_name = "FILE")]
    tools: Vec<PathBuf>,
    /// Write the policy there, with its test cases beside it, and do not print it
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Start this MCP server, unguarded, and ask it for its tools
    #[arg(last = true, value_name = "SERVER")]
    server: Vec<OsString>,
}

#[derive(clap::Args)]
pub struct Test {
    /// Policy files. The cases of NAME.yaml are in NAME.test.yaml
    #[arg(value_name = "FILE", default_value = DEFAULT_POLICY)]
    policies: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn cases_of(policy: &Path) -> PathBuf {
    policy.with_extension(format!("test.{}", policy.extension().unwrap_or("yaml".as_ref()).display()))
}

fn write_new(policy: &Path, text: &str, cases: &str) -> Result<()> {
    let files = [(policy.to_owned(), text), (cases_of(policy), cases)];
    for (path, _) in &files {
        ensure!(!path.exists(), "{} exists already; name another file with --policy", path.display());
    }
    files.iter().try_for_each(|(path, text)| {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(say(&format!("wrote {}", path.display()))?)
    })
}

pub fn draft(home: &Home, Draft { tools, policy, server }: &Draft) -> Result<()> {
    let mut known = if tools.is_empty() && server.is_empty() { recently_called(home) } else { KnownTools::default() };
    tools.iter().try_for_each(|path| add_definitions(&mut known, path))?;
    if let [program, args @ ..] = &server[..] {
        let mut command = Command::new(program);
        command.args(args);
        let listed =
            listing::tools_of(command).with_context(|| format!("cannot ask {} for its tools", program.display()))?;
        known.add_definitions(&listed.into());
    }
    let Drafted { policy: text, cases, tools, unsure } = drafting::draft(&known);
    ensure!(tools > 0, "no tool is known; give the tools' definitions with --tools FILE, or an MCP server after `--`");
    Policy::parse(text.as_bytes()).context("these tools make no valid policy; check their names")?;
    let counts = format!("Tools: {tools}. Marked `unsure`: {unsure}.");
    let Some(policy) = policy else {
        complain(&format!("{counts} With --policy FILE, this is written there with its test cases"));
        return Ok(text.lines().try_for_each(say)?);
    };
    write_new(policy, &text, &cases)?;
    Ok(say(&format!("{counts} Check the roles, then run `sinkwatch policy test {}`", policy.display()))?)
}

pub fn init(Init { pack, policy }: &Init) -> Result<()> {
    let pack = PACKS.iter().find(|known| known.name == pack).context("there is no such pack")?;
    write_new(policy, pack.policy, pack.cases)?;
    let is_complete = Policy::parse(pack.policy.as_bytes()).is_ok_and(|it| it.fits_any_agent());
    let advice = if is_complete {
        "It protects as it stands. After a change,"
    } else {
        "Fit the names of tools and the lists to your agent, then"
    };
    Ok(say(&format!("{advice} run `sinkwatch policy test {}`", policy.display()))?)
}

pub fn schema() -> Result<()> {
    Ok(std::io::stdout().write_all(SCHEMA.as_bytes())?)
}

pub fn test(home: &Home, Test { policies, output }: &Test) -> Result<ExitCode> {
    let (mut passed, mut failed) = (0, 0);
    // `policy test *.yaml` names the cases too.
    for policy in policies.iter().filter(|path| policies.iter().all(|other| cases_of(other) != **path)) {
        let (mut bits, path) = (LabelBits::default(), cases_of(policy));
        let file = PolicyFile::load(policy, home, &[], &mut bits)?;
        let bytes = fs::read(&path).with_context(|| format!("cannot read the test cases {}", path.display()))?;
        let cases =
            Case::parse_all(&bytes, &file.policy).map_err(|errors| anyhow!(located(&path, &errors.0).join("\n")))?;
        for case in cases {
            let mismatch = case.run(&file.policy, &file.compiled, &bits).err();
            *if mismatch.is_some() { &mut failed } else { &mut passed } += 1;
            let (line, message) = mismatch.map(|Mismatch { line, message }| (line, message)).unzip();
            if output.json {
                let file = path.display().to_string();
                say_json(
                    &json!({"file": file, "case": case.name, "ok": line.is_none(), "line": line, "message": message}),
                )?;
            } else if let Some((line, message)) = line.zip(message) {
                say(&format!("{}:{line}: {}: {message}", path.display(), case.name))?;
            }
        }
    }
    if !output.json {
        say(&format!("{passed} passed, {failed} failed"))?;
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
