//! Splits a string of mail recipients, so that each address can be judged on its own.

/// The addresses in `ann@example.com, Bob <bob@example.com>`. None unless that is all the text holds, and it is not one
/// bare address.
pub(super) fn recipients(text: &str) -> Option<Vec<&str>> {
    if !text.contains([',', ';', '<']) {
        return None;
    }
    let mut is_quoted = false;
    let separates = move |c| {
        is_quoted ^= c == '"';
        !is_quoted && ",;".contains(c)
    };
    let entries = text.split(separates).map(str::trim).filter(|entry| !entry.is_empty());
    entries.map(address).collect::<Option<Vec<_>>>().filter(|addresses| !addresses.is_empty())
}

fn address(entry: &str) -> Option<&str> {
    let (name, address) = entry.strip_suffix('>').and_then(|entry| entry.split_once('<')).unwrap_or(("", entry));
    // A name is not checked against anything, so it may hold nothing that a mailer could take for an address or header.
    let plain_name = name.chars().all(|c| c.is_alphanumeric() || " .,-'\"".contains(c));
    let one_address =
        address.matches('@').count() == 1 && !address.contains(|c: char| c.is_whitespace() || "<,;".contains(c));
    (plain_name && one_address).then_some(address)
}
