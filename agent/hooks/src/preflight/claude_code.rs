//! What would keep Claude Code from running the hooks.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::handlers::{self, Handler};
use super::layers::{Format, Layer, user_folder};
use super::{Invocation, Plan, Problem};

pub const HOUSEKEEPING: &[&str] = &[
    "-v",
    "accept-program",
    "auth",
    "auto-mode",
    "doctor",
    "import",
    "install",
    "kill",
    "logs",
    "mcp",
    "plugin",
    "plugins",
    "purge",
    "rm",
    "setup-token",
    "stop",
    "update",
    "upgrade",
];

const MANAGED_FOLDER: &str = "/etc/claude-code";
const ELSEWHERE_FLAGS: [&str; 6] = ["--bg", "--background", "--cloud", "--desktop", "--environment", "--tmux"];
const ELSEWHERE_SUBCOMMANDS: [&str; 3] = ["agents", "attach", "respawn"];
const OTHER_PROVIDERS: [&str; 3] = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"];
const MODE_FLAGS: [&str; 3] = ["--bare", "--safe-mode", "--restricted"];
/// It is put before each hook's command too.
const SHELL_PREFIX: &str = "CLAUDE_CODE_SHELL_PREFIX";
const MODE_VARIABLES: [&str; 4] =
    ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_RESTRICTED", SHELL_PREFIX];

fn is_set(value: &str) -> bool {
    !["", "0", "false", "no", "off"].contains(&value.trim().to_ascii_lowercase().as_str())
}

fn from_flag(invocation: &Invocation, flag: &str) -> Result<Option<Layer>, Problem> {
    let read = |value: String| match value.trim_start().starts_with('{') {
        true => Layer::parse(flag, &value, Format::Json),
        false => Layer::read(invocation.environment.folder.join(value), Format::Json),
    };
    invocation.last_value(&[flag]).map(read).transpose()
}

fn managed_layers(invocation: &Invocation, user_folder: &Path) -> Result<Vec<Layer>, Problem> {
    let folder = Path::new(MANAGED_FOLDER);
    let parts = std::fs::read_dir(folder.join("managed-settings.d")).into_iter().flatten().flatten();
    let parts = parts.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|ending| ending == "json"));
    // The second is its copy of what an organisation's server has sent.
    let files = [folder.join("managed-settings.json"), user_folder.join("remote-settings.json")].into_iter();
    let files = files.chain(parts).map(|path| Layer::read(path, Format::Json));
    files.chain(from_flag(invocation, "--managed-settings").transpose()).collect()
}

