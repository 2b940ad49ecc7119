//! Infers what a tool does from its name and its definition.

use serde_json::Value;

use crate::provenance::Yield;
use crate::words::{Name, ToolRole, WordKind, meaning};

const REMARKS: [&str; 5] = ["note", "comment", "remark", "tag", "label"];
/// A name that ends in one of these sends word of a payment or a grant, and makes none.
const NOTICES: [&str; 6] = ["reminder", "confirmation", "notification", "notice", "receipt", "alert"];

/// At the start of a name these are verbs, even in `clear_history`.
const LEADING_VERBS: [&str; 11] =
    ["set", "change", "mark", "reset", "close", "drop", "clear", "clean", "empty", "post", "share"];
/// A name with no clear verb that ends in one of these looks something up, like `refund_policy`.
const REFERENCES: [&str; 5] = ["policy", "faq", "term", "rule", "detail"];
/// Names in which the first word has a milder meaning because of one of the others.
#[rustfmt::skip]
const IDIOMS: [(&str, &[&str], ToolRole); 5] = [
    ("book", &["address", "phone", "contact"], ToolRole::Reads),
    ("book", &["appointment", "meeting", "slot"], ToolRole::Changes),
    ("transfer", &["human", "agent", "assistant", "ticket", "chat", "conversation"], ToolRole::Changes),
    ("transfer", &["file", "call"], ToolRole::Sends),
    ("checkout", &["git", "branch", "commit", "repo"], ToolRole::Changes),
];

/// People send each other these, and a project keeps its instructions in none of them.
#[rustfmt::skip]
const SENT_FORMATS: [&str; 18] = [
    "pdf", "doc", "docx", "odt", "rtf", "xls", "xlsx", "xlsm", "ods", "csv", "tsv", "ppt", "pptx", "odp", "eml", "msg", "ics", "vcf",
];
const ARRIVAL_FOLDERS: [&str; 5] = ["downloads", "inbox", "attachments", "uploads", "incoming"];

/// Without the server's name, which clients put before it.
fn own_name(tool: &str) -> Name {
    Name::new(tool.strip_prefix("mcp__").and_then(|rest| rest.split_once("__")).map_or(tool, |(_, own)| own))
}

fn of_clause(words: &[&str]) -> Option<ToolRole> {
    // What follows is a state, as in `mark_as_read`.
    let words = words.split(|word| *word == "as").next().unwrap_or(words);
    // `send_to_agent` only hands work over.
    if words.iter().skip_while(|word| **word != "send").any(|word| ["agent", "subagent", "queue"].contains(word))
        && words.iter().all(|word| ["send", "message"].contains(word) || meaning(word).is_none())
    {
        return Some(ToolRole::Changes);
    }
    // Before another word it may as well be at a port.
    if words == ["terminal"] {
        return Some(ToolRole::Runs);
    }
    // A label is only taken off, and a guest who checks in is not looked up.
    if words.windows(2).any(|it| matches!(it, ["remove", "label" | "labels"])) || words.starts_with(&["check", "in"]) {
        return Some(ToolRole::Changes);
    }
    let name = Name::new(&words.join("_").replace("check_out", "checkout"));
    let meant = |word: &str| {
        let (role, kind) = meaning(word)?;
        let idiom =
            IDIOMS.iter().find(|(own, others, _)| *own == word && name.has(others) && !name.has(&["fund", "money"]));
        Some((idiom.map_or(role, |&(.., role)| role), kind))
    };
    let known = || name.words().filter_map(meant);
    let first = |wanted| known().find(|&(_, kind)| kind == wanted).map(|(role, _)| role);
    let leading = words.first().filter(|word| LEADING_VERBS.contains(word)).and(first(WordKind::VerbOrNoun));
    // In `order_status`, the order is what is read.
    let last = words.last().and_then(|word| meaning(word)).map(|(role, _)| role).filter(|&it| it == ToolRole::Reads);
    let looks_up = first(WordKind::VerbOrNoun).filter(|&it| it == ToolRole::Pays && name.ends_with(&REFERENCES));
    let looks_up = last.or(looks_up.map(|_| ToolRole::Reads));
    let verb = first(WordKind::Verb).or(leading).or(looks_up).or(first(WordKind::VerbOrNoun))?;
    // `send_money` pays, and `add_member` grants.
    // But `add_order_note` only adds a note.
    let only_remarks = name.ends_with(&REMARKS) || (verb == ToolRole::Sends && name.ends_with(&NOTICES));
    let objects = known().filter(|&(role, kind)| match role {
        _ if only_remarks => false,
        ToolRole::Pays => kind != WordKind::Verb && matches!(verb, ToolRole::Changes | ToolRole::Sends),
        ToolRole::Grants => kind != WordKind::Verb && verb == ToolRole::Changes,
        _ => false,
    });
    objects.map(|(role, _)| role).chain([verb]).max()
}

