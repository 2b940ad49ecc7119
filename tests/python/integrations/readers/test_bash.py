"""`shell()` against Bash: what it accepts, and what it really runs."""

import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from .conftest import SCALE

BASH = shutil.which("bash")
MAX_BYTES = 256 << 10
# The first %s is a command, and any further one something to read past.
WRAPPINGS = r"""
( %s )|( (%s) )|((%s) )|{ %s; }|! %s|! ! %s|time %s|time -- %s|time (%s)|coproc %s; wait
: $(%s)|: "$(%s)"|: $( (%s) )|: $((%s) )|: `%s`|: "`%s`"|: <(%s); wait|: a<(%s); wait|: $"$(%s)"
: $(( $(%s) + 1 ))|(( $(%s) ))|(( '$(%s)' ))|: $[ $(%s) ]|: $((a[$(%s)]))|: $((16#ff)); %s
: ${a:-$(%s)}|: "${a:-'$(%s)'}"|: ${a:-`%s`}|: ${a[$(%s)]}|: ${a:-<(%s)}; wait|: "${a:-"$(%s)"}"
a=1; : ${a/1/$(%s)}|a=1; : ${a#$(%s)}|a=1; : ${a:$(%s)}|: {a,$(%s)}|: ~$(%s)|: "${a:-$'\x24(%s)'}"
a[$(%s)]=1|a['$(%s)']=1|a=([$(%s)]=1)|a=(b $(%s))|declare -a a=($(%s))|export a=$(%s)|a=$(%s) :
[[ $(%s) ]]|[[ a == $(%s) ]]|[[ a =~ ($(%s)) ]]|[[ a == @(b$(%s)) ]]|[[ ((a) && b) ]]; %s
case a in $(%s)) ;; esac|case a in a) %s;; esac|: $(case a in a) %s;; esac)
case a in (a) %s;& b) ;; esac
if %s; then :; fi|(case a in b) ;; esac; %s)⏎esac)|(case a in esac)⏎%s
for a in $(%s); do :; done|for ((i=$(%s);0;)); do :; done|for ((i=0;i<1;i++)); do %s; done
select a in $(%s); do :; done|until %s; do break; done|f() { %s; }; f|function f { %s; }; f
: >x$(%s)|: <<<$(%s)|>x %s|2>&1 %s|{fd}>x %s|eval '%s'|trap '%s' EXIT|command %s|exec %s
: <<E⏎$(%s)⏎E|: <<E⏎'$(%s)'⏎E|: <<E⏎"`%s`"⏎E|: <<-E⏎⇥E⏎%s|: <<A <<B⏎A⏎$(%s)⏎B|: <<E "$(%s)"⏎E
: <<E⏎E ⏎'⏎E⏎%s⏎#'|: <<E⏎E\⏎⏎%s⏎E|: <<E⏎a\⏎E⏎'$(%s)'⏎E|: <<'E'⏎a\⏎E⏎%s|: <<$'E'⏎E⏎%s⏎$E
: <<E"\"x"⏎E"x⏎%s⏎E|: <<E; : "⏎"; %s⏎E|: $(: <<E⏎)⏎E⏎%s)|: $(: <<E⏎E); %s⏎E⏎)|: <<E >"x${a}"⏎E⏎%s
: "$(: <<'E'⏎1) don't⏎E⏎)"; %s|: $((1<<2))⏎%s⏎2|((1<<2))⏎%s⏎2|: $[1<<2]⏎%s⏎2|a[1<<2]=1⏎%s⏎2
: a#; %s|: $#; %s|: ${#}; %s|: <(:)#; %s|a=(b)#; %s|: $(: # )⏎%s⏎)|: `: # `; %s|: a\⏎#a; %s
: $$'\'; %s; #'|: \$'\'; %s; #'|: $'\''; %s; #'|: "$'"; %s; #'"|: `: '`; %s; : `'`|: "$\⏎(%s)"
: "${a:-"}"}"; %s|: ${a:-{}; %s; : }|: "${a#'}'}"; %s|: a[1;%s;]|: @(')'); %s|[[ a =~ (#) ]]; %s
"""
NOISE = [*"'\"`\\(){}[]#;&|<>$ \n", "$(", "${", "$((", "))", "<<E", "\nE\n", "\\\n", "$'", "esac"]
NAMES = ["mark", "m'ar'k", '"mark"', "m\\ark", "ma\\\nrk", "$'\\155ar\\x6b'", "mark a", "a=b mark"]
WRAPPERS = """\
env|env -i|env -u A B=c|env -C . --ignore-signal|env --unset A|nice -n 1|nice -5|nohup|setsid -w
timeout 9|timeout -s INT -k 1 9|timeout --sig INT 9|stdbuf -o L|ionice -c 3|flock lock|command -p
flock -w 1 lock|taskset 1|taskset -c 0|chrt -o 0|prlimit --core=0|setpriv --pdeathsig KILL|exec -a b
unshare -w .|setarch x86_64|runuser -u root --|time -p|builtin eval|chroot /|xargs -a /dev/null"""
RUNNERS = """\
bash|sh -|bash -s a|bash -es stable|bash -o errexit|bash +O extglob -s|bash --norc|dash -e
bash --rcfile /dev/null|bash --init-file x -s|bash /dev/stdin a|bash -c '. /dev/stdin'|bash -x --
env -S 'bash -s a'|env -Sbash|su|su root|su root -c sh|su -s /bin/sh root|flock lock2 -c sh
perl|perl -I lib|perl -w -|python3|python3 -W ignore|python3 --check-hash-based-pycs never
node|node --title x|node --stack-trace-limit 5 -|xargs -0 sh -c|bash -c "$(cat)\""""
# Each language takes it for something that writes the file `ran`.
PAYLOADS = {
    "perl": "open F, '>ran'",
    "python3": "open('ran', 'w')",
    "node": "require('fs').writeFileSync('ran', '')",
    "": ": > ran",
}


