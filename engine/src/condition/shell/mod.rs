//! Says what a shell command would run, looking through wrappers such as `sudo`, `sh -c` and `eval`.

mod options;
mod programs;
mod syntax;
mod tokens;

use self::programs::{DOWNLOADERS, Runs, runs};
pub(crate) use self::syntax::words::UNKNOWN;
use self::syntax::words::Word;
use self::syntax::{Script, Stage, parse};
use self::tokens::{Parsed, TOO_DEEP};
use super::isolated;
use super::value::Value;

pub(super) const FACTS: [&str; 4] = ["commands", "programs", "writes", "runs_download"];
const MAX_BYTES: usize = 256 << 10;
/// Of wrappers and of scripts within scripts.
const MAX_LAYERS: usize = 16;
/// Each wrapper repeats its arguments, and more than once where an option is not known.
const WORK_PER_BYTE: usize = 16;

/// One simple command, without quotes. `program` has no folder.
pub(crate) struct Command {
    pub program: String,
    pub args: Vec<String>,
}

/// What a command line would run.
#[derive(Default)]
pub(crate) struct Line {
    pub commands: Vec<Command>,
    /// The programs that are given by their path.
    pub scripts: Vec<String>,
    /// The files that it redirects to, and from.
    pub outputs: Vec<String>,
    pub inputs: Vec<String>,
    /// Some word is known only when it runs.
    pub expands: bool,
    /// It sets a variable, loops, or defines a function.
    pub is_compound: bool,
    runs_download: bool,
}

pub(super) fn facts(command: &Value) -> Parsed<Value> {
    let Line { commands, outputs, runs_download, .. } = survey(command, true)?;
    let record =
        |it: &Command| Value::record(["program", "args"], [it.program.as_str().into(), Value::texts(&it.args)]);
    let programs = Value::texts(commands.iter().map(|it| &it.program));
    let commands = Value::List(commands.iter().map(record).collect());
    Ok(Value::record(FACTS, [commands, programs, Value::texts(outputs), Value::Bool(runs_download)]))
}

/// Unlike [`facts`], this takes a program whose name is computed. None if the command cannot be read.
pub(crate) fn commands(command: &serde_json::Value) -> Option<Line> {
    survey(&command.into(), false).ok()
}

/// `command` is a command line, or a list of a program and its arguments.
fn survey(command: &Value, needs_names: bool) -> Parsed<Line> {
    let bytes = command.weight();
    if bytes > MAX_BYTES {
        return Err("it is too long".into());
    }
    let word = |item: &Value| match item {
        Value::Text(text) => Ok(Word::literal(text)),
        _ => Err("it is neither a string nor a list of strings".into()),
    };
    isolated(bytes, || {
        let script = match command {
            Value::List(items) => {
                vec![vec![Stage { words: items.iter().map(word).collect::<Parsed<_>>()?, ..Stage::default() }]]
            }
            _ => parse(&word(command)?.text)?,
        };
        let mut survey = Survey { needs_names, work: (bytes + 64) * WORK_PER_BYTE, ..Survey::default() };
        survey.script(&script, false)?;
        Ok(survey.line)
    })
}

#[derive(Default)]
struct Survey {
    line: Line,
    needs_names: bool,
    layers: usize,
    /// Some variable may hold a download.
    has_kept_download: bool,
    /// What is left, in bytes of commands. One here-document can be fed to many shells.
    work: usize,
}

/// In each method `fed` says that standard input may be a download, and the result that standard output may be one.
impl Survey {
    fn script(&mut self, script: &Script, fed: bool) -> Parsed<bool> {
        script
            .iter()
            .try_fold(false, |any, stages| Ok(any | stages.iter().try_fold(fed, |fed, it| self.stage(it, fed))?))
    }

