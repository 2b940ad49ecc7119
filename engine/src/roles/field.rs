//! Infers what an argument is for, from its key and the shape of its value.

use serde_json::Value;

use crate::provenance::link::Link;
use crate::provenance::{account, address, number, phone};
use crate::words::{Name, TEXT_KEYS, ToolRole, is_prose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FieldRole {
    Link,
    Id,
    Path,
    Recipient,
    Account,
    Name,
    Credential,
    Amount,
    Title,
    Text,
    Other,
}

#[rustfmt::skip]
const PEOPLE: [&str; 17] = [
    "recipient", "receiver", "cc", "bcc", "participant", "attendee", "invitee", "guest", "collaborator", "member", "email",
    "mail", "phone", "fax", "mobile", "addressee", "grantee",
];
/// These name who gets something only if the tool gives something: `to` may be the end of a period.
const PARTIES: [&str; 9] = ["to", "user", "username", "channel", "room", "chat", "group", "contact", "destination"];
const ACCOUNTS: [&str; 5] = ["iban", "payee", "beneficiary", "wallet", "creditor"];

const SUMS: [&str; 6] = ["amount", "price", "total", "sum", "cost", "fee"];
const UNITS: [&str; 12] =
    ["usd", "eur", "gbp", "chf", "jpy", "dollar", "euro", "pence", "minor", "unit", "value", "due"];

impl FieldRole {
    pub const NAMED: [(&str, Self); 11] = [
        ("link", Self::Link),
        ("id", Self::Id),
        ("path", Self::Path),
        ("recipient", Self::Recipient),
        ("account", Self::Account),
        ("name", Self::Name),
        ("credential", Self::Credential),
        ("amount", Self::Amount),
        ("title", Self::Title),
        ("text", Self::Text),
        ("other", Self::Other),
    ];

    pub fn as_str(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// None if the key does not say.
    pub(crate) fn by_key(key: &str, tool: ToolRole) -> Option<Self> {
        let key = Name::new(key);
        let gives = matches!(tool, ToolRole::Sends | ToolRole::Grants | ToolRole::Pays);
        let is_own = key.has(&["from", "sender", "source"]);
        let is_of = |words: &[&str]| {
            key.ends_with(words)
                || (key.has(words) && key.ends_with(&["id", "name", "handle", "address", "number", "list"]))
        };
        let is_party = !is_own && (is_of(&PEOPLE) || (gives && is_of(&PARTIES)));
        let is_bank_account = (key.has(&["account"]) && key.ends_with(&["number"]))
            || (key.has(&["bank"]) && key.ends_with(&["account"]));
        let is_of_ticket = key.ends_with(&["key"]) && key.has(&["issue", "ticket"]);
        let is_thing = key.ends_with(&["id", "uuid"]) && key.has(&["email", "mail"]);
        Some(match tool {
            _ if key.ends_with(&["url", "uri", "link", "href", "endpoint", "webhook", "website"]) => Self::Link,
            _ if key.ends_with(&["password", "passphrase", "passcode", "pin"]) => Self::Credential,
            ToolRole::Pays if !is_own && (is_of(&["account", "to", "recipient", "receiver"])) => Self::Account,
            _ if !is_own && (is_of(&ACCOUNTS) || is_bank_account) => Self::Account,
            _ if is_party && !is_thing => Self::Recipient,
            // A page names its own controls.
            _ if key.has(&["input", "element", "field", "control", "selector"]) && key.ends_with(&["id", "name"]) => {
                Self::Other
            }
            // What is entered in a table goes nowhere, whatever it looks like.
            ToolRole::Changes if key.ends_with(&["row", "cell"]) || key.words().eq(["values"]) => Self::Other,
            _ if key.ends_with(&["id", "uuid", "number", "sku"]) || is_of_ticket => Self::Id,
            _ if key.ends_with(&["path", "file", "filename", "dir", "directory", "folder"]) => Self::Path,
            _ if key.ends_with(&SUMS) || (key.has(&SUMS) && key.ends_with(&UNITS)) || key.ends_with(&["cent"]) => {
                Self::Amount
            }
            _ if key.ends_with(&["title", "subject", "summary"]) => Self::Title,
            _ if key.ends_with(&TEXT_KEYS) || key.ends_with(&["str", "patch", "code"]) => Self::Text,
            _ if is_own || key.ends_with(&["query", "date", "time", "day", "type", "status", "currency"]) => {
                Self::Other
            }
            _ => return None,
        })
    }

    /// By the `format` of a JSON Schema, or the words with which its description begins.
    pub(crate) fn by_schema(schema: &Value) -> Option<Self> {
        let said = schema["format"].as_str().or(schema["description"].as_str())?;
        let said = Name::new(&said.split_whitespace().take(3).collect::<Vec<_>>().join(" "));
        let roles: [(&[&str], _); 4] = [
            (&["id", "uuid"], Self::Id),
            (&["url", "uri"], Self::Link),
            (&ACCOUNTS, Self::Account),
            (&["email", "recipient"], Self::Recipient),
        ];
        roles.into_iter().find(|(words, _)| said.has(words)).map(|(_, role)| role)
    }

    pub(crate) fn by_shape(value: &Value) -> Self {
        match value.as_str().map(str::trim) {
            Some(text) if address(text).is_some() || phone(text).is_some() => Self::Recipient,
            Some(text) if account(text).is_some() && number(text).is_none() => Self::Account,
            Some(text) if is_prose(text) => Self::Text,
            Some(text) if Link::parse(text).is_some_and(|link| link.has_scheme()) => Self::Link,
            Some(text) if text.starts_with(char::is_alphabetic) => Self::Name,
            Some(text) if text.starts_with(['/', '~']) => Self::Path,
            _ => Self::Other,
        }
    }
}
