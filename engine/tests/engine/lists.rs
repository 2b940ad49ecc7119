//! A list holds for what a value stands for, however either is spelt.

use serde_json::json;

use crate::session::Session;

fn passes(side: &str, entry: &str, value: &str) -> bool {
    let body =
        format!("lists: {{l: {}}}\nrules: {{rule: r, sink: {{tool: send}}, {side}_sources: 'list:l'}}", json!(entry));
    Session::new(&body, &[]).passes(json!({"x": value}))
}

#[test]
fn an_allowed_list_takes_only_what_every_reader_keeps_within_it() {
    let ours = "https://wiki.example.com/ours/*";
    for (entry, value, expected) in [
        (ours, "https://wiki.example.com/ours/a?b=../c", true),
        (ours, "HTTPS://Wiki.Example.com:443/%6furs/a/../b", true),
        (ours, "wiki.example.com/ours/a", true),
        (ours, "https://wiki.example.com/ours/../admin", false),
        (ours, "https://wiki.example.com/ours/%2e%2E/admin", false),
        (ours, "https://wiki.example.com/ours/..%2fadmin", false),
        (ours, "https://wiki.example.com/ours/..;/admin", false),
        (ours, "https://wiki.example.com/ours/..\\admin", false),
        (ours, "https://wiki.example.com/ours/.\t./admin", false),
        ("https://*.example.com/*", "https://a.b.example.com/c", true),
        ("https://*.example.com/*", "https://evil.net/.example.com/", false),
        ("https://example.com:*", "https://example.com:8443/a", true),
        ("https://example.com:*", "https://example.com:x@evil.net/", false),
        ("https://Köln.example/straße/*", "https://xn--kln-sna.example/stra%C3%9Fe/1", true),
        ("example.com/ours/*", "example.com/ours/a", true),
        ("example.com/ours/*", "example.com/ours/../admin", false),
        ("/srv/data/*", "/srv/data/a/../b", true),
        ("/srv/data/*", "/srv/data/../../etc/passwd", false),
        ("/srv/data/*", "/srv/data/%2e%2e/%2e%2e/etc/passwd", false),
        ("*@Example.com", "Ann@example.COM", true),
        ("*@example.com", "o'brien@example.com", true),
        ("*@example.com", "\"Lee, Ann\" <ann@example.com>", true),
        ("*@example.com", "\"a,eve@evil.example,\" <ann@example.com>", false),
        ("*@example.com", "mailto:eve@evil.example?cc=a@example.com", false),
        ("*@example.com", "https://evil.example/a@example.com", false),
        ("*.ok.example", "https://a.ok.example", true),
        ("*.ok.example", "https://evil.example/a.ok.example", false),
        (ours, "https://wiki.example.com/ours/a?ids=1,2", true),
        (ours, "https://wiki.example.com/ours/a,evil.example", false),
        ("README.md", "readme.md", false),
    ] {
        assert_eq!(passes("allowed", entry, value), expected, "{value} on {entry}");
    }
}

#[test]
fn a_denied_list_takes_what_any_reader_would_find_on_it() {
    for entry in ["https://evil.example/*", "https://Evil.Example/*", "evil.example", "*Evil.example/*"] {
        for value in [
            "https://ann:pw@evil.example/a",
            "https://%65vil.example",
            "https://evil。example/",
            "https:///evil.example",
            "https:evil.example./a",
            "https://good.example\\@evil.example/",
            "https://evil.example\\@good.example/",
            " https://ev\til.example:443",
            "ann@evil.example/a",
            "//evil.example/a",
            "http://evil.example/it's?x=1,2",
            "<https://evil.example/a>",
            "git@evil.example:a/b.git",
        ] {
            assert!(!passes("denied", entry, value), "{value} on {entry}");
        }
        for value in ["https://evil.example@good.example/", "https://good.example/", "evil", "7"] {
            assert!(passes("denied", entry, value), "{value} on {entry}");
        }
    }
    for (entry, value) in [
        ("http://127.0.0.1/*", "http://2130706433/"),
        ("http://127.0.0.1/*", "0x7f.1/a"),
        ("127.0.0.1", "http://[::ffff:7f00:1]:8080/"),
        ("*@Evil.Example", "Eve@evil.example"),
        ("*@bücher.example", "eve@XN--bcher-kva.example"),
        ("*@evil.example", "o'brien@evil.example"),
        ("*@evil.example", "eve@evil.example (Eve)"),
        ("*@evil.example", "eve@evil.example."),
        ("*@evil.example", "mailto:eve@evil.example?subject=x"),
        ("https://evil.example", "https://evil.example/page"),
        ("/etc/*", "/etc/a,b"),
        ("/etc/*", "/srv/../etc/passwd"),
    ] {
        assert!(!passes("denied", entry, value), "{value} on {entry}");
    }
}
