//! The `containers` stage: engines and the API server on this machine, and in guests what needs a kubelet or cgroup v2 alone.

use anyhow::Result;

use super::log::Log;
use super::parallel::side_by_side;
use super::suites::{INTEGRATIONS_FOLDER, Suites, TIMEOUT};
use super::tally::Tally;
use crate::arch::Arch;
use crate::guest::{Flavour, Guest};
use crate::package;
use crate::setup::containers::{equip_with_engines, equip_with_kubernetes};
use crate::setup::environment;

const NODE: &str = "kubernetes/test_node.py";

impl Suites<'_> {
    pub fn containers(&self) -> Result<Tally> {
        let mut runs = vec![
            ("node", NODE, Some(Flavour::Recent)),
            ("engines", "containers", None),
            ("helm", "kubernetes/test_install.py", None),
        ];
        if !self.selection.slow {
            runs.push(("runtimes", "containers", Some(Flavour::Recent)));
            runs.push(("node-compat", NODE, Some(Flavour::WithoutLsm)));
        }
        // The images, and the guests that see this machine's programs, are for x86-64.
        if Arch::HOST != Arch::Amd64 {
            return Ok(Tally { skipped: runs.len(), ..Tally::default() });
        }
        let programs = environment::provide(self.folders, "kubernetes")?;
        Ok(side_by_side(runs, |(name, tests, flavour)| {
            let mut job = self.pytest(&programs, &[&format!("{INTEGRATIONS_FOLDER}/{tests}")])?;
            job = if tests == "containers" {
                equip_with_engines(self.folders, job)?
            } else {
                equip_with_kubernetes(self.folders, job)?
            };
            if tests == NODE {
                job = job.with("SINKWATCH_IMAGE", package::image(self.folders, self.build, name)?);
            }
            let name = format!("containers-{name}");
            let Some(flavour) = flavour else { return self.run_as_root(&name, &job) };
            Log::create(self.folders, &name)?.collect(&Guest::prepare(self.folders, flavour)?, &job, TIMEOUT)
        }))
    }
}
