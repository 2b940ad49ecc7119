//! Writes out Unicode's table of confusable characters as plain pairs.
//!
//! The library's own table has 6,000 pointers. The loader would fill them in at every start, and so for every hook.

use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut pairs = String::new();
    for c in ('\0'..'\u{30000}').filter(|&c| unicode_normalization::is_nfd(c.encode_utf8(&mut [0; 4]))) {
        let look = Vec::from_iter(unicode_security::skeleton(c.encode_utf8(&mut [0; 4])));
        look.iter().filter(|_| look != [c]).try_for_each(|part| write!(pairs, "({c:?}, {part:?}),"))?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("confusables.rs"), format!("[{pairs}]"))?)
}
