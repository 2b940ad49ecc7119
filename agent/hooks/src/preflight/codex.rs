//! What would keep Codex from running the hooks, or have its shared server do the work.

use std::ffi::OsString;
use std::path::Path;

use serde_json::{Value, json};
use sinkwatch_host::paths;

use super::codex_query::{self, Listed};
use super::handlers::{self, Handler};
use super::layers::{Format, Layer};
use super::{Invocation, Plan, Problem, codex_trust};

pub const HOUSEKEEPING: &[&str] =
    &["-V", "completion", "doctor", "features", "help", "login", "logout", "mcp", "plugin", "sandbox", "update"];

const COMMAND_LINE: &str = "the command line";
const MANAGED_FOLDER: &str = "/etc/codex";
const ELSEWHERE_FLAGS: [&str; 2] = ["--remote", "--cloud"];
const ELSEWHERE_SUBCOMMANDS: [&[&str]; 5] =
    [&["agents"], &["queue"], &["remote-control"], &["app-server", "daemon"], &["app-server", "proxy"]];
/// The feature's name, and its earlier one.
const FEATURES: [&str; 2] = ["hooks", "codex_hooks"];

/// Each list is in the order in which its layers override each other.
struct Settings {
    system: Vec<Layer>,
    user: Vec<Layer>,
    project: Vec<Layer>,
    flags: Vec<Layer>,
    managed: Vec<Layer>,
}

/// `-c`, `--enable` and `--disable`, which all come to this.
fn overrides(invocation: &Invocation) -> Vec<String> {
    let values = |spellings| invocation.values(spellings).into_iter().map(|flag| flag.value);
    let switched = |spellings, on: bool| values(spellings).map(move |feature| format!("features.{feature}={on}"));
    values(&["-c", "--config"]).chain(switched(&["--enable"], true)).chain(switched(&["--disable"], false)).collect()
}

fn override_layer(text: &str) -> Option<Layer> {
    let (path, value) = text.split_once('=')?;
    // What is not TOML is taken as a string.
    let parsed = Layer::parse("", &format!("value = {value}"), Format::Toml);
    let value = parsed.map_or_else(|_| value.trim().into(), |mut layer| layer.settings["value"].take());
    let settings = path.trim().rsplit('.').fold(value, |inner, key| json!({key: inner}));
    Some(Layer { name: COMMAND_LINE.into(), settings })
}

fn read_folder(folder: &Path) -> Result<Vec<Layer>, Problem> {
    Ok(vec![
        Layer::read(folder.join("hooks.json"), Format::Json)?,
        Layer::read(folder.join("config.toml"), Format::Toml)?,
    ])
}

impl Settings {
    fn read(invocation: &Invocation) -> Result<Self, Problem> {
        let environment = &invocation.environment;
        let home = codex_trust::codex_home(environment).map_err(|error| Problem::new(error.to_string(), "Set it"))?;
        let mut user = read_folder(&home)?;
        if let Some(profile) = invocation.last_value(&["-p", "--profile"]) {
            user.push(Layer::read(home.join(format!("{profile}.config.toml")), Format::Toml)?);
        }
        let mut folders: Vec<_> =
            environment.folder.ancestors().take_while(|it| it.starts_with(environment.project_root())).collect();
        folders.reverse();
        let folders = folders.into_iter().map(|folder| folder.join(".codex")).filter(|folder| *folder != home);
        let project = folders.map(|folder| read_folder(&folder)).collect::<Result<Vec<_>, _>>()?.concat();
        let managed = ["managed_config.toml", "requirements.toml"].into_iter();
        let managed = managed.map(|name| Layer::read(Path::new(MANAGED_FOLDER).join(name), Format::Toml));
        Ok(Self {
            system: read_folder(MANAGED_FOLDER.as_ref())?,
            user,
            project,
            flags: overrides(invocation).iter().filter_map(|text| override_layer(text)).collect(),
            managed: managed.collect::<Result<_, _>>()?,
        })
    }

