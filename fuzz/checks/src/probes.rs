//! What the probes read with code that is compiled for the host too: DNS messages, and announced commands.

use std::net::{IpAddr, Ipv6Addr};

use sinkwatch_common::announced::{Announced, Search, is_letter};
use sinkwatch_common::dns::{MESSAGE_MAX, Message};
use sinkwatch_common::state::Token;
use sinkwatch_common::text::Text;
use sinkwatch_daemon::mark;

use crate::{Target, seeds, two_texts};

pub const TARGET: Target = Target { name: "probes", seeds, check };

/// `a.example` is an alias of `b.example`, which has an address of each kind.
const ANSWER: &[u8] = b"\0\x01\x81\x80\0\x01\0\x03\0\0\0\0\x01a\x07eXample\0\0\x01\0\x01\
    \xc0\x0c\0\x05\0\x01\0\0\0\x3c\0\x04\x01b\xc0\x0e\
    \x01b\xc0\x0e\0\x01\0\x01\0\0\0\x3c\0\x04\xc0\0\x02\x07\
    \x01b\x07example\0\0\x1c\0\x01\0\0\0\x3c\0\x10\x20\x01\x0d\xb8\0\0\0\0\0\0\0\0\0\0\0\x07";

fn seeds() -> Vec<Vec<u8>> {
    let commands = seeds::strings(&["agent/daemon/src/hooks/mark.rs"]).into_iter();
    let commands = commands.map(|command| seeds::pair(&command, &format!("bash -c '{command}'")).into_bytes());
    [ANSWER.to_vec()].into_iter().chain(commands).collect()
}

fn check(input: &[u8]) {
    check_dns(&input[..input.len().min(MESSAGE_MAX)]);
    let (command, arguments) = two_texts(input);
    check_announced(&command, &arguments);
}

fn check_dns(input: &[u8]) {
    let (mut message, mut question) = (bytemuck::zeroed_box::<Message>(), bytemuck::zeroed_box::<Text>());
    // A workspace is not cleared between messages.
    message.bytes.fill(1);
    message.bytes[..input.len()].copy_from_slice(input);
    message.len = input.len().try_into().unwrap();

    let found = message.spell_question(&mut question).then(|| {
        let mut addresses = Vec::new();
        message.for_each_address(|message| addresses.push(Ipv6Addr::from(message.key.address).to_canonical()));
        (question.bytes[..question.end as usize].to_vec(), addresses)
    });
    assert_eq!(found, read_plainly(input));
}

/// The question as the matcher reads it, and the addresses in the answer.
fn read_plainly(mut message: &[u8]) -> Option<(Vec<u8>, Vec<IpAddr>)> {
    let number = |bytes: &[u8]| usize::from(bytes[0]) << 8 | usize::from(bytes[1]);
    let header = message.split_off(..12).filter(|header| number(&header[4..]) == 1)?;
    let (labels, 0) = name(&mut message)? else { return None };
    let spell = |&byte: &u8| if byte.is_ascii_graphic() && byte != b'.' { byte.to_ascii_lowercase() } else { b'!' };
    let labels: Vec<Vec<_>> = labels.iter().map(|label| label.iter().map(spell).collect()).collect();
    let question = [b"?", &labels.join(&b'.')[..], b"\0"].concat();

    message = message.get(4..).unwrap_or_default();
    let records = std::iter::from_fn(|| {
        let pointer = usize::from(name(&mut message)?.1 != 0);
        let head = &message.split_off(..pointer + 10)?[pointer..];
        Some((number(head), message.split_off(..number(&head[8..]))?))
    });
    let addresses = records.take(number(&header[6..])).filter_map(|(kind, data)| match kind {
        1 => <[u8; 4]>::try_from(data).ok().map(IpAddr::from),
        28 => <[u8; 16]>::try_from(data).ok().map(|bytes| IpAddr::from(bytes).to_canonical()),
        _ => None,
    });
    (!labels.is_empty() && question.len() <= 255).then(|| (question, addresses.collect()))
}

/// The labels of a name, and the byte that ends it.
fn name<'a>(message: &mut &'a [u8]) -> Option<(Vec<&'a [u8]>, u8)> {
    let mut labels = Vec::new();
    loop {
        match *message.split_off_first()? {
            length @ 1..64 => labels.push(message.split_off(..usize::from(length))?),
            end => return Some((labels, end)),
        }
    }
}

fn check_announced(command: &str, arguments: &str) {
    let mark = mark::mark(command);
    let mut search = bytemuck::zeroed_box::<Search>();
    (search.host.calls[0], search.host.count) = (Announced::new(Token(Token::FIRST), &mark), 1);
    let mut finds = |arguments: &str| {
        search.begin();
        arguments.bytes().chain([0]).for_each(|byte| search.feed(byte));
        search.found != 0
    };
    assert_eq!(finds(&format!("bash\0-c\0eval '{command}' < /dev/null")), !mark.is_empty());

    // A collision may find more.
    let words: Vec<_> = arguments.as_bytes().split(|&byte| !is_letter(byte)).filter(|it| !it.is_empty()).collect();
    let spells_it = |start: usize| {
        let mut left =
            words[start..].iter().scan(&mark[..], |left, word| left.strip_prefix(*word).inspect(|it| *left = it));
        left.any(<[u8]>::is_empty)
    };
    assert!(!(0..words.len()).any(spells_it) || finds(arguments));
}
