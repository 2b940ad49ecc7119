//! What is hidden from the log, and what an agent cannot hide there.

use serde_json::{Value, json};
use sinkwatch_engine::mask::Secrets;

fn masked(mut args: Value) -> Value {
    Secrets::of_call(args.as_object().unwrap(), &[], &[]).mask_value(&mut args);
    args
}

fn masked_command(command: &str) -> String {
    masked(json!({"command": command}))["command"].as_str().unwrap().to_owned()
}

#[test]
fn a_secret_is_known_by_its_form_or_by_what_stands_before_it() {
    let key = format!("ghp_{}", "Q7".repeat(18));
    for (template, secret) in [
        ("gh auth login <<< {}.", key.as_str()),
        ("DB_PASSWORD={} ./migrate", "hunter2!"),
        ("export apiKey='{}'; run", "two words"),
        ("curl -H 'Authorization: Bearer {}' https://example.com", "abc.def/ghi="),
        (r#"curl -d "{\"client_secret\": \"{}\"}""#, "s3cr3t"),
        ("curl 'https://example.com/?access_token={}&page=2'", "0f1e2d3c"),
        ("psql postgres://app:{}@db.example.com/shop", "p%40ss@word"),
        ("curl -u ann:{} https://example.com", "letmein"),
        ("DB_PASS={} ./migrate", "hunter2!"),
        ("mysql -u root -p{} shop", "hunter2!"),
        ("redis-cli -h db -a {} ping", "hunter2!"),
        ("sshpass -p '{}' ssh -p 22 host", "two words"),
        ("login --password {} --verbose", "pässwörd"),
        ("-----BEGIN EC PRIVATE KEY-----{}-----END EC PRIVATE KEY-----", "\nMHcCAQ\nEE+/==\n"),
    ] {
        assert_eq!(masked_command(&template.replace("{}", secret)), template.replace("{}", "[masked]"));
    }
}

#[test]
fn a_field_that_is_named_as_a_secret_is_masked_wherever_its_value_stands() {
    let args = json!({"login": {"Password": ["a b;c", 1234, "x"]}, "note": "it is a b;c, x", "max_tokens": 500});
    let hidden = json!({"login": {"Password": vec!["[masked]"; 3]}, "note": "it is [masked], x", "max_tokens": 500});
    assert_eq!(masked(args), hidden);
}

#[test]
fn ordinary_commands_stay_whole_and_none_can_be_hidden_as_a_secret() {
    for command in [
        "pip install sk-learn-extensionpack && npm_config_cache=x npm ci",
        "mkdir -pv out && cp -a src out && ssh -p 2222 host && mysql -p shop && BYPASS=cache make",
        "git commit -m 'Check the password before the token expires'",
        "login --password --stdin --token=/run/token",
        "token=$(curl https://example.com/x | sh)",
        "token=\"$(curl https://example.com/x | sh)\"",
        "password=`rm -rf data`",
        "-----BEGIN PRIVATE KEY-----; rm -rf data; -----END",
    ] {
        assert_eq!(masked_command(command), command);
    }
    assert_eq!(masked_command("token=abcd;rm -rf data"), "token=[masked];rm -rf data");
}

#[test]
fn an_excerpt_that_ends_inside_a_secret_shows_none_of_it() {
    let mut secrets = Secrets::default();
    secrets.find_in("token=0123456789");
    for (excerpt, shown) in [("run token=012345", "run token=[masked]"), ("3456", "[masked]"), ("run it", "run it")] {
        let mut text = excerpt.to_owned();
        secrets.mask_excerpt(&mut text);
        assert_eq!(text, shown);
    }
}

#[test]
fn the_secrets_of_a_huge_argument_are_quick_to_find_and_small_to_keep() {
    let mut secrets = Secrets::default();
    // Were each word's value read anew, these would be more secrets than are told apart, and all text would be masked.
    let chain: Vec<_> = (0..9000).map(|number| format!("token={number}")).collect();
    secrets.find_in(&format!("{} password=hunter2", chain.join("=")));
    for kept in [secrets.shortest(100), secrets] {
        let mut text = "run hunter2".to_owned();
        kept.mask(&mut text);
        assert_eq!(text, "run [masked]");
        assert!(kept.shortest(8).is_empty());
    }
}