    /// A project's file counts even if the project is not trusted yet, as Codex is about to ask.
    fn check_feature(&self) -> Result<(), Problem> {
        let layers = [&self.system, &self.user, &self.project, &self.flags, &self.managed].into_iter().flatten();
        let set = layers.flat_map(|layer| FEATURES.map(|name| (layer, name, &layer.settings["features"][name])));
        match set.rev().find(|(.., value)| !value.is_null()) {
            Some((layer, name, value)) if *value != true => {
                Err(layer.switches_off(&format!("features.{name} = {value}")))
            }
            _ => Ok(()),
        }
    }

    fn only_managed_hooks(&self) -> Option<Problem> {
        const KEY: &str = "allow_managed_hooks_only";
        self.managed.iter().find(|layer| layer.settings[KEY] == true).map(|layer| layer.switches_off(KEY))
    }

    /// What Codex would list, as far as its files tell.
    fn list_hooks(&self, invocation: &Invocation) -> Vec<Listed> {
        let users_own = |find: &dyn Fn(&Value) -> &Value| {
            let values = self.user.iter().chain(&self.flags).map(|layer| find(&layer.settings));
            values.rev().find(|value| !value.is_null()).cloned().unwrap_or_default()
        };
        let environment = &invocation.environment;
        let levels = [&environment.folder, environment.project_root()]
            .map(|folder| users_own(&|it| &it["projects"][&*folder.to_string_lossy()]["trust_level"]));
        let is_trusted_project = levels.iter().find(|level| !level.is_null()).is_some_and(|level| level == "trusted");

        let own = self.user.iter().chain(self.project.iter().filter(|_| is_trusted_project));
        let own = own.filter(|_| self.only_managed_hooks().is_none()).flat_map(Handler::all_in).map(|handler| {
            let key = codex_trust::key(&handler);
            let state = |field| users_own(&|it| &it["hooks"]["state"][&key][field]);
            let (enabled, trusted) = (state("enabled") != false, state("trusted_hash") == codex_trust::hash(&handler));
            Listed { handler, enabled, trusted }
        });
        let managed = self.system.iter().chain(&self.managed).flat_map(Handler::all_in);
        managed.map(|handler| Listed { handler, enabled: true, trusted: true }).chain(own).collect()
    }
}

fn check_modes(invocation: &Invocation) -> Result<(), Problem> {
    let words: Vec<_> = invocation.options().collect();
    let subcommand = ELSEWHERE_SUBCOMMANDS.iter().find(|it| words.starts_with(it)).map(|words| words.join(" "));
    if let Some(word) = invocation.any_of(&ELSEWHERE_FLAGS).or(subcommand.as_deref()) {
        return Err(Problem::elsewhere(&format!("`{word}`"), invocation.host));
    }
    if invocation.environment.get("CODEX_EXEC_SERVER_URL").is_some_and(|url| url != "none") {
        return Err(Problem::elsewhere("the variable CODEX_EXEC_SERVER_URL", invocation.host));
    }
    invocation.any_of(&["--ignore-user-config"]).map_or(Ok(()), |flag| {
        Err(Problem::new(format!("`{flag}` leaves out the file that says that the hooks are trusted"), "Leave it out"))
    })
}

/// Flags outrank a project's files, which Codex reads again for each new conversation.
fn pin(invocation: &Invocation) -> Vec<OsString> {
    let mut arguments = invocation.arguments.clone();
    // An `--enable` after a subcommand cancels each one before it, so ours goes beside the last.
    let at = invocation.values(&["--enable"]).pop().map_or(0, |flag| flag.at);
    arguments.splice(at..at, ["--enable".into(), FEATURES[0].into()]);
    if invocation.any_of(&["--no-daemon"]).is_none() {
        arguments.insert(0, "--no-daemon".into());
    }
    arguments
}

