//! Reads the files and flags that a host takes its settings from. JSON and TOML both become JSON values.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use sinkwatch_host::saved;

use super::Problem;
use crate::environment::Environment;
use crate::hook::host::Host;

#[derive(Clone, Copy)]
pub enum Format {
    Json,
    JsonWithComments,
    Toml,
}

#[derive(Clone)]
pub struct Layer {
    /// The file's path, or the flag.
    pub name: String,
    /// Null if there is no such file.
    pub settings: Value,
}

fn parse(text: &str, format: Format) -> Result<Value> {
    Ok(match format {
        _ if text.trim().is_empty() => Value::Null,
        Format::Json => serde_json::from_str(text)?,
        Format::JsonWithComments => jsonc_parser::parse_to_serde_value(text, &Default::default())?,
        Format::Toml => toml::from_str(text)?,
    })
}

impl Layer {
    pub fn parse(name: impl Into<String>, text: &str, format: Format) -> Result<Self, Problem> {
        Self::of(name.into(), parse(text, format))
    }

    /// A file that cannot be understood is a problem: the host may make more of it than we do.
    pub fn read(path: impl AsRef<Path>, format: Format) -> Result<Self, Problem> {
        let path = path.as_ref();
        let read = || match std::fs::metadata(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Value::Null),
            found => {
                // Reading a pipe would take its content from the host.
                ensure!(found?.is_file(), "it is not a regular file");
                parse(&saved::read(path)?, format)
            }
        };
        Self::of(path.display().to_string(), read())
    }

    fn of(name: String, settings: Result<Value>) -> Result<Self, Problem> {
        match settings {
            Ok(settings) => Ok(Self { name, settings }),
            Err(error) => {
                // TOML's errors go on to quote the file.
                let why = error.to_string().lines().next().unwrap_or_default().to_owned();
                Err(Problem::new(format!("{name} cannot be read: {why}"), "Correct it, or remove it"))
            }
        }
    }

    /// The problem that `setting` in this layer switches the hooks off.
    pub fn switches_off(&self, setting: &str) -> Problem {
        let remedy =
            if self.name.starts_with("/etc/") { "Ask your administrator to change it" } else { "Take that out" };
        Problem::new(format!("`{setting}` in {} switches the hooks off", self.name), remedy)
    }
}

pub fn user_folder(environment: &Environment, host: Host) -> Result<std::path::PathBuf, Problem> {
    environment.user_folder(&host.dialect().settings).map_err(|error| Problem::new(error.to_string(), "Set it"))
}