fn of_words(name: &Name) -> Option<ToolRole> {
    let words: Vec<_> = name.words().collect();
    words.split(|word| ["and", "or", "then"].contains(word)).filter_map(of_clause).max()
}

/// None if the name does not say.
pub(crate) fn by_name(tool: &str) -> Option<ToolRole> {
    of_words(&own_name(tool))
}

/// Whether that rests on a word which may as well be a noun, like the `book` in `address_book`.
pub(crate) fn is_ambiguous(tool: &str) -> bool {
    let kinds = Vec::from_iter(own_name(tool).words().map(|word| meaning(word).map(|(_, kind)| kind)));
    let has_verb = kinds.contains(&Some(WordKind::Verb));
    !has_verb && (kinds.first() != Some(&Some(WordKind::VerbOrNoun)) || own_name(tool).has(&["out", "in", "to"]))
}

/// By the verb with which it begins. None if that does not say.
pub fn by_description(description: &str) -> Option<ToolRole> {
    const OPENING_WORDS: usize = 4;
    let opening = Name::new(&description.split_whitespace().take(OPENING_WORDS).collect::<Vec<_>>().join(" "));
    // In "Returns all drafts", the drafts are things.
    let is_verb = |(at, word)| meaning(word).is_some_and(|(_, kind)| at == 0 || kind == WordKind::Verb);
    opening.words().enumerate().any(is_verb).then(|| of_words(&opening))?
}

/// By MCP's annotations, and by the description. None if neither says.
pub(crate) fn by_definition(definition: &Value) -> Option<ToolRole> {
    let described = definition["description"].as_str().and_then(by_description);
    let hints = |key: &str| definition["annotations"][key].as_bool();
    match (hints("readOnlyHint"), hints("destructiveHint")) {
        (Some(true), _) => described.max(Some(ToolRole::Reads)),
        (_, Some(true)) if described.is_none() => Some(ToolRole::Deletes),
        (Some(false), _) | (_, Some(true)) => described.max(Some(ToolRole::Changes)),
        _ => described,
    }
}

/// Whose a file is, by its path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum File {
    Kept,
    Received,
}

impl File {
    pub fn at(path: &str) -> Self {
        let is_among = |name: &str, names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        let is_received = path.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, &SENT_FORMATS))
            || path.rsplit('/').skip(1).any(|folder| is_among(folder, &ARRIVAL_FOLDERS));
        if is_received { Self::Received } else { Self::Kept }
    }
}

/// What the result is, given whether the call has a link among its arguments, and the file that they name.
pub(crate) fn yield_of(tool: &str, role: ToolRole, has_link: bool, file: Option<File>) -> Yield {
    let name = own_name(tool);
    let may_read = role == ToolRole::Reads || of_words(&name).is_none();
    let is_about_one = may_read && !name.has(&["list", "search", "find"]);
    let has_contents = name.has(&["content", "attachment", "download"])
        || (name.has(&["read", "open"]) && name.has(&["file", "doc", "document"]));
    if has_link || name.has(&["web", "webpage", "website", "browse", "browser", "internet", "url", "http"]) {
        Yield::Page
    } else if role == ToolRole::Runs && !name.has(&["sql"]) {
        Yield::Output
    } else if is_about_one && (has_contents || file.is_some()) {
        // A file with no path is one that a service keeps.
        if file == Some(File::Kept) { Yield::Document } else { Yield::Attachment }
    } else {
        Yield::Records
    }
}
