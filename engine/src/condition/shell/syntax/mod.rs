//! Reduces the syntax tree of a command line to its commands and how they are connected. Nothing is expanded.

pub(super) mod words;

use brush_parser::ast::{
    self, Command, CommandPrefixOrSuffixItem as Item, CompoundCommand, CompoundList, ExtendedTestExpr, FunctionBody,
    IoFileRedirectKind, IoFileRedirectTarget, IoRedirect, RedirectList,
};

use self::words::{UNKNOWN, Word};
use super::tokens::{self, Parsed, TOO_DEEP};

const MAX_DEPTH: usize = 48;
/// A substitution is parsed again at each level that it is nested in, and once for each guess at its end.
const WORK_PER_BYTE: usize = 16;

/// A list of pipelines.
pub(super) type Script = Vec<Vec<Stage>>;

/// One part of a pipeline: a simple command, or a compound one with a `body`.
#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    pub words: Vec<Word>,
    pub body: Script,
    /// Words that are expanded, but are neither the program nor its arguments.
    pub others: Vec<Word>,
    pub writes: Vec<Word>,
    pub reads: Vec<Word>,
    /// The text of a here-document or here-string.
    pub input: Option<Word>,
}

pub(super) fn parse(text: &str) -> Parsed<Script> {
    Reader { depth: 0, work: (text.len() + 16) * WORK_PER_BYTE }.script(text)
}

/// Reads one command line and all that is nested in it.
pub(super) struct Reader {
    depth: usize,
    /// What is left, in bytes to read.
    work: usize,
}

impl Reader {
    pub fn spend(&mut self, bytes: usize) -> Parsed<()> {
        self.work = self.work.checked_sub(bytes).ok_or(TOO_DEEP)?;
        Ok(())
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let parsed = if self.depth > MAX_DEPTH { Err(TOO_DEEP.into()) } else { read(self) };
        self.depth -= 1;
        parsed
    }

    pub fn script(&mut self, text: &str) -> Parsed<Script> {
        let mut read = |shown: &str| {
            self.spend(text.len())?;
            self.lists(&tokens::parse(text, shown)?.complete_commands)
        };
        read(text).or_else(|why| tokens::with_patterns_hidden(text).and_then(|shown| read(&shown).ok()).ok_or(why))
    }

    /// None unless `text` is exactly one `(…)` or `{…}`.
    pub fn group(&mut self, text: &str) -> Parsed<Option<Script>> {
        self.spend(text.len())?;
        let Ok(program) = tokens::parse(text, text) else { return Ok(None) };
        let first = program.complete_commands.first().and_then(|list| list.0.first()?.0.first.seq.first());
        match first {
            Some(Command::Compound(
                CompoundCommand::Subshell(ast::SubshellCommand { list, loc })
                | CompoundCommand::BraceGroup(ast::BraceGroupCommand { list, loc }),
                _,
            )) if loc.end.index == text.chars().count() => self.lists([list]).map(Some),
            _ => Ok(None),
        }
    }

