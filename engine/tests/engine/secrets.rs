//! Which values are secrets, whose service each is for, and in which files they are found.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use sinkwatch_engine::secrets::{Contents, Vault, found_in_file, found_in_variables};

const KEY: &str = "k3y0f7h3s3rv1c3a99";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn each_secret_of_a_file_has_the_link_beside_it_for_its_service() {
    let text = format!(
        "SHOP_URL=https://shop.example\nexport SHOP_KEY=\"{KEY}\"\nMAIL_URL=https://mail.example\nSALT=9f8e7d6c5b4a39281706\n\
         DATABASE_URL=postgres://app:Pw4db77@db.example/shop\nDEBUG=true\nDB_PASSWORD=postgres\nENTRY=src/index.js\n\
         A_KEY=your-api-key-here\nB_SECRET=CHANGE_ME_IN_PRODUCTION\nC_KEY=sk-xxxxxxxxxxxx\nD_TOKEN=<your token>\n\
         KEY_FILE=/etc/shop/key1.pem\nTOKEN=${{OTHER}}\n"
    );
    for saved in [text.clone(), text.replace('\n', "\r\n")] {
        let found = found_in_file(&saved);
        let spelt = found.iter().map(|it| (&*it.value, it.services.iter().map(|it| it.host()).collect::<Vec<_>>()));
        let expected = [(KEY, "shop.example"), ("9f8e7d6c5b4a39281706", "mail.example"), ("Pw4db77", "db.example")];
        assert_eq!(spelt.collect::<Vec<_>>(), expected.map(|(value, host)| (value, vec![host])));
    }
}

#[test]
fn in_the_environment_only_a_name_or_a_form_marks_a_secret() {
    let variables = [
        ("GITHUB_TOKEN", KEY),
        ("INVOCATION_ID", "9f8e7d6c5b4a39281706f5e4d3c2b1a0"),
        ("PWD", "/home/ann/code2"),
        ("SSH_AUTH_SOCK", "/tmp/ssh-a1b2c3/agent.77"),
    ];
    assert_eq!(found_in_variables(&variables).iter().map(|it| &*it.name).collect::<Vec<_>>(), ["GITHUB_TOKEN"]);
}

#[test]
fn a_file_is_seen_through_its_layers_or_is_opaque() {
    let mut vault = Vault::new([7; 32], []);
    let (secret, _) = vault.learn(&found_in_variables(&[("API_KEY", KEY)])[0]);
    assert!(!serde_json::to_string(&secret).unwrap().contains(&KEY[..6]));
    let judge = |bytes: &[u8]| match vault.inspect(bytes) {
        Contents::Clean => "clean",
        Contents::Holds(_) => "holds",
        Contents::Opaque => "opaque",
    };
    for (line, seen) in [(format!("API_KEY={KEY}\n"), "holds"), ("API_KEY=is not in this file\n".into(), "clean")] {
        let packed = gzip(line.repeat(9).as_bytes());
        for bytes in [&packed, &gzip(&packed), STANDARD.encode(&packed).as_bytes(), hex::encode(&packed).as_bytes()] {
            assert_eq!(judge(bytes), seen);
        }
    }
    let (deep, bomb) = ((0..6).fold(b"text".to_vec(), |it, _| gzip(&it)), gzip(&vec![b' '; 17 << 20]));
    assert_eq!([&deep[..], &bomb, &deep[..20], b"\xfd7zXZ\0 text"].map(judge), ["opaque"; 4]);
}