pub fn inspect(invocation: &Invocation) -> Result<Plan, Problem> {
    check_modes(invocation)?;
    let mut invocation = invocation.clone();
    if let Some(folder) = invocation.last_value(&["-C", "--cd"]) {
        invocation.environment.folder = paths::resolve(&invocation.environment.folder.join(folder));
    }
    let invocation = &invocation;
    let settings = Settings::read(invocation)?;
    settings.check_feature()?;

    let ours = |listed: &[Listed], keep: &dyn Fn(&Listed) -> bool| {
        let kept: Vec<_> = listed.iter().filter(|it| keep(it)).map(|it| it.handler.clone()).collect();
        handlers::ours(&kept, invocation)
    };
    let by_files = settings.list_hooks(invocation);
    let installed = ours(&by_files, &|_| true).map_err(|problem| settings.only_managed_hooks().unwrap_or(problem))?;
    let source = &installed[0].source;

    // Its server takes no profile.
    let can_ask = invocation.last_value(&["-p", "--profile"]).is_none();
    let flags: Vec<_> = overrides(invocation).into_iter().map(|text| format!("--config={text}")).collect();
    let listed = &can_ask.then(|| codex_query::list_hooks(invocation, &flags)).flatten().unwrap_or(by_files);
    ours(listed, &|_| true).map_err(|_| {
        Problem::new(format!("Codex does not load the hooks in {source}"), "See why under /hooks in `command codex`")
    })?;

    let problem = |state| {
        let remedy = "Run `sinkwatch setup codex`, or change that under /hooks in `command codex`";
        Problem::new(format!("the hooks in {source} are {state}, so Codex would skip them"), remedy)
    };
    ours(listed, &|it| it.enabled).map_err(|_| problem("disabled"))?;
    let needs_trust = invocation.any_of(&["--dangerously-bypass-hook-trust"]).is_none();
    let running = ours(listed, &|it| it.enabled && (it.trusted || !needs_trust)).map_err(|_| problem("not trusted"))?;
    Ok(Plan { source: running[0].source.clone(), arguments: Some(pin(invocation)), ..Plan::default() })
}

/// It ignores the gateway's URL in the environment. Only its built-in provider is known to be the one that the gateway forwards to.
pub fn check_gateway(invocation: &Invocation) -> Result<Plan, Problem> {
    const PROVIDER: &str = "model_provider";
    check_modes(invocation)?;
    let Settings { system, user, project, flags, managed } = Settings::read(invocation)?;
    let layers = [system, user, project, flags, managed].concat();
    let chosen = |key| layers.iter().rfind(|layer| !layer.settings[key].is_null()).map(|layer| (key, layer));
    let is_other = |(_, layer): &(_, &Layer)| layer.settings[PROVIDER] != "openai" || layer.name == COMMAND_LINE;
    let other = chosen(PROVIDER).filter(is_other).or(chosen("openai_base_url"));
    let cause = other.map(|(key, layer)| format!("`{key}` in {}", layer.name));
    let cause = cause.or(invocation.any_of(&["--oss"]).map(|flag| format!("`{flag}`")));
    let cause = cause.or(invocation.arguments_start.is_none().then(|| "the shell that starts it".into()));
    // With no key the URL would hold the token, which a command line shows to all.
    let has_key = ["OPENAI_API_KEY", "CODEX_API_KEY"].iter().any(|name| invocation.environment.get(name).is_some());
    if let Some(cause) = cause.or((!has_key).then(|| "a login other than by OPENAI_API_KEY".into())) {
        return Err(Problem::past_gateway(&cause, invocation.host));
    }
    // A provider of our own, since the built-in one tries WebSockets and may prefer a stored login.
    let key = if invocation.environment.get("CODEX_API_KEY").is_some() { "CODEX_API_KEY" } else { "OPENAI_API_KEY" };
    let url = invocation.environment.text("OPENAI_BASE_URL").unwrap_or_default();
    let provider = format!(r#"model_providers.sinkwatch={{name="sinkwatch",base_url="{url}",env_key="{key}"}}"#);
    let mut arguments = pin(invocation);
    // As with `--enable`, ours go beside the last.
    let is_flag = |word: &OsString| word == "-c" || word.to_string_lossy().starts_with("--config");
    let at = arguments.iter().rposition(is_flag).unwrap_or(0);
    arguments.splice(at..at, ["-c", &provider, "-c", "model_provider=sinkwatch"].map(OsString::from));
    Ok(Plan { arguments: Some(arguments), ..Plan::default() })
}
