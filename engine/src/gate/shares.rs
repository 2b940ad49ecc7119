//! Divides what a call spends among the values of a total's `per` field, such as its payees.

use std::collections::{BTreeMap, BTreeSet};

use sha2::{Digest, Sha256};

use super::recipients::recipients;
use crate::call::Arguments;
use crate::field::{FieldPath, Step};
use crate::provenance::fold::letters;
use crate::provenance::number;

/// The totals that one call can add to.
pub(super) const MAX_KEYS: usize = 256;
const DIGEST_BYTES: usize = 16;

/// The list item that a value belongs to, like `payments[2]`. Empty for a value of the call itself.
pub(super) type Item<'a> = Vec<Step<'a>>;

pub(super) fn item_of<'a>(path: &[Step<'a>]) -> Item<'a> {
    let last = path.windows(2).rposition(|pair| matches!(pair, [Step::Index(_), Step::Key(_)]));
    path[..last.map_or(0, |at| at + 1)].to_vec()
}

/// Another case, spacing or punctuation must not start a new total.
fn digest(value: &str) -> String {
    let value = number(value).unwrap_or_else(|| value.to_owned());
    hex::encode(&Sha256::digest(letters(&value).collect::<String>())[..DIGEST_BYTES])
}

/// An amount counts for each key of its own item, or else of the nearest item around it that has any, or else of the
/// whole call. Calls without the field share one total. None if there are too many keys.
pub(super) fn divide<'a>(
    arguments: &Arguments<'a>,
    per: &FieldPath,
    amounts: &BTreeMap<Item<'a>, f64>,
) -> Option<BTreeMap<String, f64>> {
    let (mut keys, mut all) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
    arguments.for_each_leaf(per, |leaf| {
        let text = leaf.text();
        for key in recipients(&text).unwrap_or_else(|| vec![&text]).into_iter().map(digest) {
            if all.len() <= MAX_KEYS {
                keys.entry(item_of(leaf.path)).or_default().insert(key.clone());
                all.insert(key);
            }
        }
    });
    all.extend(all.is_empty().then(String::new));
    let mut shares = BTreeMap::new();
    for (item, amount) in amounts.iter().take_while(|_| all.len() <= MAX_KEYS) {
        for key in (0..=item.len()).rev().find_map(|depth| keys.get(&item[..depth])).unwrap_or(&all) {
            *shares.entry(key.clone()).or_default() += amount;
        }
    }
    (all.len() <= MAX_KEYS).then_some(shares)
}
