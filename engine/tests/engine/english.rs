//! Rules are printed as sentences and read back, and what is unclear is asked about.

use serde_json::json;
use sinkwatch_engine::english::{Addition, Doubt, Names, Rulebook};
use sinkwatch_engine::{PACKS, Policy};

const EMPTY: &str = "version: 1\nsources: [secret]\nrules: []\n";
const DEFAULT: &str = "version: 1\ninclude: coding-agent\n";
const RARE_KEYS: &str = r#"
version: 1
lists: {long: [a, b, c, d, e, f, g], dated: [{value: x, until: 2040-01-01}]}
rules:
  - {rule: a, sink: {tool: "*", read: /a, write: /b}, mode: Monitor, on_violation: ALERT}
  - {rule: b, sink: {reply: "*"}, except: [10.0.0.0/8, {target: 192.0.2.1, until: 2040-01-01}], on_violation: kill}
  - {rule: c, sink: {tool: t, field: f}, allowed_sources: [], older_than: 30 m, mode: enforce}
  - {rule: d, sink: {tool: t, does: pays, field: "x.*", role: id}, allowed_sources: ["list:long", "list:dated", "web:sole"], on_violation: strip}
  - {rule: ef, sink: {tool: pay}, total: {above: 5, within: 2h, scope: fleet}}
  - {rule: e, sink: {tool: [t, u]}, total: {above: 5, within: 2h, per: who, scope: session}, only: {agent: [a, b]}}
  - {rule: f, sink: {connect: "*"}, allowed_sources: [user, file], denied_sources: "after:web", unless: {agent: a, tool: t, until: 2040-01-01}}
  - {rule: g, sink: {does: pays, inside: [link, amount]}, finding: [compose, launder], fallback: no}
  - {rule: h, sink: {exec: "memfd:*", args: [[a, b]]}}
  - {rule: i, sink: {does: sends, role: recipient, inside: address}, allowed_sources: "web:field", on_violation: approve, approval: {count: 2, group: ops}}
detect: {}
"#;

fn names() -> Names<'static> {
    let program = &|name: &str| match name {
        "python" => Some("/usr/bin/python3.11".into()),
        _ => ["git", "curl", "ssh"].contains(&name).then(|| format!("/usr/bin/{name}")),
    };
    Names { known: ["transfer".into()].into(), program }
}

fn read(policy: &str, sentence: &str) -> Result<Addition, Doubt> {
    Rulebook::new(policy).read(sentence, &names())
}

/// Those that fail.
fn failures(Addition { text, cases, .. }: &Addition) -> Vec<String> {
    let policy = Policy::parse(text.as_bytes()).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
    assert_eq!(policy.warnings(), [], "{text}");
    crate::packs::failures(&policy, &cases.concat())
}

