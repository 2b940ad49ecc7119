//! Cuts a text into the things and passages by which it can be known again when its ledger is gone.

use super::decode::decodings;
use super::fold::key;
use super::link::Link;
use super::marks::for_each_passage;
use super::things::{Thing, commands, for_each_thing};

/// The same for spellings that read alike, and in every build.
pub(crate) fn mark_of(text: &str) -> u64 {
    key(text.split_once("://").map_or(text, |(_, rest)| rest))
}

/// Visits each piece of `text`, and of whatever it holds encoded, with its mark.
pub(crate) fn for_each_piece(text: &str, mut visit: impl FnMut(Thing, u64, &str)) {
    let decoded = decodings(text);
    for text in [text].into_iter().chain(decoded.iter().map(|it| it.text.as_str())) {
        for_each_thing(text, |kind, thing| {
            visit(kind, mark_of(thing), thing);
            // A key can be hidden in a link as a part of its path or host.
            for part in thing.split(['/', '.', '?', '#']).filter(|part| kind == Thing::Link && part.len() < thing.len())
            {
                for_each_thing(part, |kind, part| visit(kind, mark_of(part), part));
            }
            // A link stays the same link whatever is put in its query.
            if let Some((page, _)) = thing.split_once(['?', '#']).filter(|_| kind == Thing::Link) {
                visit(kind, mark_of(page), page);
            }
        });
        commands(text).for_each(|command| visit(Thing::Command, key(command), command));
        for_each_passage(text, |mark, span| visit(Thing::Passage, mark, &text[span]));
    }
}

/// The host of a link in lower case, and its port if it has or implies one.
pub(crate) fn host_of(link: &str) -> Option<(String, Option<u16>)> {
    let link = Link::parse(link.strip_prefix("//").unwrap_or(link))?;
    Some((link.host.trim_matches(['[', ']']).to_owned(), link.port()))
}
