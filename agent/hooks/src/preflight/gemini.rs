//! What would keep Gemini CLI from running the hooks.
//!
//! In a folder that is not trusted it runs no hook from any settings, not even the user's. It does run those of an
//! extension, so `setup` installs the hooks as one too.

use std::path::{Path, PathBuf};

use serde_json::Value;
use sinkwatch_host::paths;

use super::handlers::{self, Handler};
use super::layers::{Format, Layer, user_folder};
use super::{Invocation, Plan, Problem};

pub const HOUSEKEEPING: &[&str] = &["-v", "extension", "extensions", "hook", "hooks", "mcp", "skill", "skills"];
pub const EXTENSION: &str = "sinkwatch";

const SYSTEM_FILE: &str = "/etc/gemini-cli/settings.json";
const SANDBOX: &str = "GEMINI_SANDBOX";
const RESTRICTED: &str = "GEMINI_RESTRICTED_MODE";
const TRUST: &str = "GEMINI_CLI_TRUST_WORKSPACE";

/// The extension's manifest and its hooks.
pub fn extension_files(user_folder: &Path) -> [PathBuf; 2] {
    ["gemini-extension.json", "hooks/hooks.json"].map(|name| user_folder.join("extensions").join(EXTENSION).join(name))
}

fn read(path: impl AsRef<Path>) -> Result<Layer, Problem> {
    Layer::read(path, Format::JsonWithComments)
}

/// The value at `pointer` in the last of `layers` that has one.
fn effective<'a>(layers: &'a [Layer], pointer: &str) -> Option<(&'a Layer, &'a Value)> {
    layers.iter().rev().find_map(|layer| Some((layer, layer.settings.pointer(pointer)?)))
}

/// Unlike `security.toolSandboxing`, this sandbox starts the whole of Gemini CLI again in a container.
fn check_container(invocation: &Invocation, layers: &[Layer]) -> Result<(), Problem> {
    let is_off = |value: &str| ["0", "false"].contains(&value.to_ascii_lowercase().trim());
    let in_settings = effective(layers, "/tools/sandbox").filter(|(_, value)| match value {
        Value::String(text) => !is_off(text),
        Value::Object(fields) => fields.get("enabled").is_some_and(|enabled| *enabled != false),
        other => **other == true,
    });
    // Short flags can be joined, as in `-ys`.
    let is_short = |word: &str| word.strip_prefix('-').is_some_and(|it| it.chars().all(|c| "dsylpi".contains(c)));
    let flag = invocation
        .options()
        .find(|&word| ["--sandbox", "--sandbox=true"].contains(&word) || (is_short(word) && word.contains('s')));
    let cause = match invocation.environment.text(SANDBOX) {
        Some(value) => (!is_off(value)).then(|| format!("the variable {SANDBOX}")),
        None => flag
            .map(|flag| format!("`{flag}`"))
            .or_else(|| in_settings.map(|(layer, _)| format!("`tools.sandbox` in {}", layer.name))),
    };
    let remedy = "Take that out. The setting `security.toolSandboxing` gives a sandbox that works with sinkwatch";
    cause.map_or(Ok(()), |cause| {
        Err(Problem::new(format!("{cause} moves Gemini CLI into a container, which is not enrolled"), remedy))
    })
}

fn check_switches(layers: &[Layer], handlers: &[Handler]) -> Result<(), Problem> {
    if let Some((layer, _)) = effective(layers, "/hooksConfig/enabled").filter(|(_, enabled)| **enabled != true) {
        return Err(layer.switches_off("hooksConfig.enabled"));
    }
    let is_ours = |name: &Value| handlers.iter().any(|it| *name == it.command() || *name == it.entry["name"]);
    let lists =
        |layer: &&Layer, key: &str| layer.settings[key]["disabled"].as_array().is_some_and(|it| it.iter().any(is_ours));
    // Earlier versions kept the list under `hooks`.
    ["hooksConfig", "hooks"].into_iter().try_for_each(|key| {
        layers.iter().find(|it| lists(it, key)).map_or(Ok(()), |it| Err(it.switches_off(&format!("{key}.disabled"))))
    })
}

fn is_trusted(invocation: &Invocation, user_folder: &Path, layers: &[Layer]) -> Result<bool, Problem> {
    let environment = &invocation.environment;
    let told = if invocation.any_of(&["--skip-trust"]).is_some() { Some("true") } else { environment.text(TRUST) };
    if environment.text(RESTRICTED) == Some("true") || told == Some("false") {
        return Ok(false);
    }
    if told == Some("true") || effective(layers, "/security/folderTrust/enabled").is_some_and(|(_, on)| *on == false) {
        return Ok(true);
    }
    let file = environment.path("GEMINI_CLI_TRUSTED_FOLDERS_PATH");
    let rules = read(file.unwrap_or_else(|| user_folder.join("trustedFolders.json")))?.settings;
    let real = paths::resolve;
    let covers = |(path, level): &(&String, &Value)| {
        let folder = if *level == "TRUST_PARENT" { Path::new(path).parent() } else { Some(Path::new(path)) };
        folder.is_some_and(|folder| real(&environment.folder).starts_with(real(folder)))
    };
    let rule = rules.as_object().into_iter().flatten().filter(covers).max_by_key(|(path, _)| path.len());
    Ok(rule.is_some_and(|(_, level)| level == "TRUST_FOLDER" || level == "TRUST_PARENT"))
}