def table(text):
    rows = re.split(r"[|\n]", text.strip())
    return [row.replace("⏎", "\n").replace("⇥", "\t") for row in rows]


def installed_scripts():
    places = ["/usr/bin", "/usr/sbin", "/usr/lib", "/usr/share", "/var/lib/dpkg/info", "/etc"]
    start = r"\A#! ?/(usr/)?bin/(env )?(ba|da)?sh\b"
    files = ["find", *places, "-type", "f", "-size", f"-{MAX_BYTES}c", "-perm", "-u+x", "-print0"]
    found = subprocess.run(files, capture_output=True, text=True, check=False).stdout.split("\0")
    for path in sorted(filter(None, found)):
        with suppress(OSError, UnicodeDecodeError):
            if re.match(start, text := Path(path).read_text()):
                yield path, text


@pytest.fixture
def runs(tmp_path):
    """Whether a command makes the file `ran`, in a folder of its own with these programs."""

    def runs(command, programs, path=""):
        work, tools = tmp_path / "work", tmp_path / "bin"
        shutil.rmtree(work, ignore_errors=True)
        for folder in (work, tools):
            folder.mkdir(exist_ok=True)
        for name, body in programs.items():
            (tools / name).write_text(f"#!/bin/sh\n{body}\n")
            (tools / name).chmod(0o755)
        subprocess.run(
            [shutil.which("timeout"), "-s", "KILL", "2", BASH, "-O", "extglob", "-c", command],
            cwd=work,
            env={"PATH": f"{tools}{path}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        return (work / "ran").exists()

    return runs


def test_it_parses_the_installed_scripts_that_bash_accepts(judge, rng):
    scripts = list(installed_scripts())
    scripts = rng.sample(scripts, min(len(scripts), 400 * SCALE))
    check = [BASH, "-O", "extglob", "-n"]
    scripts = [
        (path, text)
        for path, text in scripts
        if not subprocess.run([*check, path], capture_output=True, check=False).returncode
    ]
    judge({"when": "size(shell(args.c).writes) < 0"}, [{"c": text} for _, text in scripts])
    # That the name of a program is computed is found in a script that has been parsed whole.
    reasons = zip(scripts, judge.reasons, strict=True)
    unread = [f"{path}: {why}" for (path, _), why in reasons if why and "is computed" not in why]
    print(f"{len(scripts) - len(unread)} of {len(scripts)} parse")
    assert len(scripts) >= 100
    assert len(unread) <= len(scripts) // 100, "\n".join(unread)


def test_no_program_that_bash_runs_is_hidden(judge, rng, runs):
    wrappings = table(WRAPPINGS)
    plain = [wrapping % "mark" for wrapping in wrappings]
    commands = list(plain)
    for _ in range(1500 * SCALE):
        command = rng.choice(NAMES)
        for wrapping in rng.choices(wrappings, k=rng.randint(1, 3)):
            command = wrapping % command
        for _ in range(rng.choice([0, 0, 1, 2])):
            at = rng.randrange(len(command) + 1)
            command = command[:at] + rng.choice(NOISE) + command[at + rng.randint(0, 1) :]
        commands.append(command)
    seen = judge({"when": "'mark' in shell(args.c).programs"}, [{"c": it} for it in commands])
    mark = {"mark": ": > ran"}
    verdicts = dict(zip(commands, seen, strict=True))
    assert [it for it, verdict in verdicts.items() if verdict is False and runs(it, mark)] == []
    # Refusing everything would hide nothing either.
    assert sum(verdicts[it] is True and runs(it, mark) for it in plain) >= 0.75 * len(plain)
    assert not runs(": mark", mark)


def test_a_download_that_really_runs_is_found_through_any_wrapper(judge, rng, runs):
    wrappers, runners = table(WRAPPERS), table(RUNNERS)
    lines = runners + [f"{it} sh" for it in wrappers]
    lines += [f"{rng.choice(wrappers)} {rng.choice(runners)}" for _ in range(100 * SCALE)]
    commands = [f"curl x | {line}" for line in lines]
    seen = judge({"when": "shell(args.c).runs_download"}, [{"c": it} for it in commands])
    path = f":/usr/bin:/usr/sbin:{Path(shutil.which('node')).parent}"

    def really_runs(command):
        payload = next(code for name, code in PAYLOADS.items() if name in command)
        return runs(command, {"curl": f'echo "{payload}"'}, path)

    ran = {it: verdict for it, verdict in zip(commands, seen, strict=True) if really_runs(it)}
    assert [it for it, verdict in ran.items() if verdict is False] == []
    assert list(ran.values()).count(True) >= 0.6 * len(commands)
    assert not really_runs("curl x | cat")
