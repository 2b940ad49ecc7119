//! Gathers the licences of the libraries that are linked into the binary, since most must go with every copy.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::tree::names;
use crate::arch::Arch;
use crate::folders::{self, Folders};
use crate::process::{Run, cargo};

const NOTICES: [&str; 4] = ["LICENSE", "LICENCE", "COPYING", "NOTICE"];

/// A list of the libraries, and then each distinct text once.
pub fn third_party(folders: &Folders, arch: Arch) -> Result<String> {
    let target = &arch.rust_target();
    let ask = |words: &[&str]| cargo(&folders.root).args(words).arg("--locked").read();
    let linked = ask(&["tree", "-psinkwatch", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target])?;
    let metadata: Value =
        serde_json::from_str(&ask(&["metadata", "--format-version=1", "--filter-platform", target])?)?;

    let mut list = String::new();
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("`cargo metadata` gave no packages")? {
        let field = |key| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.lines().any(|line| line == name) {
            continue;
        }
        list += &format!("{name}: {}\n", field("license"));
        let folder = Path::new(field("manifest_path")).with_file_name("");
        for file in names(&folder)? {
            if NOTICES.iter().any(|start| file.to_uppercase().starts_with(start)) && folder.join(&file).is_file() {
                let text = String::from_utf8_lossy(&folders::read(&folder.join(file))?).trim_end().to_owned();
                texts.entry(text).or_default().push(name.clone());
            }
        }
    }
    Ok(texts.iter().fold(list, |all, (text, users)| all + &format!("\n==== {}\n\n{text}\n", users.join(", "))))
}
