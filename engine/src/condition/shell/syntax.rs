//! Parses a POSIX or Bash command line into its commands and how they are connected. Nothing is expanded.

use super::words::Word;

const MAX_DEPTH: usize = 24;
/// What may follow `<<END` on its line, which is read once more for each here-document.
const MAX_TRAILING_BYTES: usize = 512;
/// Words that open a compound command, each with the one that closes it.
const BLOCKS: [(&str, &str); 6] =
    [("{", "}"), ("if", "fi"), ("while", "done"), ("until", "done"), ("for", "done"), ("select", "done")];
const FILLERS: [&str; 6] = ["then", "else", "elif", "do", "!", "coproc"];
/// Longer ones first.
const REDIRECTIONS: [&str; 12] = ["<<<", "<<-", "&>>", "<<", ">>", "<&", ">&", "&>", ">|", "<>", "<", ">"];

pub(super) type Parsed<T> = Result<T, &'static str>;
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

pub(super) fn parse(text: &str, depth: usize) -> Parsed<Script> {
    Parser { rest: text.to_owned(), at: 0, depth }.script(&[""]).map(|(script, _)| script)
}

pub(super) struct Parser {
    /// Here-documents are cut out of it as they are read.
    rest: String,
    pub at: usize,
    pub depth: usize,
}

pub(super) fn ends_word(c: char) -> bool {
    " \t\n;&|()<>".contains(c)
}

impl Parser {
    pub fn ahead(&self) -> &str {
        &self.rest[self.at..]
    }

    pub fn next(&mut self) -> Option<char> {
        self.ahead().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.ahead().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// Like `eat`, but a reserved word must stand alone, and the empty one is the end of the text.
    fn eat_token(&mut self, token: &str) -> bool {
        let after = self.ahead().strip_prefix(token);
        let is_whole = |after: &str| {
            after.is_empty() || token.starts_with(ends_word) || (!token.is_empty() && after.starts_with(ends_word))
        };
        after.is_some_and(is_whole) && self.eat(token)
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.ahead().starts_with('#') {
            self.at += self.ahead().find('\n').unwrap_or(self.ahead().len());
        }
    }

    fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.eat("\n") {
            self.skip_blanks();
        }
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let parsed = if self.depth > MAX_DEPTH { Err("it is nested too deeply") } else { read(self) };
        self.depth -= 1;
        parsed
    }

