//! Takes inputs to start from out of the project's own policies, manual and tests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::SEPARATOR;

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn file(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}

/// The strings in Rust sources. Those with an escape that JSON lacks are passed over.
pub(crate) fn strings(sources: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for line in sources.iter().map(|path| file(path)).collect::<String>().lines() {
        let raw = line.split("r#\"").skip(1).filter_map(|rest| rest.split_once("\"#"));
        found.extend(raw.map(|(string, _)| string.to_owned()));
        let mut rest = line;
        while let Some(start) = rest.find('"') {
            let mut reader = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
            let Some(Ok(string)) = reader.next() else { break };
            rest = &rest[start + reader.byte_offset()..];
            found.push(string);
        }
    }
    found.retain(|string| string.len() > 3);
    found.sort();
    found.dedup();
    found
}

/// The blocks of code in one language in pages of the manual.
pub(crate) fn blocks(language: &str, pages: &[&str]) -> Vec<String> {
    let text: String = pages.iter().map(|page| file(&format!("docs/{page}.md"))).collect();
    let blocks = text.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

pub(crate) fn pair(first: &str, second: &str) -> String {
    format!("{first}{SEPARATOR}{second}")
}

pub(crate) fn bytes(texts: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Vec<Vec<u8>> {
    texts.into_iter().map(Into::into).collect()
}
