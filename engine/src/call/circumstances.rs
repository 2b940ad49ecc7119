//! What bears on a call, besides the text that its session has observed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::place::{Place, repository};
use crate::totals::FleetTotal;
use crate::verdict::Operation;
use crate::words::ToolRole;

/// Why a destination is known, besides that the user named it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// One of the project's git remotes.
    Remote,
    /// A package registry in its settings.
    Registry,
    /// A link among its variables, or a place that a person let have secrets.
    Service,
    Approved,
}

/// A destination that a settings file or the environment names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub place: Place,
    pub basis: Basis,
    /// For a remote, as [`repository`] spells it.
    pub repository: Option<String>,
}

impl Setting {
    pub fn of_remote(link: &str) -> Option<Self> {
        Some(Self { place: Place::of_link(link)?, basis: Basis::Remote, repository: repository(link) })
    }
}

/// What the gate cannot find in the session's text. It is logged with the call, which can so be judged again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Circumstances {
    /// Text may have reached the model without being observed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<(Place, Basis)>,
    /// The project's, as [`repository`] spells them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repositories: Vec<String>,
    /// A person has refused these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<Place>,
    /// Where the kernel refused to let this same call go before, and by which rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<(Place, String)>,
    /// The rules that an approval can lift, and by which the kernel refused this same call something before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused_by: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub secrets: Vec<Handled>,
    /// What the tool does, by its definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defined_as: Option<ToolRole>,
    /// The operations of the findings that bear on it. The correlator adds these two.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub findings: BTreeSet<Operation>,
    /// The hashes of those values from a stored note that the user once gave, or that a directory confirms.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remembered: Vec<u64>,
    /// Empty on a host that is in no fleet, which counts `scope: fleet` by itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fleet_totals: Vec<FleetTotal>,
}

impl Circumstances {
    pub const NONE: &Self = &Self {
        unseen: false,
        known: Vec::new(),
        repositories: Vec::new(),
        denied: Vec::new(),
        refused: Vec::new(),
        refused_by: Vec::new(),
        secrets: Vec::new(),
        defined_as: None,
        findings: BTreeSet::new(),
        remembered: Vec::new(),
        fleet_totals: Vec::new(),
    };

    pub fn add(&mut self, Setting { place, basis, repository }: &Setting) {
        let known = (place.clone(), *basis);
        self.known.extend((!self.known.contains(&known)).then_some(known));
        self.repositories.extend(repository.clone().filter(|it| !self.repositories.contains(it)));
    }

    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }
}

/// A secret that a call has to do with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handled {
    /// Of its variable, or of the file that holds it.
    pub name: String,
    pub argument: String,
    /// The call has the value in hand. If not, it only runs code that names the variable.
    pub direct: bool,
    pub services: Vec<Place>,
}