/// The hooks of sinkwatch's extension, if nothing may keep it from being loaded.
fn extension(invocation: &Invocation, user_folder: &Path, layers: &[Layer]) -> Result<Vec<Handler>, Problem> {
    let problem = |why: &str, remedy: &str| {
        let cause = format!("this folder is not trusted, so only an extension's hooks run, and {why}");
        Problem::new(cause, format!("{remedy}, or trust the folder"))
    };
    let [manifest, hooks] = extension_files(user_folder);
    let handlers = handlers::ours_in(&[read(hooks)?], invocation).ok().filter(|_| manifest.is_file());
    let handlers = handlers.ok_or_else(|| problem("sinkwatch's is not installed", "Run `sinkwatch setup gemini`"))?;

    let chosen = invocation.values(&["-e", "--extensions"]);
    if !chosen.is_empty() && !chosen.iter().any(|flag| flag.value.split(',').any(|name| name == EXTENSION)) {
        return Err(problem("`--extensions` leaves out sinkwatch's", "Add `-e sinkwatch`"));
    }
    let enablement = read(user_folder.join("extensions/extension-enablement.json"))?;
    let overrides = enablement.settings[EXTENSION]["overrides"].as_array().into_iter().flatten();
    let folder = format!("{}/", invocation.environment.folder.display());
    let covers = |rule: &&str| folder.starts_with(rule.trim_start_matches('!').trim_end_matches('*'));
    if overrides.filter_map(Value::as_str).rfind(covers).is_some_and(|rule| rule.starts_with('!')) {
        return Err(problem("sinkwatch's is disabled", "Run `gemini extensions enable sinkwatch`"));
    }
    let restricts = |value: &Value| *value == false || value.as_array().is_some_and(|list| !list.is_empty());
    for pointer in ["/admin/extensions/enabled", "/security/allowedExtensions"] {
        if let Some((layer, _)) = effective(layers, pointer).filter(|(_, value)| restricts(value)) {
            let setting = pointer[1..].replace('/', ".");
            return Err(problem(&format!("`{setting}` in {} restricts those", layer.name), "Take that out"));
        }
    }
    Ok(handlers)
}

/// The defaults, the user's, the project's and the system's.
fn layers(invocation: &Invocation, user_folder: &Path) -> Result<[Layer; 4], Problem> {
    let environment = &invocation.environment;
    let system = environment.path("GEMINI_CLI_SYSTEM_SETTINGS_PATH").unwrap_or_else(|| SYSTEM_FILE.into());
    let defaults = environment.path("GEMINI_CLI_SYSTEM_DEFAULTS_PATH");
    let defaults = read(defaults.unwrap_or_else(|| system.with_file_name("system-defaults.json")))?;
    let (user, system) = (read(user_folder.join("settings.json"))?, read(system)?);
    Ok([defaults, user, read(environment.folder.join(".gemini/settings.json"))?, system])
}

/// Only with an API key does it use the gateway's URL.
pub fn check_gateway(invocation: &Invocation) -> Result<Plan, Problem> {
    let environment = &invocation.environment;
    let layers = layers(invocation, &user_folder(environment, invocation.host)?)?;
    check_container(invocation, &layers)?;
    let has_key = environment.get("GEMINI_API_KEY").is_some();
    let prefers_other =
        ["GOOGLE_GENAI_USE_GCA", "GOOGLE_GENAI_USE_VERTEXAI"].iter().any(|it| environment.text(it) == Some("true"));
    let chosen = Vec::from_iter(layers.iter().filter_map(|it| it.settings.pointer("/security/auth/selectedType")));
    if chosen.iter().any(|&it| it != "gemini-api-key" && it != "gateway")
        || (chosen.is_empty() && (prefers_other || !has_key))
    {
        return Err(Problem::past_gateway("a login other than by GEMINI_API_KEY", invocation.host));
    }
    let variables = Vec::from_iter(environment.get(SANDBOX).is_none().then_some((SANDBOX, "false")));
    Ok(Plan { variables, ..Plan::default() })
}

pub fn inspect(invocation: &Invocation) -> Result<Plan, Problem> {
    let environment = &invocation.environment;
    let user_folder = user_folder(environment, invocation.host)?;
    let with_project = layers(invocation, &user_folder)?;
    let without_project = [0, 1, 3].map(|at| with_project[at].clone());

    let mut handlers = handlers::ours_in(&with_project, invocation)?;
    let extension = extension(invocation, &user_folder, &without_project);
    let needs_trust = extension.is_err();
    if !is_trusted(invocation, &user_folder, &without_project)? {
        handlers = extension?;
        check_switches(&without_project, &handlers)?;
        check_container(invocation, &without_project)?;
    }
    // Also where the folder is not trusted: Gemini CLI asks, and then starts again by itself.
    check_switches(&with_project, &handlers)?;
    check_container(invocation, &with_project)?;

    // It takes from a project's .env file each variable that is not set.
    let mut variables = vec![(SANDBOX, "false")];
    if needs_trust {
        variables.extend([(RESTRICTED, ""), (TRUST, "")]);
    }
    variables.retain(|(name, _)| environment.get(name).is_none());
    Ok(Plan { source: handlers[0].source.clone(), variables, ..Plan::default() })
}