    /// Reads up to and including one of `ends`, and returns which.
    pub fn script<'e>(&mut self, ends: &[&'e str]) -> Parsed<(Script, &'e str)> {
        self.nested(|parser| {
            let mut script = Script::new();
            loop {
                parser.skip_lines();
                if let Some(end) = ends.iter().find(|end| parser.eat_token(end)) {
                    return Ok((script, *end));
                }
                if !FILLERS.iter().any(|word| parser.eat_token(word)) {
                    script.push(parser.pipeline()?);
                    if !parser.ahead().starts_with(";;") {
                        ["&&", "||", ";", "&"].iter().any(|separator| parser.eat(separator));
                    }
                }
            }
        })
    }

    fn pipeline(&mut self) -> Parsed<Vec<Stage>> {
        let mut stages = vec![self.stage()?];
        while !self.ahead().starts_with("||") && (self.eat("|&") || self.eat("|")) {
            self.skip_lines();
            stages.push(self.stage()?);
        }
        Ok(stages)
    }

    fn stage(&mut self) -> Parsed<Stage> {
        let start = self.at;
        let mut stage = Stage::default();
        let is_compound = self.compound(&mut stage)?;
        loop {
            self.skip_blanks();
            if self.redirection(&mut stage)? {
                continue;
            }
            let Some(word) = (if is_compound { None } else { self.word()? }) else { break };
            let name = word.text.split_once('=').map_or("", |(name, _)| name.trim_end_matches('+'));
            let assigns = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if word.text.ends_with('=') && self.eat("(") {
                self.words_until(")", &mut stage.others)?;
            }
            if assigns && stage.words.is_empty() { &mut stage.others } else { &mut stage.words }.push(word);
        }
        // The body of a function follows, and is read as if it ran.
        if !is_compound && stage.words.len() == 1 && self.eat("()") {
            stage.words.clear();
        } else if self.ahead().starts_with('(') || self.at == start {
            return Err("a command is missing, or a bracket or block is not closed");
        }
        Ok(stage)
    }

    fn compound(&mut self, stage: &mut Stage) -> Parsed<bool> {
        if self.eat("((") {
            stage.others.push(self.arithmetic()?);
        } else if self.eat("(") {
            stage.body = self.script(&[")"])?.0;
        } else if self.eat_token("[[") {
            self.words_until("]]", &mut stage.others)?;
        } else if self.eat_token("function") {
            self.skip_blanks();
            self.word()?;
            self.skip_blanks();
            self.eat("()");
        } else if self.eat_token("case") {
            self.case(stage)?;
        } else if let Some(&(open, close)) = BLOCKS.iter().find(|(open, _)| self.eat_token(open)) {
            if matches!(open, "for" | "select") {
                self.words_until("do", &mut stage.others)?;
            }
            stage.body = self.script(&[close])?.0;
        } else if ["}", "fi", "done", "esac"].iter().any(|close| self.eat_token(close)) {
            return Err("it closes a block that is not open");
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn case(&mut self, stage: &mut Stage) -> Parsed<()> {
        self.words_until("in", &mut stage.others)?;
        loop {
            self.skip_lines();
            if self.eat_token("esac") {
                return Ok(());
            }
            self.words_until(")", &mut stage.others)?;
            let (body, end) = self.script(&[";;", "esac"])?;
            stage.body.extend(body);
            if end == "esac" {
                return Ok(());
            }
        }
    }

    /// Reads words among which operators mean something else, as in a test or a pattern.
    fn words_until(&mut self, end: &str, words: &mut Vec<Word>) -> Parsed<()> {
        loop {
            self.skip_blanks();
            if self.eat_token(end) {
                return Ok(());
            }
            match self.word()? {
                Some(word) => words.push(word),
                None => drop(self.next().ok_or("a bracket or block is not closed")?),
            }
        }
    }

    fn redirection(&mut self, stage: &mut Stage) -> Parsed<bool> {
        let after_number = self.ahead().trim_start_matches(|c: char| c.is_ascii_digit());
        let operator = REDIRECTIONS.into_iter().find(|operator| after_number.starts_with(operator));
        let Some(operator) = operator.filter(|it| !after_number[it.len()..].starts_with('(')) else { return Ok(false) };
        self.at += self.ahead().len() - after_number.len() + operator.len();
        self.skip_blanks();
        let start = self.at;
        let target = self.word()?.ok_or("a redirection has no target")?;
        let is_descriptor = operator.ends_with('&') && target.text.chars().all(|c| c.is_ascii_digit() || c == '-');
        let input = match operator {
            "<<" | "<<-" => {
                let is_quoted = self.rest[start..self.at].contains(['\'', '"', '\\']);
                self.here_document(&target.text, operator == "<<-", is_quoted)?
            }
            "<<<" => target,
            _ => {
                if operator.contains('>') { &mut stage.writes } else { &mut stage.reads }
                    .extend((!is_descriptor).then_some(target));
                return Ok(true);
            }
        };
        stage.others.extend(stage.input.replace(input));
        Ok(true)
    }

    /// Cuts the document out from below the present line.
    fn here_document(&mut self, delimiter: &str, strips_tabs: bool, is_quoted: bool) -> Parsed<Word> {
        const UNENDED: &str = "a here-document does not end";
        let line = &self.ahead()[..self.ahead().find('\n').ok_or(UNENDED)?];
        // A word that runs on to the next line would be taken for the document, and hide what follows it.
        let mut probe = Self { rest: line.replace("<<", "  "), at: 0, depth: self.depth };
        if line.len() > MAX_TRAILING_BYTES || line.ends_with('\\') || probe.words_until("", &mut Vec::new()).is_err() {
            return Err("the line runs on after the start of a here-document");
        }
        let start = self.at + line.len() + 1;
        let mut end = start;
        let closing = self.rest[start..].split_inclusive('\n').find(|line| {
            let bare = line.trim_start_matches(|c| strips_tabs && c == '\t').trim_end_matches('\n');
            end += if bare == delimiter { 0 } else { line.len() };
            bare == delimiter
        });
        let closing = closing.ok_or(UNENDED)?.len();
        let text = self.rest[start..end].to_owned();
        self.rest.replace_range(start..end + closing, "");
        if is_quoted {
            return Ok(Word { text, ..Word::default() });
        }
        if text.contains("\\\n") && text.replace("\\\n", "").lines().any(|line| line.trim_start() == delimiter) {
            return Err("the end of a here-document is split over lines");
        }
        let mut word = Word::default();
        Self { rest: text, at: 0, depth: self.depth }.expanding(None, &mut word).map(|()| word)
    }
}
