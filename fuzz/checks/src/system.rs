//! Bytes from the machine and its agents: BTF, the mount table, and text for a terminal.

use std::os::unix::ffi::OsStrExt;

use sinkwatch_api::terminal;
use sinkwatch_host::mounts;
use sinkwatch_kernel::btf;

use crate::Target;

pub const TARGET: Target = Target { name: "system", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    // The header; `a`, whose one member has no name; and the union that this is, with the member `b`.
    let words = [[0x1_eb9f, 24, 0, 48, 48, 5], [1, 4 << 24 | 1, 8, 0, 2, 32], [0, 5 << 24 | 1, 4, 3, 0, 0]];
    let btf = words.as_flattened().iter().flat_map(|word: &u32| word.to_ne_bytes()).chain(*b"\0a\0b\0").collect();
    let mounts = "20 1 8:1 / / rw shared:1 - ext4 /dev/a rw\n21 20 8:1 /people /my\\040home rw - ext4 /dev/a rw\n";
    vec![btf, mounts.into(), "q\x1b[A\x1b[200~k\x1b[201~\r日\u{202e}".into()]
}

fn check(input: &[u8]) {
    if let Ok(btf) = btf::Btf::parse(input) {
        let _ = (btf.offset("a", "b"), btf.offset("a", "sizeof"), btf.has_lsm_hook("a"), btf.layout());
    }
    check_mounts(input);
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
    let (text, width) = (String::from_utf8_lossy(input), 2 + input.len() % 40);
    let lines = terminal::wrap(&text, width);
    assert_eq!(lines.concat(), terminal::printable(&text));
    for line in lines.into_iter().chain([terminal::clip(&text, width), terminal::clip_start(&text, width)]) {
        assert!(line.chars().count() <= width && !line.contains(char::is_control), "{line:?}");
    }
}
