//! What a project's settings say about destinations and secrets.

use super::{Basis, Handled, Place, Setting};
use crate::policy::Policy;
use crate::provenance::links_in;
use crate::secrets::assignments;

const MAX_PER_FILE: usize = 64;

impl Setting {
    /// A proxy is among them: without it nothing would be reached at all.
    pub fn of_variables<'v>(variables: impl Iterator<Item = (&'v str, &'v str)>) -> Vec<Self> {
        let setting = |(name, value): (&str, &str)| {
            let is_registry =
                ["REGISTR", "INDEX", "PROXY", "MIRROR"].iter().any(|it| name.to_ascii_uppercase().contains(it));
            let basis = if is_registry { Basis::Registry } else { Basis::Service };
            Some(Self { place: Place::of_variable(name, value).filter(|it| !it.is_local())?, basis, repository: None })
        };
        variables.filter_map(setting).take(MAX_PER_FILE).collect()
    }

    pub fn of_dotenv(text: &str) -> Vec<Self> {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        Self::of_variables(lines.flat_map(assignments))
    }

    /// `url` and `pushurl`, and the bases that `insteadOf` puts in their place.
    pub fn of_git_config(text: &str) -> Vec<Self> {
        let link = |line| {
            let named = assignments(line).find(|(key, _)| ["url", "pushurl"].contains(&&*key.to_ascii_lowercase()));
            named.map(|(_, link)| link).or_else(|| line.strip_prefix("[url \"")?.strip_suffix("\"]"))
        };
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';']));
        lines.filter_map(link).filter_map(Self::of_remote).take(MAX_PER_FILE).collect()
    }

    /// Where ssh's settings send a remote whose host is an alias.
    pub fn through_ssh(&self, settings: &str) -> Option<Self> {
        let mut is_ours = false;
        let host = settings.lines().find_map(|line| {
            let mut words = line.split(|c: char| c.is_whitespace() || c == '=').filter(|word| !word.is_empty());
            match words.next()?.to_ascii_lowercase().as_str() {
                "host" | "match" => is_ours = words.any(|alias| alias.eq_ignore_ascii_case(self.place.host())),
                "hostname" if is_ours => return words.next(),
                _ => {}
            }
            None
        })?;
        Some(Self { place: Place::new(host.trim_matches('"'), None)?, ..self.clone() })
    }

    /// For the settings of a package manager, which have no links but those of registries.
    pub fn of_registries(text: &str) -> Vec<Self> {
        let links = text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])).flat_map(links_in);
        let setting = |place| Self { place, basis: Basis::Registry, repository: None };
        links.filter_map(Place::of_link).map(setting).take(MAX_PER_FILE).collect()
    }
}

impl Handled {
    /// Keeps the services that a person has named, since an agent can write any link beside a secret, and adds those of
    /// the policy.
    pub fn trust(&mut self, policy: &Policy, known: &[(Place, Basis)]) {
        self.services.retain(|place| known.iter().any(|(it, basis)| it == place && *basis != Basis::Approved));
        self.services.extend(policy.services_of(&self.name).cloned());
    }
}
