//! Makes man pages and shell completions from the definition that the binary gives of its own command line.

use std::process;

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use serde_json::Value;

use super::tree::Tree;
use crate::process::Run;

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "share/bash-completion/completions/sinkwatch"),
    (Shell::Zsh, "share/zsh/vendor-completions/_sinkwatch"),
    (Shell::Fish, "share/fish/vendor_completions.d/sinkwatch.fish"),
];

pub struct Manual {
    command: Command,
    pub version: &'static str,
}

impl Manual {
    pub fn of(mut binary: process::Command) -> Result<Self> {
        let definition = binary.arg("describe").read()?;
        // clap keeps its names by reference.
        let definition: &Value = Box::leak(serde_json::from_str(&definition).context("`describe` printed no JSON")?);
        let version = definition["version"].as_str().context("`describe` gave no version")?;
        let mut command = command(definition).version(version);
        command.build();
        Ok(Self { command, version })
    }

    pub fn write(&self, prefix: &Tree) -> Result<()> {
        for (shell, path) in COMPLETIONS {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self.command.clone(), "sinkwatch", &mut script);
            prefix.write(path, script)?;
        }
        self.write_pages(&self.command, prefix)
    }

    fn write_pages(&self, command: &Command, prefix: &Tree) -> Result<()> {
        let (page, mut roff) = (Man::new(command.clone()).source(format!("sinkwatch {}", self.version)), Vec::new());
        page.render(&mut roff)?;
        prefix.write(&format!("share/man/man1/{}", page.get_filename()), roff)?;
        command.get_subcommands().try_for_each(|command| self.write_pages(command, prefix))
    }
}

fn each(list: &'static Value) -> impl Iterator<Item = &'static Value> {
    list.as_array().into_iter().flatten()
}

fn command(definition: &'static Value) -> Command {
    let text = |key| definition[key].as_str();
    Command::new(text("name").unwrap_or_default())
        .about(text("about"))
        .long_about(text("long_about"))
        .after_help(text("after_help"))
        .args(each(&definition["arguments"]).map(argument))
        .subcommands(each(&definition["commands"]).map(command))
        .subcommand_required(definition["needs_command"] == true)
        .disable_help_subcommand(true)
}

fn argument(definition: &'static Value) -> Arg {
    let (text, value) = (|key| definition[key].as_str(), &definition["value"]);
    let argument = Arg::new(text("id").unwrap_or_default())
        .long(text("long"))
        .short(text("short").and_then(|letter| letter.chars().next()))
        .help(text("help"))
        .required(definition["required"] == true);
    if value.is_null() {
        return argument.action(ArgAction::SetTrue);
    }
    let words = |key| each(&value[key]).filter_map(Value::as_str).collect::<Vec<_>>();
    let argument = argument
        .action(if value["many"] == true { ArgAction::Append } else { ArgAction::Set })
        .value_name(value["name"].as_str())
        .value_hint(if value["path"] == true { ValueHint::AnyPath } else { ValueHint::Unknown })
        .default_values(words("defaults"));
    if words("choices").is_empty() { argument } else { argument.value_parser(words("choices")) }
}