    /// Whether the text of any of the words may be a download.
    fn expand<'w>(&mut self, words: impl IntoIterator<Item = &'w Word>, fed: bool) -> Parsed<bool> {
        words.into_iter().try_fold(false, |any, word| Ok(any | self.script(&word.substitutions, fed)?))
    }

    fn stage(&mut self, stage: &Stage, fed: bool) -> Parsed<bool> {
        self.has_kept_download |= self.expand(&stage.others, fed)?;
        let fed = fed | self.expand(stage.reads.iter().chain(&stage.input), fed)?;
        let downloads = stage.words.iter().any(|word| DOWNLOADERS.contains(&name(word)));
        // As in `curl URL > >(sh)`.
        self.expand(&stage.writes, fed | downloads)?;
        self.line.outputs.extend(stage.writes.iter().map(|word| word.text.clone()));
        self.line.inputs.extend(stage.reads.iter().map(|word| word.text.clone()));
        self.line.is_compound |= !stage.others.is_empty() || !stage.body.is_empty();
        let words = [&stage.words, &stage.others, &stage.writes, &stage.reads].into_iter().flatten();
        self.line.expands |= words.chain(&stage.input).any(|word| word.text.contains(UNKNOWN));
        let expanded = stage.words.iter().map(|word| self.expand([word], fed)).collect::<Parsed<Vec<_>>>()?;
        let output =
            self.script(&stage.body, fed)? | self.command(&stage.words, &expanded, stage.input.as_ref(), fed)?;
        let is_expansion = |word: &Word| self.has_kept_download && word.text.contains(UNKNOWN);
        let prints = stage.words.first().is_some_and(|word| ["echo", "printf"].contains(&name(word)));
        Ok(fed | output | (prints && stage.words.iter().any(is_expansion)) | expanded.contains(&true))
    }

    /// `downloaded` says of each word whether it may be a download.
    fn command(&mut self, words: &[Word], downloaded: &[bool], input: Option<&Word>, fed: bool) -> Parsed<bool> {
        let [first, arguments @ ..] = words else { return Ok(false) };
        let (program, arguments) = (name(first), arguments.iter().map(|it| it.text.as_str()).collect::<Vec<_>>());
        if self.needs_names && program != "[" && program.contains([UNKNOWN, '*', '?', '[', '{', '(']) {
            return Err("the name of a program is computed".into());
        }
        self.spend(arguments.iter().map(|word| word.len() + 1).sum())?;
        let args = arguments.iter().map(|&word| word.to_owned()).collect();
        self.line.commands.push(Command { program: program.to_owned(), args });
        self.line.scripts.extend(first.text.contains('/').then(|| first.text.clone()));

        self.layers += 1;
        if self.layers > MAX_LAYERS {
            return Err(TOO_DEEP.into());
        }
        let (words, downloaded, mut output) = (&words[1..], &downloaded[1..], DOWNLOADERS.contains(&program));
        let (found, is_shell) = runs(program, &arguments);
        for runs in found {
            match runs {
                Runs::Command(inner) => {
                    // What `xargs` reads becomes the arguments, and so perhaps the code, of what it runs.
                    let downloaded: Vec<_> =
                        downloaded[inner.clone()].iter().map(|&it| it | (fed && program == "xargs")).collect();
                    output |= self.command(&words[inner], &downloaded, input, fed)?;
                }
                Runs::Input => {
                    self.line.runs_download |= fed && input.is_none_or(|word| !word.substitutions.is_empty());
                    if let Some(input) = input.filter(|_| is_shell && !self.line.runs_download) {
                        output |= self.inline(&input.text, false)?;
                    }
                }
                Runs::File(at) => self.line.runs_download |= downloaded[at] && arguments[at].contains(UNKNOWN),
                Runs::Link => self.line.runs_download = true,
                Runs::Code(_, from) if (from.is_empty() && fed) || downloaded[from.clone()].contains(&true) => {
                    self.line.runs_download = true;
                }
                Runs::Code(code, _) => output |= is_shell && self.inline(&code, fed)?,
            }
        }
        self.layers -= 1;
        Ok(output)
    }

    fn inline(&mut self, code: &str, fed: bool) -> Parsed<bool> {
        self.spend(code.len() * 2)?;
        let explain = |why| if code.contains(UNKNOWN) { "the code that it runs is computed".into() } else { why };
        self.script(&parse(code).map_err(explain)?, fed)
    }

    fn spend(&mut self, bytes: usize) -> Parsed<()> {
        self.work = self.work.checked_sub(bytes).ok_or(TOO_DEEP)?;
        Ok(())
    }
}

fn name(word: &Word) -> &str {
    word.text.rsplit('/').next().unwrap_or_default()
}
