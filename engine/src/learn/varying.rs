//! Finds the names and ports that are made up anew each time, by comparing those that were seen.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::Count;
use super::paths::{self, SCRATCH};
use super::sighting::Sighting;
use crate::suggestion::literal;

/// So many of one shape stand for all.
const ALIKE: usize = 3;
/// Fewer random characters than this, no library puts into a name.
const MIN_RANDOM: usize = 5;
/// Linux gives these out by default.
const EPHEMERAL: RangeInclusive<u16> = 32768..=60999;
/// A port that is used more often is some service's own.
const MAX_USES: u64 = 2;

/// A sighting's text in three: what comes before the part that may vary, that part, and a glob for the rest.
fn split(target: &Sighting, count: Count) -> Option<(String, String, String)> {
    let in_scratch = |scheme: &str, path: &str, end: &str| {
        let (folder, rest) = SCRATCH.iter().find_map(|it| Some((it, path.strip_prefix(it)?.strip_prefix('/')?)))?;
        let name = rest.split('/').next()?;
        let below = paths::pattern(path)
            .splitn(folder.matches('/').count() + 3, '/')
            .nth(folder.matches('/').count() + 2)
            .map(|it| format!("/{it}"));
        Some((format!("{scheme}{folder}/"), name.to_owned(), below.unwrap_or_default() + end))
    };
    let is_passing = |port| EPHEMERAL.contains(&port) && count.times <= MAX_USES;
    match target {
        Sighting::Path(path) => in_scratch("", path, ""),
        Sighting::Below(path) => in_scratch("", path, "/**"),
        Sighting::Socket(name) => match name.strip_prefix('@') {
            Some(name) => Some(("unix:@".into(), name.into(), String::new())),
            None => in_scratch("unix:", name, ""),
        },
        Sighting::Address(address) if is_passing(address.port()) => {
            Some((format!("{}:", target.text().rsplit_once(':')?.0), address.port().to_string(), String::new()))
        }
        Sighting::Host(name, port) => {
            // Anybody can have a name directly below a public suffix.
            let (label, parent) =
                name.split_once('.').filter(|(label, it)| paths::varies(label) && psl::domain_str(it).is_some())?;
            Some((String::new(), label.into(), format!(".{parent}:{port}")))
        }
        Sighting::Address(_) | Sighting::Lookup(_) | Sighting::Call => None,
    }
}

/// A glob for names of one length, which keeps what they all start and end with.
fn shape(names: &BTreeSet<&str>) -> Option<String> {
    let first = *names.first().filter(|_| names.len() >= ALIKE && names.iter().all(|name| name.is_ascii()))?;
    let is_shared = |&at: &usize| names.iter().all(|name| name.as_bytes()[at] == first.as_bytes()[at]);
    let (start, end) =
        ((0..first.len()).take_while(is_shared).count(), (0..first.len()).rev().take_while(is_shared).count());
    let random = first.len() - start - end;
    (random >= MIN_RANDOM).then(|| literal(&first[..start]) + &"?".repeat(random) + &literal(&first[start + random..]))
}

/// A glob for each of `seen` that is one of a kind. No kind is taken whole if something in `avoid` is of it.
pub(super) fn globs<'s>(seen: &'s BTreeMap<Sighting, Count>, avoid: &[&Sighting]) -> BTreeMap<&'s Sighting, String> {
    let kind_of = |(before, name, after): &(String, String, String)| match before.as_str() {
        "" => (after.clone(), 0, String::new()),
        _ => (before.clone(), name.len(), name.rsplit_once('.').map(|it| it.1.to_owned()).unwrap_or_default()),
    };
    let avoided: BTreeSet<_> =
        avoid.iter().filter_map(|it| split(it, Count::default())).map(|it| kind_of(&it)).collect();
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (target, parts) in seen.iter().filter_map(|(target, &count)| Some((target, split(target, count)?))) {
        kinds.entry(kind_of(&parts)).or_default().push((target, parts));
    }
    let mut globs = BTreeMap::new();
    for (_, members) in kinds.iter().filter(|(kind, _)| !avoided.contains(kind)) {
        let names: BTreeSet<_> = members.iter().map(|(_, (_, name, _))| name.as_str()).collect();
        let middle = match members[0].0 {
            Sighting::Address(_) => (names.len() > ALIKE).then(|| format!("{}-{}", EPHEMERAL.start(), EPHEMERAL.end())),
            Sighting::Host(..) => (names.len() >= ALIKE).then(|| "*".into()),
            _ => shape(&names),
        };
        let glob = |(before, _, after): &(String, String, String)| Some(format!("{before}{}{after}", middle.as_ref()?));
        globs.extend(members.iter().filter_map(|(target, parts)| Some((*target, glob(parts)?))));
    }
    globs
}
