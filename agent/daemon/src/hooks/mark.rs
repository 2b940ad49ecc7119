//! Picks the words of a command by which the kernel is to know the process that runs it.

use sinkwatch_common::announced::{WINDOW, is_letter};

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| !is_letter(byte)).filter(|word| !word.is_empty())
}

pub fn letters(text: &[u8]) -> Vec<u8> {
    words(text).flatten().copied().collect()
}

/// Each line, less what may be a comment, and less the parts of a word that a backslash continues.
fn code(command: &str) -> impl Iterator<Item = &str> {
    let in_word = |c: char| u8::try_from(c).map_or(true, is_letter);
    command.lines().scan(false, move |continued, line| {
        let line = if *continued { line.trim_start_matches(in_word) } else { line };
        *continued = line.ends_with('\\');
        let line = line.strip_suffix('\\').map_or(line, |line| line.trim_end_matches(in_word));
        let mut before_hashes = line.match_indices('#').map(|(at, _)| &line[..at]);
        let comment =
            before_hashes.find(|code| code.chars().next_back().is_none_or(|last| " \t;&|()<>".contains(last)));
        Some(comment.unwrap_or(line))
    })
}

/// The longest run of words that fits, and that a host is sure to leave whole: Claude Code puts `< /dev/null` before a
/// pipe, and may drop comments and join lines.
pub fn mark(command: &str) -> Vec<u8> {
    let mut best = Vec::new();
    for piece in code(command).flat_map(|line| line.split('|')) {
        let mut run = Vec::new();
        for word in words(piece.as_bytes()) {
            if run.len() + word.len() >= WINDOW {
                run.clear();
            }
            if word.len() < WINDOW {
                run.extend(word);
            }
            if run.len() > best.len() {
                best.clone_from(&run);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use sinkwatch_common::announced::{Announced, Search};
    use sinkwatch_common::state::Token;

    use super::*;

    /// Which of `commands` the probe's search finds in `arguments`.
    fn found(commands: &[&str], arguments: &[&str]) -> Vec<usize> {
        let mut search = bytemuck::zeroed_box::<Search>();
        for (slot, command) in search.host.calls.iter_mut().zip(commands) {
            *slot = Announced::new(Token(Token::FIRST), &mark(command));
            search.host.count += 1;
        }
        search.begin();
        arguments.iter().flat_map(|argument| argument.bytes().chain([0])).for_each(|byte| search.feed(byte));
        (0..commands.len()).filter(|index| search.found >> index & 1 != 0).collect()
    }

    #[test]
    fn a_command_is_found_however_it_is_quoted_and_wrapped() {
        let commands = ["ls", "echo 'it is' \"naïve\" | sh # done", "curl http://h/a", "curl http://h/ab"];
        let wrapped =
            r#"source /h/shell-snapshots/s.sh && eval 'echo '"'"'it is'"'"' \"naïve\" < /dev/null | sh' && pwd"#;
        assert_eq!(found(&commands, &["/tools/bash", "-c", "-l", wrapped]), [1]);
        assert_eq!(found(&commands, &["bash", "-lc", "curl http://h/ab"]), [3]);
        assert_eq!(found(&commands, &["bash", "-c", "{ ls; }; exit $?"]), [0]);
        assert_eq!(found(&commands, &["git", "status"]), [0; 0]);
        for (command, rewritten) in [("make all;#at once", "make all;"), ("make ins\\\ntall now", "make install now")] {
            assert_eq!(found(&[command], &["sh", "-c", command]), [0]);
            assert_eq!(found(&[command], &["sh", "-c", rewritten]), [0]);
        }
    }

    #[test]
    fn a_long_command_is_found_whatever_the_length_of_its_words() {
        for length in [1, 7, WINDOW - 1, WINDOW, 3 * WINDOW] {
            let command = format!("{} run it", vec!["x".repeat(length); 40].join(" "));
            assert_eq!(found(&["other", &command], &["sh", "-c", &command]), [1], "{length}");
        }
    }
}
