//! Installs llama.cpp's server, and a small model for it.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::conda;
use crate::folders::{self, Folders};
use crate::job::Job;
use crate::process::{Run, which};

const CONVERTER: &str = "tests/python/integrations/models/convert.py";

/// Lets `job` find `llama-server` and the model. `programs` is the `bin` folder of the converter's environment.
pub fn equip(folders: &Folders, programs: &Path, mut job: Job) -> Result<Job> {
    if which("llama-server").is_none() {
        let folder = folders.cached("llama.cpp", "complete", |folder| {
            conda::install("llama.cpp=*=cpu*", folder).context("put llama.cpp's llama-server in PATH")?;
            folders::write(&folder.join("complete"), "")
        })?;
        job = job.preferring(&folder.join("bin"));
    }
    let folder = folders.cached("small-model", "complete", |folder| {
        eprintln!("xtask: fetching a small model from Hugging Face into {}", folder.display());
        folders::create(folder)?;
        let mut convert = Command::new(programs.join("python"));
        convert
            .arg(folders.root.join(CONVERTER))
            .arg(folder.join("model.gguf"))
            .env("HF_HOME", folder.join("hub"))
            .run()?;
        folders::remove(&folder.join("hub"))?;
        folders::write(&folder.join("complete"), "")
    })?;
    Ok(job.with("SINKWATCH_MODEL_FILE", folder.join("model.gguf")))
}
