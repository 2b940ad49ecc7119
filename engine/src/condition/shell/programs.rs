//! What is known about programs that fetch, that run other programs, or that run code.

use std::ops::Range;

use super::options::{Options, Syntax};

pub(super) const DOWNLOADERS: [&str; 10] =
    ["curl", "wget", "fetch", "http", "https", "xh", "aria2c", "nc", "ncat", "socat"];
const STANDARD_INPUT: [&str; 4] = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

/// What a program does with its operands.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Runs them as a command, after this many others.
    Wrapper(usize),
    /// Likewise, and with no command it starts a shell.
    Login(usize),
    /// The first names a script, or with `-c` is one.
    Shell,
    /// The first names a user, and a shell gets the rest. Options may follow it.
    Su,
    /// The first names a script in another language.
    Interpreter,
    /// It joins them into shell code.
    Eval,
    /// The first is shell code.
    Trap,
    /// The first is one of these words. A script or a command follows.
    Runner(&'static str),
}

/// Names, kind, short and long options, and the options whose value is code.
#[rustfmt::skip]
const PROGRAMS: [(&str, Kind, &str, &str, &str); 37] = [
    ("sh bash rbash dash zsh ksh mksh ash yash csh tcsh source .", Kind::Shell, "abcefhiklmnprstuvxBCEHPTo:O:",
        "login noprofile norc posix noediting restricted verbose rcfile= init-file=", ""),
    ("fish", Kind::Shell, "ilnNPc:C:", "login interactive no-config command= init-command=", "c C command init-command"),
    ("su runuser", Kind::Su, "flmpPc:g:G:s:w:u:", "login pty command= session-command= group= shell= user=",
        "c command session-command"),
    ("eval", Kind::Eval, "", "", ""),
    ("watch", Kind::Eval, "bcdegptwxn:q:", "color differences exec no-title interval=", ""),
    ("trap", Kind::Trap, "lpP", "", ""),
    ("python pypy", Kind::Interpreter, "bBdEhiIOPqsSuvVxc:m:W:X:", "version help", "c m"),
    ("perl", Kind::Interpreter, "0aclnpsStTuUvwWXe:E:I:M:m:F:", "", "e E"),
    ("ruby", Kind::Interpreter, "acdlnpsSvwWe:C:E:I:r:", "version", "e"),
    ("node nodejs", Kind::Interpreter, "cive:p:r:C:", "version check test eval= print= require= import= input-type=",
        "e p eval print"),
    ("php", Kind::Interpreter, "alnvr:R:B:E:c:d:f:F:", "", "r R B E f F"),
    ("lua luajit", Kind::Interpreter, "ivEe:l:", "", "e"),
    ("pwsh Rscript tclsh", Kind::Interpreter, "c:e:", "", "c e"),
    ("sudo", Kind::Login(0), "AbBEHikKlnNPsSvVC:D:g:h:p:r:R:t:T:u:U:",
        "login shell preserve-env set-home non-interactive stdin background user= group= chdir= prompt=", ""),
    ("doas", Kind::Login(0), "Lnsa:C:u:", "", ""),
    ("pkexec run0 fakeroot unshare nsenter systemd-run", Kind::Login(0), "", "user=", ""),
    ("chroot setarch", Kind::Login(1), "", "", ""),
    ("script", Kind::Login(1), "aefqc:", "quiet return command=", "c command"),
    ("env", Kind::Wrapper(0), "0iva:C:S:u:", "ignore-environment null chdir= split-string= unset=", "S split-string"),
    ("command", Kind::Wrapper(0), "pvV", "", ""),
    ("exec", Kind::Wrapper(0), "cla:", "", ""),
    ("builtin busybox nohup setpriv prlimit strace ltrace valgrind bwrap firejail", Kind::Wrapper(0), "", "", ""),
    ("setsid", Kind::Wrapper(0), "cfw", "ctty fork wait", ""),
    ("time", Kind::Wrapper(0), "apqvf:o:", "portability verbose format= output=", ""),
    ("nice", Kind::Wrapper(0), "0123456789n:", "adjustment=", ""),
    ("ionice", Kind::Wrapper(0), "tc:n:", "class= classdata=", ""),
    ("stdbuf", Kind::Wrapper(0), "e:i:o:", "error= input= output=", ""),
    ("timeout", Kind::Wrapper(1), "fpvk:s:", "foreground preserve-status verbose kill-after= signal=", ""),
    ("taskset chrt", Kind::Wrapper(1), "abcfior", "cpu-list", ""),
    ("flock", Kind::Wrapper(1), "enosuxFc:E:w:", "shared exclusive nonblock command= timeout=", "c command"),
    ("xargs", Kind::Wrapper(0), "0oprtxa:d:E:I:L:n:P:s:", "null no-run-if-empty verbose delimiter= max-args= max-procs=", ""),
    ("npx bunx", Kind::Wrapper(0), "qyc:p:", "yes no-install call= package=", "c call"),
    ("uvx", Kind::Wrapper(0), "qp:w:", "from= with= python=", ""),
    ("uv", Kind::Runner("run"), "mnqsvp:w:",
        "script module frozen locked no-project no-sync isolated quiet with= python= extra= group= project= directory=", ""),
    ("poetry pipenv pdm pipx hatch pixi conda mamba micromamba", Kind::Runner("run"), "qn:p:C:", "name= prefix=", ""),
    ("npm pnpm yarn bundle", Kind::Runner("exec dlx"), "qy", "yes", ""),
    ("deno bun", Kind::Runner("run -"), "Aq", "allow-all", ""),
];