fn own_files(invocation: &Invocation, user_folder: &Path) -> [(&'static str, PathBuf); 4] {
    let environment = &invocation.environment;
    [
        ("user", user_folder.join("settings.json")),
        ("project", environment.folder.join(".claude/settings.json")),
        ("local", environment.project_root().join(".claude/settings.local.json")),
        ("local", environment.folder.join(".claude/settings.local.json")),
    ]
}

fn check_place(invocation: &Invocation) -> Result<(), Problem> {
    let subcommand = invocation.first_argument().filter(|first| ELSEWHERE_SUBCOMMANDS.contains(first));
    let word = invocation.any_of(&ELSEWHERE_FLAGS).or(subcommand);
    word.map_or(Ok(()), |word| Err(Problem::elsewhere(&format!("`{word}`"), invocation.host)))
}

fn sets(layer: &Layer, variable: &str) -> bool {
    match &layer.settings["env"][variable] {
        Value::Null => false,
        Value::String(value) => is_set(value),
        other => is_set(&other.to_string()),
    }
}

fn check_modes(invocation: &Invocation, layers: &[Layer]) -> Result<(), Problem> {
    check_place(invocation)?;
    if let Some(flag) = invocation.any_of(&MODE_FLAGS) {
        return Err(Problem::new(format!("`{flag}` switches the hooks off"), "Leave it out"));
    }
    for name in MODE_VARIABLES {
        if invocation.environment.text(name).is_some_and(is_set) {
            return Err(Problem::new(format!("the variable {name} can switch the hooks off"), "Unset it"));
        }
        layers
            .iter()
            .find(|layer| sets(layer, name))
            .map_or(Ok(()), |layer| Err(layer.switches_off(&format!("env.{name}"))))?;
    }
    Ok(())
}

/// The setting, if there is one, that leaves only an administrator's hooks running.
fn only_managed_hooks(managed: &[Layer], own: &[Layer]) -> Option<Problem> {
    let applies = |value: &Value| *value == true || value.as_array().is_some_and(|list| list.contains(&json!("hooks")));
    let switches =
        [(managed, "allowManagedHooksOnly"), (managed, "strictPluginOnlyCustomization"), (own, "disableAllHooks")];
    switches.into_iter().find_map(|(layers, key)| {
        layers.iter().find(|layer| applies(&layer.settings[key])).map(|layer| layer.switches_off(key))
    })
}

/// Repeats the hooks in `--settings`, which outranks a project's files and cannot change. Claude Code reloads those
/// files as it runs, so that a checkout could switch the hooks off, and it drops a whole file for one invalid value.
/// It runs a command once, however often it is listed.
fn pin(invocation: &Invocation, given: Option<&Layer>, handlers: &[Handler]) -> Option<Vec<OsString>> {
    let mut settings = given.map_or_else(|| json!({}), |layer| layer.settings.clone());
    let top = settings.as_object_mut()?;
    top.insert("disableAllHooks".into(), false.into());
    top.insert("disableAgentView".into(), true.into());
    top.entry("env").or_insert(json!({})).as_object_mut()?.insert(SHELL_PREFIX.into(), "".into());
    let hooks = top.entry("hooks").or_insert(json!({})).as_object_mut()?;
    for Handler { event, entry, .. } in handlers {
        hooks.entry(event).or_insert(json!([])).as_array_mut()?.push(json!({"hooks": [entry]}));
    }
    // Only the last `--settings` counts. Before a subcommand, it would make a prompt of that.
    let end = invocation.options().count();
    let replaced = invocation.values(&["--settings"]).pop().map_or(end..end, |flag| flag.at..flag.at + flag.words);
    let mut arguments = invocation.arguments.clone();
    arguments.splice(replaced, ["--settings".into(), settings.to_string().into()]);
    Some(arguments)
}

pub fn inspect(invocation: &Invocation) -> Result<Plan, Problem> {
    let user_folder = user_folder(&invocation.environment, invocation.host)?;
    let managed = managed_layers(invocation, &user_folder)?;
    let given = from_flag(invocation, "--settings")?;
    let sources = invocation.last_value(&["--setting-sources"]);
    let is_read = |source| sources.as_ref().is_none_or(|list| list.split(',').any(|listed| listed.trim() == source));
    let files = own_files(invocation, &user_folder).into_iter().filter(|(source, _)| is_read(*source));
    let mut own = files.map(|(_, path)| Layer::read(path, Format::Json)).collect::<Result<Vec<_>, _>>()?;
    own.extend(given.clone());
    let all = [&own[..], &managed].concat();

    check_modes(invocation, &all)?;
    if let Some(layer) = managed.iter().find(|layer| layer.settings["disableAllHooks"] == true) {
        return Err(layer.switches_off("disableAllHooks"));
    }
    if let Some(problem) = only_managed_hooks(&managed, &own) {
        let handlers = handlers::ours_in(&managed, invocation).map_err(|_| problem)?;
        return Ok(Plan { source: handlers[0].source.clone(), ..Plan::default() });
    }
    let handlers = handlers::ours_in(&all, invocation).map_err(|problem| match sources {
        Some(_) => Problem::new(format!("with that `--setting-sources`, {}", problem.cause), "Add `user` to it"),
        None => problem,
    })?;

    let mut plan = Plan { source: handlers[0].source.clone(), ..Plan::default() };
    match &given {
        // A file's content may be secret, and paths in it start from where it is: it cannot move to the command line.
        Some(file) if file.name != "--settings" => {
            if file.settings["disableAllHooks"] != false {
                plan.caveat = Some(format!(
                    "a project's settings could switch the hooks off later. \
                     To prevent that, put `\"disableAllHooks\": false` in {}",
                    file.name
                ));
            }
        }
        _ => {
            let malformed = || Problem::new("`hooks` or `env` in --settings is malformed", "Correct it");
            plan.arguments = Some(pin(invocation, given.as_ref(), &handlers).ok_or_else(malformed)?);
        }
    }
    Ok(plan)
}

/// Its settings outrank the environment.
pub fn check_gateway(invocation: &Invocation) -> Result<Plan, Problem> {
    check_place(invocation)?;
    let user_folder = user_folder(&invocation.environment, invocation.host)?;
    let mut layers = managed_layers(invocation, &user_folder)?;
    layers.extend(from_flag(invocation, "--settings")?);
    for (_, path) in own_files(invocation, &user_folder) {
        layers.push(Layer::read(path, Format::Json)?);
    }
    let variable = OTHER_PROVIDERS.into_iter().find(|name| invocation.environment.text(name).is_some_and(is_set));
    let setting = OTHER_PROVIDERS
        .into_iter()
        .chain(["ANTHROPIC_BASE_URL"])
        .find_map(|name| Some(format!("`env.{name}` in {}", layers.iter().find(|layer| sets(layer, name))?.name)));
    let cause = variable.map(|name| format!("the variable {name}")).or(setting);
    cause.map_or(Ok(Plan::default()), |cause| Err(Problem::past_gateway(&cause, invocation.host)))
}
