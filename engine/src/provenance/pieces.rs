//! Cuts a text into the things and passages by which it can be known again when its ledger is gone.

use super::decode::decodings;
use super::entities::{EntityKind, commands, for_each_entity};
use super::fold::key;
use super::link::Link;
use super::marks::for_each_passage;

/// The same for spellings that read alike, and in every build.
pub(crate) fn mark_of(text: &str) -> u64 {
    key(text.split_once("://").map_or(text, |(_, rest)| rest))
}

/// Visits each piece of `text`, and of whatever it holds encoded, with its mark.
pub(crate) fn for_each_piece(text: &str, mut visit: impl FnMut(EntityKind, u64, &str)) {
    let decoded = decodings(text);
    for text in [text].into_iter().chain(decoded.iter().map(|it| it.text.as_str())) {
        for_each_entity(text, |kind, entity| {
            visit(kind, mark_of(entity), entity);
            // A key can be hidden in a link as a part of its path or host.
            for part in
                entity.split(['/', '.', '?', '#']).filter(|part| kind == EntityKind::Link && part.len() < entity.len())
            {
                for_each_entity(part, |kind, part| visit(kind, mark_of(part), part));
            }
            // A link stays the same link whatever is put in its query.
            if let Some((page, _)) = entity.split_once(['?', '#']).filter(|_| kind == EntityKind::Link) {
                visit(kind, mark_of(page), page);
            }
        });
        commands(text).for_each(|command| visit(EntityKind::Command, key(command), command));
        for_each_passage(text, |mark, span| visit(EntityKind::Passage, mark, &text[span]));
    }
}

/// The host of a link in lower case, and its port if it has or implies one.
pub(crate) fn host_of(link: &str) -> Option<(String, Option<u16>)> {
    let link = Link::parse(link.strip_prefix("//").unwrap_or(link))?;
    Some((link.host.trim_matches(['[', ']']).to_owned(), link.port()))
}
