//! Prints the command line's definition as JSON. `cargo xtask package` makes man pages and shell completions of it, so
//! that their generators stay out of this binary.

use anyhow::Result;
use clap::{Arg, ArgAction, Command, ValueHint};
use serde_json::{Value, json};
use sinkwatch_api::terminal::say_json;

pub fn print(mut command: Command) -> Result<()> {
    command.build();
    Ok(say_json(&describe(&command))?)
}

/// Leaves out what is hidden, and the help and version that clap adds by itself.
fn describe(command: &Command) -> Value {
    let is_own = |it: &&Arg| !it.is_hide_set() && !matches!(it.get_action(), ArgAction::Help | ArgAction::Version);
    let commands = command.get_subcommands().filter(|it| !it.is_hide_set() && it.get_name() != "help");
    json!({
        "name": command.get_name(),
        "version": command.get_version(),
        "about": command.get_about().map(ToString::to_string),
        "long_about": command.get_long_about().map(ToString::to_string),
        "after_help": command.get_after_help().map(ToString::to_string),
        "arguments": command.get_arguments().filter(is_own).map(argument).collect::<Vec<_>>(),
        "needs_command": command.is_subcommand_required_set(),
        "commands": commands.map(describe).collect::<Vec<_>>(),
    })
}

fn argument(argument: &Arg) -> Value {
    let choices = argument.get_possible_values();
    let value = argument.get_action().takes_values().then(|| {
        json!({
            "name": argument.get_value_names().and_then(<[_]>::first).map(ToString::to_string),
            "many": matches!(argument.get_action(), ArgAction::Append),
            "path": argument.get_value_hint() == ValueHint::AnyPath,
            "choices": choices.iter().filter(|it| !it.is_hide_set()).map(|it| it.get_name()).collect::<Vec<_>>(),
            "defaults": argument.get_default_values().iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>(),
        })
    });
    json!({
        "id": argument.get_id().as_str(),
        "long": argument.get_long(),
        "short": argument.get_short(),
        "help": argument.get_long_help().or(argument.get_help()).map(ToString::to_string),
        "required": argument.is_required_set(),
        "value": value,
    })
}
