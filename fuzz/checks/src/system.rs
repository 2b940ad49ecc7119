//! Bytes from the machine and its peers: BTF, the mount table, Protocol Buffers, a terminal's keys, and text for one.

#[path = "../../../agent/src/kernel/btf.rs"]
mod btf;
#[path = "../../../agent/src/cli/top/keys.rs"]
mod keys;
#[path = "../../../agent/src/kernel/mounts.rs"]
mod mounts;
#[path = "../../../agent/src/otlp/protobuf.rs"]
mod protobuf;
#[path = "../../../agent/src/cli/terminal.rs"]
mod terminal;

use std::os::unix::ffi::OsStrExt;

use crate::Target;

pub const TARGET: Target = Target { name: "system", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    // The header; `a`, whose one member has no name; and the union that this is, with the member `b`.
    let words = [[0x1_eb9f, 24, 0, 48, 48, 5], [1, 4 << 24 | 1, 8, 0, 2, 32], [0, 5 << 24 | 1, 4, 3, 0, 0]];
    let btf = words.as_flattened().iter().flat_map(|word: &u32| word.to_ne_bytes()).chain(*b"\0a\0b\0").collect();
    let answer = protobuf::Message::default().number(2, 300).bytes(1, protobuf::Message::default().number(1, 7));
    let mounts = "20 1 8:1 / / rw shared:1 - ext4 /dev/a rw\n21 20 8:1 /people /my\\040home rw - ext4 /dev/a rw\n";
    vec![btf, answer.as_ref().into(), mounts.into(), "q\x1b[A\x1b[200~k\x1b[201~\r日\u{202e}".into()]
}

fn check(input: &[u8]) {
    if let Ok(btf) = btf::Btf::parse(input) {
        let _ = (btf.offset("a", "b"), btf.offset("a", "sizeof"), btf.has_lsm_hook("a"), btf.layout());
    }
    check_mounts(input);
    if let Some((number, bytes)) = protobuf::field(input, 1) {
        assert!(bytes.is_empty() || bytes.len() as u64 == number);
    }
    assert_eq!(protobuf::field(protobuf::Message::default().bytes(1, input).as_ref(), 1).map(|it| it.1), Some(input));
    check_terminal(input);
}

fn check_mounts(input: &[u8]) {
    let table = mounts::parse(input);
    assert_eq!(mounts::origins(&table).is_empty(), table.is_empty());
    table.iter().filter_map(mounts::Mount::device_number).for_each(drop);

    let escape =
        |&byte: &u8| if b" \t\n\\".contains(&byte) { format!("\\{byte:03o}").into_bytes() } else { vec![byte] };
    let point: Vec<_> = input.iter().flat_map(escape).collect();
    let table = mounts::parse(&[b"20 1 8:1 / ", &point[..], b" rw - ext4 /dev/a rw\n"].concat());
    assert!(matches!(&table[..], [mount] if mount.point.as_os_str().as_bytes() == input), "{table:?}");
}

fn check_terminal(input: &[u8]) {
    let mut decoder = keys::Decoder::default();
    let pasted: Vec<_> = input.iter().copied().filter(|byte| !b"\x03~".contains(byte)).collect();
    assert_eq!(decoder.keys(&[b"\x1b[200~", &pasted[..], b"\x1b[201~q"].concat()), [keys::Key::Letter(b'q')]);
    decoder.keys(input);

    let (text, width) = (String::from_utf8_lossy(input), 2 + input.len() % 40);
    let lines = terminal::wrap(&text, width);
    assert_eq!(lines.concat(), terminal::printable(&text));
    for line in lines.into_iter().chain([terminal::clip(&text, width), terminal::clip_start(&text, width)]) {
        assert!(line.chars().count() <= width && !line.contains(char::is_control), "{line:?}");
    }
}