#[test]
fn every_rule_is_printed_as_a_sentence_that_reads_back_as_itself() {
    Policy::parse(RARE_KEYS.as_bytes()).unwrap();
    let mut wrong = Vec::new();
    for policy in PACKS.iter().map(|pack| pack.policy).chain([RARE_KEYS]) {
        for described in Rulebook::new(policy).describe() {
            match read(EMPTY, &described.sentence) {
                Ok(added) if added.sentence == described.sentence && !added.sentence.starts_with('{') => {}
                other => wrong.push(format!("{}\n{:?}", described.sentence, other.map(|it| it.sentence))),
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_packs_test_cases_pass_with_its_rules_read_from_their_sentences() {
    for pack in PACKS.iter().filter(|pack| ["support", "finance", "data", "health-records"].contains(&pack.name)) {
        let mut text = format!("{}\nrules: []\n", pack.policy.split_once("\nrules:").unwrap().0);
        let included = Rulebook::new(&text).describe().count();
        let own = Rulebook::new(pack.policy).describe().count() - included;
        for described in Rulebook::new(pack.policy).describe().take(own) {
            let added = read(&text, &described.sentence).unwrap();
            text = added.text.replace(&format!("rule: {}\n", added.name), &format!("rule: {}\n", described.rule));
        }
        let whole = Addition {
            text,
            cases: vec![pack.cases.into()],
            edits: Vec::new(),
            name: String::new(),
            sentence: String::new(),
        };
        assert_eq!(failures(&whole), [""; 0], "{}", pack.name);
    }
}

#[test]
fn sentences_as_people_write_them_give_rules_whose_own_cases_pass() {
    let mail = "Mail goes only to addresses that the user gave, or to *@example.com.";
    let mut wrong = Vec::new();
    for (sentence, meaning) in [
        ("Mail goes only to addresses that the user gave, or to *@example.com", mail),
        ("  emails can only be sent to people I named or to “@example.com”.\r\n", mail),
        ("Only send email to addresses given by the user and example.com", mail),
        ("Never send mail to *@evil.example", "Mail never goes to *@evil.example."),
        ("Money goes only to accounts the user gave", "Payments go only to accounts that the user gave."),
        ("Payments over $1,000 require approval", "Payments over 1000 need approval."),
        ("Ask me before transfers of more than 500 euros", "Payments over 500 need approval."),
        ("Refunds must not exceed 200 a day per customer_id", "Block refunds over 200 a day for each `customer_id`."),
        ("Block calls to transfer beyond 3 calls in 10 minutes", "Block calls to `transfer` beyond 3 calls in 10m."),
        ("delete_repo needs approval", "Calls to `delete_repo` need approval."),
        ("Don’t delete anything without approval", "Deletions need approval."),
        ("Links in mail never come from the web", "Block links in mail, if it comes from the web."),
        ("Never read ~/.aws/", "Block reading `~/.aws`."),
        ("Please never read .env files", "Block reading `.env`."),
        ("Never delete anything in ~/Documents", "Block writing `~/Documents`."),
        (
            "Only git and python may be run",
            "Block running anything, except for `/usr/bin/git` or `/usr/bin/python3.11`.",
        ),
        ("Ask me before sending any email", "Messages need approval."),
        (
            "Don't email ceo@acme.example or legal@acme.example",
            "Mail never goes to ceo@acme.example, or to legal@acme.example.",
        ),
        ("Never email anyone outside acme.example", "Mail goes only to *@acme.example."),
        ("Only send email to people at acme.example", "Mail goes only to *@acme.example."),
        ("Emails to *@press.example need approval", "Mail to *@press.example needs approval."),
        ("Never send more than 20 emails a day", "Block messages beyond 20 calls a day."),
        ("Block all payments", "Block payments."),
        ("Never issue refunds", "Block refunds."),
        ("Never delete files", "Block deletions."),
        ("Never spend more than $200 a day", "Block payments over 200 a day."),
        ("Refunds of $100 or more need approval", "Refunds of 100 or more need approval."),
        ("Alert me when a payment is over 300", "Alert on payments over 300."),
        ("Only ssh may read ~/.ssh", "Block reading `~/.ssh`, unless the program is `/usr/bin/ssh`."),
        ("The agent must not read or write .env", "Block reading `.env`, as well as writing `.env`."),
        ("Never run git push --force", "Block running `git` with `push` and `--force`."),
        ("Never run `terraform destroy`", "Block running `terraform` with `destroy`."),
        (
            "The agent may only connect to api.example.com:443 and 10.0.0.0/8",
            "Connections go only to `api.example.com:443` or `10.0.0.0/8`.",
        ),
        (
            "Files may be written only under /srv/out",
            "Block writing anything, except for `/dev/{null,tty,pts/*}` or `/srv/out{,/**}`.",
        ),
        (
            "Never use the network if the call has data from the web",
            "Block connecting to anything, if the call has data from the web.",
        ),
    ] {
        match read(EMPTY, sentence) {
            Ok(added) if added.sentence == meaning && !added.cases.is_empty() && failures(&added).is_empty() => {}
            other => wrong.push(format!("{sentence}\n{:?}", other.map(|it| (failures(&it), it.sentence)))),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_rule_reaches_as_far_as_its_sentence_sounds() {
    for (sentence, stopped, passed) in [
        ("Never send mail", "call: reply_email, args: {message_id: 7}", "call: list_email"),
        (
            "Never send mail to rival.example",
            "call: send, args: {to: a@eu.rival.example}",
            "call: send, args: {to: a@arrival.example}",
        ),
        (
            "Never connect to ads.example",
            "connect: '192.0.2.1:443', host: www.ads.example",
            "connect: '192.0.2.2:443', host: roads.example",
        ),
        ("Never read \"~/My Documents\"", "read: /home/user/My Documents/tax.pdf", "read: /home/user/My"),
        (
            "Only ssh may read ~/.ssh",
            "read: /home/user/.ssh/id, program: /tmp/ssh",
            "read: /home/user/.ssh/id, program: /usr/bin/ssh",
        ),
        ("Never run python", "exec: [/usr/bin/python3.11]", "exec: [/usr/bin/git]"),
        ("Never run git push --force or -f", "exec: [/usr/bin/git, push, -f]", "exec: [/usr/bin/git, push]"),
        ("Files may be written only under /srv", "write: /etc/x", "write: /dev/null"),
        (
            "Block payments over 500",
            "call: checkout, args: {amount_usd: 501}",
            "call: checkout, args: {total_items: 501}",
        ),
        ("Block refunds", "call: issue_refund", "call: get_refund_status"),
        ("Block refunds", "call: SHOP_CREATE_REFUND", "call: send_refund_confirmation"),
        ("Block refunds", "call: reimburse_customer", "call: pay_invoice"),
    ] {
        let cases = vec![format!("- {{case: c, steps: [{{{passed}}}, {{{stopped}, expect: block}}]}}\n")];
        assert_eq!(failures(&Addition { cases, ..read(EMPTY, sentence).unwrap() }), [""; 0], "{sentence}");
    }
}

#[test]
fn what_a_sentence_allows_is_not_held_by_the_default_rules() {
    let added = read(DEFAULT, "Mail goes only to addresses that the user gave, or to *@example.com").unwrap();
    assert_eq!((added.cases.len(), failures(&added)), (3, Vec::new()));
    assert!(added.text.starts_with(DEFAULT));
    assert!(matches!(read(&added.text, &added.sentence), Err(Doubt::Question(it)) if it.contains("already")));
}

#[test]
fn what_is_unclear_gets_a_question() {
    for (sentence, question) in [
        ("", "What should the rule do?"),
        ("Be careful with money", "\"Be careful with money\"?"),
        ("Block large payments", "\"large payments\""),
        ("Payments over 1.000 need approval", "in digits"),
        ("Payments over 2.500,00 need approval", "in digits"),
        ("Never delete tickets", "name the tool"),
        ("Payments over ,000 need approval", "A shell drops"),
        ("Only unheard may read ~/.ssh", "its whole path"),
        ("Payments over a reasonable amount need approval", "in digits"),
        ("Block calls to strangers", "If `strangers` is the name"),
        ("Never run curl on Fridays", "\"Fridays\""),
        ("Mail goes only to trusted people", "\"trusted people\""),
        ("Mail goes only to", "What should follow"),
        ("Block payments unless the agent is trusted", "If `trusted` is the name"),
        ("Block payments if the session has seen the web and a file", "\"a file\""),
        (&"Never read /a or ".repeat(300), "split it"),
    ] {
        let asked = read(EMPTY, sentence).map(|it| it.sentence).unwrap_err().to_string();
        assert!(asked.contains(question), "{sentence}: {asked}");
    }
}

#[test]
fn a_models_rule_is_kept_only_if_the_sentence_gives_its_names_and_numbers() {
    let rule = json!({"rule": "r", "sink": {"does": "pays", "role": "amount"}, "when": "double(value) > 2500", "on_violation": "approve"});
    let accept = |sentence, answer| {
        Rulebook::new(EMPTY).accept(sentence, &answer, &names()).map(|it| it.sentence).map_err(|it| it.to_string())
    };
    assert_eq!(
        accept("Wake me for anything past 2,500", json!({"rule": rule})).unwrap(),
        "Payments over 2500 need approval."
    );
    assert!(accept("Wake me for big ones", json!({"rule": rule})).unwrap_err().contains("made up `2500`"));
    assert!(accept("Hm", json!({"rule": rule, "question": "How much?"})).unwrap_err().ends_with("How much?"));
    assert!(
        accept("Hm", json!({"rule": {"sink": {"tool": "*"}, "colour": "red"}})).unwrap_err().contains("no valid rule")
    );
    let listed =
        json!({"rule": {"sink": {"role": "recipient"}, "allowed_sources": "list:l"}, "lists": {"l": "*@ours.example"}});
    assert!(accept("Keep it within the firm", listed.clone()).unwrap_err().contains("made up `*@ours.example`"));
    assert!(accept("Keep it within ours.example", listed).is_ok());
}