/// What a program runs. Positions count its arguments.
#[derive(PartialEq)]
pub(super) enum Runs {
    Command(Range<usize>),
    /// Code from standard input.
    Input,
    /// Code from the file that this argument names.
    File(usize),
    /// This code, which is made of these arguments.
    Code(String, Range<usize>),
    /// A script that it fetches itself.
    Link,
}

/// All that `program` may run, and whether its code is shell code.
pub(super) fn runs(program: &str, arguments: &[&str]) -> (Vec<Runs>, bool) {
    if program == "find" {
        return (actions(arguments), false);
    }
    let name = Some(program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')).filter(|it| !it.is_empty());
    let is_it = |names: &str| names.split(' ').any(|it| it == program || Some(it) == name);
    let Some(&(_, kind, short, long, code)) = PROGRAMS.iter().find(|(names, ..)| is_it(names)) else {
        return (Vec::new(), false);
    };
    let (syntax, count) = (Syntax { short, long }, arguments.len());
    let last = if matches!(kind, Kind::Shell | Kind::Su) { "" } else { code };
    let mut options = syntax.read(arguments, &[0], last);
    // Options can stand on both sides of a user, a lock file or a subcommand. `su -` and `env -` have one more.
    for _ in 0..2 {
        let passes = |word: &str| match kind {
            Kind::Su => options.named("u user").next().is_none(),
            Kind::Runner(verbs) => word != "-" && verbs.split(' ').any(|verb| verb == word),
            _ => program == "env" && word == "-",
        };
        let (passed, kept) =
            options.operands.iter().partition::<Vec<usize>, _>(|&&at| at < count && passes(arguments[at]));
        let more = syntax.read(arguments, &passed.iter().map(|at| at + 1).collect::<Vec<_>>(), last);
        options.given.extend(more.given);
        options.operands = [kept, more.operands].concat();
    }
    if let Kind::Wrapper(skipped @ 1..) | Kind::Login(skipped @ 1..) = kind {
        let starts: Vec<_> = options.operands.iter().map(|at| count.min(at + skipped)).collect();
        let more = syntax.read(arguments, &starts, last);
        options.given.extend(more.given);
        options.operands = more.operands;
    }
    let mut found = given_code(&options, arguments, kind, code, program == "env");
    let has_code = !found.is_empty() && kind == Kind::Su;
    let only_looks = program == "command" && options.named("v V").next().is_some();
    for &at in options.operands.iter().filter(|_| !only_looks && !has_code) {
        let runs = operands(kind, &options, arguments, at);
        // What follows `php --` is for the script on standard input.
        let runs = if name == Some("php") && found.is_empty() && arguments[..at].last() == Some(&"--") {
            vec![Runs::Input]
        } else {
            runs
        };
        found.extend(runs.into_iter().filter(|runs| *runs != Runs::Input || !found.contains(runs)).collect::<Vec<_>>());
    }
    (found, !matches!(kind, Kind::Interpreter | Kind::Runner(_)))
}

/// The code that options give or name.
fn given_code(options: &Options, arguments: &[&str], kind: Kind, code: &str, takes_rest: bool) -> Vec<Runs> {
    let inline = options.named(code).map(|option| match option.value {
        // `env -S` puts the other arguments after it.
        Some((at, text)) if takes_rest => {
            let rest = arguments[at + 1..].iter().map(|word| format!(" '{}'", word.replace('\'', "'\\''")));
            Runs::Code(format!("env {}{}", text.replace("\\_", " "), rest.collect::<String>()), at..arguments.len())
        }
        Some((at, text)) => Runs::Code(text.to_owned(), at..at + 1),
        None => Runs::Code(String::new(), 0..0),
    });
    // As in `bash --rcfile FILE` and `node --require FILE`.
    let values = options.given.iter().filter_map(|option| option.value);
    let files = values.filter(|_| matches!(kind, Kind::Shell | Kind::Interpreter)).map(|(at, text)| script(at, text));
    inline.chain(files).collect()
}

fn script(at: usize, name: &str) -> Runs {
    if STANDARD_INPUT.contains(&name) { Runs::Input } else { Runs::File(at) }
}

/// What a program runs if its operands start `at`.
fn operands(kind: Kind, options: &Options, arguments: &[&str], at: usize) -> Vec<Runs> {
    let (rest, has) = (&arguments[at..], |name| options.named(name).next().is_some());
    match (kind, rest.first()) {
        (Kind::Wrapper(_) | Kind::Login(_), _) => {
            let start = at + rest.iter().take_while(|word| word.contains('=')).count();
            let starts_shell = matches!(kind, Kind::Login(_)).then_some(Runs::Input);
            Vec::from_iter(if start < arguments.len() {
                Some(Runs::Command(start..arguments.len()))
            } else {
                starts_shell
            })
        }
        (Kind::Eval, _) => vec![Runs::Code(rest.join(" "), at..arguments.len())],
        (Kind::Trap, code) => Vec::from_iter(code.map(|code| Runs::Code((*code).to_owned(), at..at + 1))),
        (Kind::Su, Some(_)) if has("u user") => vec![Runs::Command(at..arguments.len())],
        (Kind::Shell, Some(&"-")) if has("c") => operands(kind, options, arguments, at + 1),
        (Kind::Shell, Some(code)) if has("c") => vec![Runs::Code((*code).to_owned(), at..at + 1)],
        (Kind::Shell, None) if has("c") => {
            Vec::from_iter(options.named("c").all(|it| it.value.is_none()).then(|| Runs::Code(String::new(), 0..0)))
        }
        (Kind::Shell, _) if has("s") => vec![Runs::Input],
        (Kind::Runner(verbs), first) => {
            let has_verb = arguments[..at].iter().any(|word| verbs.split(' ').any(|verb| verb == *word));
            match first.filter(|first| has_verb || verbs.split(' ').any(|verb| verb == **first)) {
                None => Vec::new(),
                Some(link) if link.starts_with("http://") || link.starts_with("https://") => vec![Runs::Link],
                Some(first) if STANDARD_INPUT.contains(first) => vec![Runs::Input],
                Some(first) if first.contains(super::UNKNOWN) => vec![Runs::File(at)],
                Some(_) => vec![Runs::Command(at..arguments.len())],
            }
        }
        (_, first) => vec![first.map_or(Runs::Input, |name| script(at, name))],
    }
}

/// The commands that `find` runs.
fn actions(arguments: &[&str]) -> Vec<Runs> {
    let (mut commands, mut at) = (Vec::new(), 0);
    let runs = |word: &&str| ["-exec", "-execdir", "-ok", "-okdir"].contains(word);
    while let Some(start) = arguments[at..].iter().position(runs).map(|found| at + found + 1) {
        let ends = |at: &usize| arguments[*at] == ";" || arguments[at - 1..=*at] == ["{}", "+"];
        at = (start..arguments.len()).find(ends).unwrap_or(arguments.len());
        commands.push(Runs::Command(start..at));
    }
    commands
}
