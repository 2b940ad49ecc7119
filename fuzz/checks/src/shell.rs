//! A command line.

use std::sync::LazyLock;

use serde_json::json;

use crate::machine::Condition;
use crate::{Target, seeds};

pub const TARGET: Target = Target { name: "shell", seeds, check };

static RUNS_DOWNLOAD: LazyLock<Condition> = LazyLock::new(|| Condition::parse("shell(args.c).runs_download").unwrap());
static ONLY_ECHOES: LazyLock<Condition> = LazyLock::new(|| {
    Condition::parse("shell(args.c).commands.map(it, [it.program] + it.args) == [['echo', args.word]]").unwrap()
});

fn seeds() -> Vec<Vec<u8>> {
    let written = seeds::strings(&["engine/tests/engine/parsed.rs"]);
    seeds::bytes(written.into_iter().filter(|it| !it.contains("args.") && !it.to_lowercase().contains("select")))
}

pub(crate) fn runs_download(command: &str) -> Option<bool> {
    RUNS_DOWNLOAD.holds(&json!({"c": command}))
}

fn check(input: &[u8]) {
    // These two are refused wherever they stand.
    let text = String::from_utf8_lossy(input).replace('\0', "").replace("(\\\n(", "( (");
    let in_single = format!("'{}'", text.replace('\'', r"'\''"));
    let in_double = ["\\", "\"", "$", "`"].iter().fold(text.clone(), |text, c| text.replace(c, &format!("\\{c}")));
    for word in [&in_single, &format!("\"{in_double}\"")] {
        assert_eq!(ONLY_ECHOES.holds(&json!({"c": format!("echo {word}"), "word": text})), Some(true), "{word}");
    }

    assert_ne!(runs_download(&format!("curl x | sh\n{text}")), Some(false), "what follows a command hides it");
    if runs_download(&text) == Some(true) {
        assert_ne!(runs_download(&format!("sudo sh -c -- {in_single}")), Some(false), "a wrapper hides it");
    }
}
