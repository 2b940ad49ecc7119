//! What is known about programs that fetch, that run other programs, or that run code.

use std::ops::Range;

pub(super) const DOWNLOADERS: [&str; 10] =
    ["curl", "wget", "fetch", "http", "https", "xh", "aria2c", "nc", "ncat", "socat"];
const SHELLS: [&str; 10] = ["sh", "bash", "dash", "zsh", "ksh", "ash", "fish", "csh", "tcsh", "su"];
/// Each with its options that give the code, and its other options that take a value.
const INTERPRETERS: [(&str, &str, &str); 9] = [
    ("python", "cm", "WX"),
    ("pypy", "cm", "WX"),
    ("perl", "eE", "I"),
    ("ruby", "e", "Ir"),
    ("node", "ep", "r"),
    ("nodejs", "ep", "r"),
    ("php", "r", "dc"),
    ("lua", "e", "l"),
    ("pwsh", "c", ""),
];
/// Each with its options that take a value, and the number of operands before the program.
const WRAPPERS: [(&str, &[&str], usize); 16] = [
    ("sudo", &["-u", "-g", "-h", "-p", "-C", "-D", "-R", "-T", "-U", "--user", "--group", "--chdir"], 0),
    ("doas", &["-u", "-C"], 0),
    ("env", &["-u", "-C", "--unset", "--chdir"], 0),
    ("command", &[], 0),
    ("builtin", &[], 0),
    ("exec", &["-a"], 0),
    ("nohup", &[], 0),
    ("setsid", &[], 0),
    ("busybox", &[], 0),
    ("time", &["-f", "-o"], 0),
    ("nice", &["-n", "--adjustment"], 0),
    ("ionice", &["-c", "-n"], 0),
    ("stdbuf", &["-i", "-o", "-e"], 0),
    ("timeout", &["-k", "-s", "--kill-after", "--signal"], 1),
    ("chroot", &[], 1),
    ("xargs", &["-a", "-d", "-E", "-I", "-L", "-n", "-P", "-s"], 0),
];

/// Where a program takes its code from. Positions count its arguments.
pub(super) enum Code {
    Input,
    File(usize),
    Arguments(Range<usize>),
}

/// The stretches of `arguments` that `program` runs as commands.
pub(super) fn wrapped(program: &str, arguments: &[&str]) -> Vec<Range<usize>> {
    let mut commands = Vec::new();
    let mut at = 0;
    if program == "find" {
        let runs = |word: &&str| ["-exec", "-execdir", "-ok", "-okdir"].contains(word);
        while let Some(start) = arguments[at..].iter().position(runs).map(|found| at + found + 1) {
            at = start + arguments[start..].iter().take_while(|word| ![";", "+"].contains(word)).count();
            commands.push(start..at);
        }
    } else if let Some((_, valued, operands)) = WRAPPERS.iter().find(|(name, ..)| *name == program) {
        while let Some(option) = arguments.get(at).filter(|word| word.starts_with('-') || word.contains('=')) {
            if program == "command" && option.eq_ignore_ascii_case("-v") {
                return commands;
            }
            at += 1 + usize::from(valued.contains(option));
        }
        commands.extend((at + operands < arguments.len()).then_some(at + operands..arguments.len()));
    }
    commands
}

/// None for a program that runs no code. Also says whether the code is shell code.
pub(super) fn code_of(program: &str, arguments: &[&str]) -> Option<(Code, bool)> {
    let opens_shell = || wrapped(program, arguments).is_empty() && matches!(program, "sudo" | "doas" | "chroot");
    if program == "eval" {
        return Some((Code::Arguments(0..arguments.len()), true));
    }
    if opens_shell() {
        return Some((Code::Input, true));
    }
    if SHELLS.contains(&program) || matches!(program, "source" | ".") {
        return Some((find_code(arguments, "c", "oO", true), true));
    }
    let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let (_, inline, valued) = INTERPRETERS.iter().find(|(name, ..)| *name == unversioned)?;
    Some((find_code(arguments, inline, valued, false), false))
}

fn find_code(arguments: &[&str], inline: &str, valued: &str, is_shell: bool) -> Code {
    let (mut at, mut is_inline) = (0, false);
    while let Some(&word) = arguments.get(at) {
        let letters = word.strip_prefix(['-', '+']).filter(|letters| !letters.starts_with('-')).unwrap_or("");
        if matches!(word, "-" | "/dev/stdin" | "/dev/fd/0" | "/proc/self/fd/0")
            || (is_shell && !is_inline && letters == "s")
        {
            return Code::Input;
        }
        if !word.starts_with(['-', '+']) {
            return if is_inline { Code::Arguments(at..at + 1) } else { Code::File(at) };
        }
        is_inline |= letters.contains(|c| inline.contains(c)) || matches!(word, "--eval" | "--command");
        // As in `python3 -mjson.tool`.
        if !is_shell && letters.len() > 1 && letters.starts_with(|c| inline.contains(c)) {
            return Code::Arguments(at..at + 1);
        }
        at += 1 + usize::from(letters.ends_with(|c| valued.contains(c)));
    }
    if is_inline { Code::Arguments(0..0) } else { Code::Input }
}
