//! Says what a shell command would run, looking through wrappers such as `sudo`, `sh -c` and `eval`.

mod programs;
mod syntax;
mod words;

use self::programs::{Code, DOWNLOADERS, code_of, wrapped};
use self::syntax::{Parsed, Script, Stage, parse};
use self::words::{UNKNOWN, Word};
use super::value::Value;

pub(super) const FACTS: [&str; 4] = ["commands", "programs", "writes", "runs_download"];
const MAX_BYTES: usize = 256 << 10;
/// Of wrappers and of scripts within scripts.
const MAX_LAYERS: usize = 16;

/// `command` is a command line, or a list of a program and its arguments.
pub(super) fn facts(command: &Value) -> Parsed<Value> {
    if command.weight() > MAX_BYTES {
        return Err("it is too long");
    }
    let word = |item: &Value| match item {
        Value::Text(text) => Ok(Word { text: text.to_string(), ..Word::default() }),
        _ => Err("it is neither a string nor a list of strings"),
    };
    let script = match command {
        Value::List(items) => {
            vec![vec![Stage { words: items.iter().map(word).collect::<Parsed<_>>()?, ..Stage::default() }]]
        }
        _ => parse(&word(command)?.text, 0)?,
    };
    let mut survey = Survey::default();
    survey.script(&script, false)?;
    let Survey { commands, programs, writes, runs_download, .. } = survey;
    Ok(Value::record(
        FACTS,
        [Value::List(commands.into()), Value::texts(programs), Value::texts(writes), Value::Bool(runs_download)],
    ))
}

#[derive(Default)]
struct Survey {
    commands: Vec<Value>,
    programs: Vec<String>,
    writes: Vec<String>,
    runs_download: bool,
    layers: usize,
    /// Of the scripts within it. One here-document can be fed to many shells.
    inline_bytes: usize,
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
        self.expand(&stage.others, fed)?;
        let fed = fed | self.expand(stage.reads.iter().chain(&stage.input), fed)?;
        let downloads = stage.words.iter().any(|word| DOWNLOADERS.contains(&name(word)));
        // As in `curl URL > >(sh)`.
        self.expand(&stage.writes, fed | downloads)?;
        self.writes.extend(stage.writes.iter().map(|word| word.text.clone()));
        let expanded = stage.words.iter().map(|word| self.expand([word], fed)).collect::<Parsed<Vec<_>>>()?;
        let output =
            self.script(&stage.body, fed)? | self.command(&stage.words, &expanded, stage.input.as_ref(), fed)?;
        Ok(fed | output | expanded.contains(&true))
    }

    /// `downloaded` says of each word whether it may be a download.
    fn command(&mut self, words: &[Word], downloaded: &[bool], input: Option<&Word>, fed: bool) -> Parsed<bool> {
        let [first, arguments @ ..] = words else { return Ok(false) };
        let (program, arguments) = (name(first), arguments.iter().map(|it| it.text.as_str()).collect::<Vec<_>>());
        if program != "[" && program.contains([UNKNOWN, '*', '?', '[', '{']) {
            return Err("the name of a program is computed");
        }
        self.programs.push(program.to_owned());
        self.commands.push(Value::record(["program", "args"], [program.into(), Value::texts(&arguments)]));

        self.layers += 1;
        if self.layers > MAX_LAYERS {
            return Err("it is nested too deeply");
        }
        let mut output = DOWNLOADERS.contains(&program);
        for inner in wrapped(program, &arguments) {
            let inner = inner.start + 1..inner.end + 1;
            // What `xargs` reads becomes the arguments, and so perhaps the code, of what it runs.
            let downloaded: Vec<_> =
                downloaded[inner.clone()].iter().map(|&it| it | (fed && program == "xargs")).collect();
            output |= self.command(&words[inner], &downloaded, input, fed)?;
        }
        match code_of(program, &arguments) {
            None => {}
            Some((Code::Input, is_shell)) => {
                self.runs_download |= fed && input.is_none_or(|word| !word.substitutions.is_empty());
                if let Some(input) = input.filter(|_| is_shell && !self.runs_download) {
                    output |= self.inline(&input.text, false)?;
                }
            }
            Some((Code::File(at), _)) => self.runs_download |= downloaded[at + 1] && arguments[at].contains(UNKNOWN),
            Some((Code::Arguments(range), is_shell)) => {
                let is_missing = range.is_empty() && fed;
                if is_missing || downloaded[range.start + 1..range.end + 1].contains(&true) {
                    self.runs_download = true;
                } else if is_shell {
                    output |= self.inline(&arguments[range].join(" "), fed)?;
                }
            }
        }
        self.layers -= 1;
        Ok(output)
    }

    fn inline(&mut self, code: &str, fed: bool) -> Parsed<bool> {
        self.inline_bytes += code.len();
        if self.inline_bytes > MAX_BYTES {
            return Err("it is too long");
        }
        self.script(&parse(code, self.layers)?, fed)
    }
}

fn name(word: &Word) -> &str {
    word.text.rsplit('/').next().unwrap_or_default()
}