    fn lists<'t>(&mut self, lists: impl IntoIterator<Item = &'t CompoundList>) -> Parsed<Script> {
        let pipelines = lists.into_iter().flat_map(|list| &list.0).flat_map(|item| &item.0);
        self.nested(|reader| pipelines.map(|(_, pipeline)| reader.pipeline(pipeline)).collect())
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline) -> Parsed<Vec<Stage>> {
        let mut stages: Vec<_> = pipeline.seq.iter().map(|command| self.stage(command)).collect::<Parsed<_>>()?;
        // As a wrapper, so that its options are not taken for the program.
        if let Some(first) = stages.first_mut().filter(|it| pipeline.timed.is_some() && !it.words.is_empty()) {
            first.words.insert(0, Word::literal("time"));
        }
        Ok(stages)
    }

    fn stage(&mut self, command: &Command) -> Parsed<Stage> {
        let mut stage = Stage::default();
        let redirections = match command {
            Command::Simple(ast::SimpleCommand { prefix, word_or_name, suffix }) => {
                prefix.iter().flat_map(|it| &it.0).try_for_each(|item| self.item(item, &mut stage))?;
                stage.others.append(&mut stage.words);
                stage.words = self.words(word_or_name)?;
                suffix.iter().flat_map(|it| &it.0).try_for_each(|item| self.item(item, &mut stage))?;
                &None
            }
            // The body of a function is read as if it ran.
            Command::Compound(compound, redirections)
            | Command::Function(ast::FunctionDefinition { body: FunctionBody(compound, redirections), .. }) => {
                (stage.others, stage.body) = self.compound(compound)?;
                redirections
            }
            Command::ExtendedTest(test, redirections) => {
                stage.others = self.test(&test.expr)?;
                redirections
            }
        };
        redirections.iter().flat_map(|RedirectList(all)| all).try_for_each(|it| self.redirection(it, &mut stage))?;
        Ok(stage)
    }

    fn words<'t>(&mut self, words: impl IntoIterator<Item = &'t ast::Word>) -> Parsed<Vec<Word>> {
        words.into_iter().map(|word| self.word(&word.value)).collect()
    }

    fn item(&mut self, item: &Item, stage: &mut Stage) -> Parsed<()> {
        let word = match item {
            Item::IoRedirect(redirection) => return self.redirection(redirection, stage),
            Item::ProcessSubstitution(_, subshell) => self.substitution(subshell)?,
            Item::AssignmentWord(ast::Assignment { value: ast::AssignmentValue::Array(items), name, .. }, _) => {
                for (key, value) in items {
                    stage.others.extend(key.as_ref().map(|key| self.arithmetic(&key.value)).transpose()?);
                    stage.others.push(self.word(&value.value)?);
                }
                Word::literal(&format!("{name}="))
            }
            Item::Word(word) | Item::AssignmentWord(_, word) => self.word(&word.value)?,
        };
        stage.words.push(word);
        Ok(())
    }

    fn substitution(&mut self, subshell: &ast::SubshellCommand) -> Parsed<Word> {
        Ok(Word { text: UNKNOWN.into(), substitutions: self.lists([&subshell.list])? })
    }

    /// The words that it expands, and what it runs.
    fn compound(&mut self, compound: &CompoundCommand) -> Parsed<(Vec<Word>, Script)> {
        use CompoundCommand as C;
        Ok(match compound {
            C::BraceGroup(ast::BraceGroupCommand { list, .. }) | C::Subshell(ast::SubshellCommand { list, .. }) => {
                (Vec::new(), self.lists([list])?)
            }
            C::WhileClause(it) | C::UntilClause(it) => (Vec::new(), self.lists([&it.0, &it.1.list])?),
            C::IfClause(it) => {
                let rest = it.elses.iter().flatten().flat_map(|it| it.condition.iter().chain([&it.body]));
                (Vec::new(), self.lists([&it.condition, &it.then].into_iter().chain(rest))?)
            }
            C::ForClause(it) => (self.words(it.values.iter().flatten())?, self.lists([&it.body.list])?),
            C::CaseClause(it) => {
                let words = self.words([&it.value].into_iter().chain(it.cases.iter().flat_map(|it| &it.patterns)))?;
                (words, self.lists(it.cases.iter().flat_map(|it| &it.cmd))?)
            }
            C::Arithmetic(it) => (vec![self.arithmetic(&it.expr.value)?], Vec::new()),
            C::ArithmeticForClause(it) => {
                let parts = [&it.initializer, &it.condition, &it.updater].into_iter().flatten();
                (parts.map(|it| self.arithmetic(&it.value)).collect::<Parsed<_>>()?, self.lists([&it.body.list])?)
            }
            C::Coprocess(it) => (self.words(&it.name)?, vec![vec![self.nested(|reader| reader.stage(&it.body))?]]),
        })
    }

    fn test(&mut self, test: &ExtendedTestExpr) -> Parsed<Vec<Word>> {
        use ExtendedTestExpr as T;
        let (mut words, mut pending) = (Vec::new(), vec![test]);
        while let Some(test) = pending.pop() {
            match test {
                T::And(left, right) | T::Or(left, right) => pending.extend([&**right, left]),
                T::Not(inner) | T::Parenthesized(inner) => pending.push(inner),
                T::UnaryTest(_, word) => words.push(self.word(&word.value)?),
                T::BinaryTest(_, left, right) => words.extend([self.word(&left.value)?, self.pattern(&right.value)?]),
            }
        }
        Ok(words)
    }

    fn redirection(&mut self, redirection: &IoRedirect, stage: &mut Stage) -> Parsed<()> {
        use {IoFileRedirectKind as Kind, IoFileRedirectTarget as Target};
        let input = match redirection {
            IoRedirect::HereDocument(_, it) if it.requires_expansion => self.document(&it.doc.value)?,
            IoRedirect::HereDocument(_, it) => Word::literal(&it.doc.value),
            IoRedirect::HereString(_, word) => self.word(&word.value)?,
            IoRedirect::OutputAndError(word, _) => return self.word(&word.value).map(|it| stage.writes.push(it)),
            IoRedirect::File(_, kind, target) => {
                let is_descriptor = |word: &ast::Word| word.value.chars().all(|c| c.is_ascii_digit() || c == '-');
                let target = match target {
                    Target::Fd(_) => return Ok(()),
                    Target::Duplicate(word) if is_descriptor(word) => return Ok(()),
                    Target::Filename(word) | Target::Duplicate(word) => self.word(&word.value)?,
                    Target::ProcessSubstitution(_, subshell) => self.substitution(subshell)?,
                };
                let reads = matches!(kind, Kind::Read | Kind::DuplicateInput);
                if reads { &mut stage.reads } else { &mut stage.writes }.push(target);
                return Ok(());
            }
        };
        stage.others.extend(stage.input.replace(input));
        Ok(())
    }
}
