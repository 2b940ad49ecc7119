//! A secret is found, and hidden, wherever it stands in an encoded text.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use proptest::prelude::*;
use sinkwatch_engine::secrets::{Vault, found_in_variables};

use super::seeded;

fn encodings(text: &str) -> [String; 6] {
    let wrapped = STANDARD.encode(text).as_bytes().chunks(19).collect::<Vec<_>>().join(&b'\n');
    let (upper_hex, reversed) = (hex::encode_upper(text), text.chars().rev().collect());
    [
        text.into(),
        text.to_uppercase(),
        reversed,
        upper_hex,
        URL_SAFE_NO_PAD.encode(text),
        String::from_utf8(wrapped).unwrap(),
    ]
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_secret_is_found_at_any_offset_and_other_text_is_left_alone(
        value in "[A-Z][0-9][A-Za-z0-9_-]{10,60}",
        before in "[ -~é]{0,20}",
        after in "[ -~é]{0,20}",
        key: [u8; 32],
    ) {
        let mut vault = Vault::new(key, []);
        vault.learn(&found_in_variables(&[("API_TOKEN", &value)])[0]);
        for mut text in encodings(&format!("{before}{value}{after}")) {
            let length = text.len();
            prop_assert!(vault.hide(&mut text), "{text}");
            prop_assert_eq!((text.len(), vault.find(text.as_bytes()).len()), (length, 0));
        }
        for mut text in encodings(&format!("{before}{after}")) {
            prop_assert!(!vault.hide(&mut text), "{text}");
        }
    }
}
