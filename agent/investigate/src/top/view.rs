//! What `top` shows and what its keys do. It does no I/O.

use sinkwatch_api::latch::{Action, Order, Scope, Selector};
use sinkwatch_api::protocol::Request;
use sinkwatch_api::terminal::wrap;

use super::feed::Snapshot;
use super::keys::Key;
use super::lists::{List, Subject};
use super::screen::{Line, Size, Style};

/// In less, a question could not be read whole.
const SMALLEST: Size = Size { columns: 32, rows: 5 };
const KEYS: &str = "↑↓ select  enter details  a approve  d deny  f freeze  k kill  r resume  q quit";

/// One row's details as they were when it was opened, so that nothing changes under the reader.
struct Sheet {
    text: Vec<String>,
    /// The question, and the request that a yes sends.
    order: Option<(String, Request)>,
    top: usize,
    /// How many lines from the start have been on the screen, at this width.
    read: (usize, usize),
    may_confirm: bool,
}

#[derive(Default)]
pub struct View {
    pub snapshot: Snapshot,
    pub message: Option<String>,
    selected: Option<Subject>,
    sheet: Option<Sheet>,
    page: usize,
}

pub enum UiCommand {
    Quit,
    Send(Box<Request>),
}

fn order(subject: &Subject, letter: u8) -> Option<(String, Request)> {
    let switch = |action: Action, scope, target: &str| {
        let selector = Selector { scope, target: Some(target.to_owned()), within_agent: None };
        let question = format!("{} {selector}", action.as_str());
        Some((question, Request::Switch(Order { action, selector, reason: None, dry_run: false })))
    };
    let action = if letter == b'k' { Action::Kill } else { Action::Freeze };
    match (letter, subject) {
        (b'a', Subject::Held(call)) => {
            Some((format!("approve {call}"), Request::Approve { call: call.clone(), remember: None }))
        }
        (b'd', Subject::Held(call)) => {
            Some((format!("deny {call}"), Request::Deny { call: call.clone(), reason: None }))
        }
        (b'f' | b'k', Subject::Held(call) | Subject::Call(call) | Subject::Denial { call: Some(call), .. }) => {
            switch(action, Scope::Call, call)
        }
        (b'f' | b'k', Subject::Agent(name, _)) => switch(action, Scope::Agent, name),
        (b'r', Subject::Latch(id)) => switch(Action::Resume, Scope::Latch, &id.to_string()),
        _ => None,
    }
}

/// Rows for each list. One that needs less than its share leaves the rest to the others.
fn share(lists: &[List], mut rows: usize) -> Vec<usize> {
    let mut shares = vec![0; lists.len()];
    for round in 0..lists.iter().map(|list| list.rows.len()).max().unwrap_or(0).min(rows) {
        for (share, _) in shares.iter_mut().zip(lists).filter(|(_, list)| list.rows.len() > round).take(rows) {
            (*share, rows) = (*share + 1, rows - 1);
        }
    }
    shares
}

impl Sheet {
    fn lines(&mut self, Size { columns, rows }: Size) -> Vec<Line> {
        let (text, room): (Vec<_>, _) = (self.text.iter().flat_map(|line| wrap(line, columns)).collect(), rows - 2);
        if self.read.1 != columns {
            (self.top, self.read) = (0, (0, columns));
        }
        self.top = self.top.min(text.len().saturating_sub(room)).min(self.read.0);
        let end = text.len().min(self.top + room);
        self.read.0 = self.read.0.max(end);
        let is_approval = matches!(self.order, Some((_, Request::Approve { .. })));
        self.may_confirm = !is_approval || self.read.0 == text.len();
        let mut lines: Vec<_> = text[self.top..end].iter().map(|line| Line::new(Style::Plain, line)).collect();
        lines.resize(room, Line::default());
        let place = format!("lines {}-{end} of {}", self.top + 1, text.len());
        let (question, keys) = match &self.order {
            None => (String::new(), format!("esc back  space more  {place}")),
            Some((question, _)) if self.may_confirm => (format!("{question}?"), format!("y yes  n no  {place}")),
            Some((question, _)) => (format!("{question}?"), format!("space: read to the end first  {place}")),
        };
        lines.extend([Line::new(Style::Warning, question), Line::new(Style::Selected, keys)]);
        lines
    }
}

impl View {
    fn select(&mut self, step: isize) {
        let subjects: Vec<_> = self.snapshot.lists().into_iter().flat_map(|it| it.rows).map(|it| it.subject).collect();
        let place = subjects.iter().position(|it| Some(it) == self.selected.as_ref());
        let place = place.map_or(0, |place| place.saturating_add_signed(step).min(subjects.len() - 1));
        self.selected = subjects.get(place).cloned();
    }

    /// If the selected row has gone, no other takes its place.
    fn open(&mut self, letter: Option<u8>) -> Result<(), &'static str> {
        let subject = self.selected.as_ref().ok_or("select a row with the arrow keys first")?;
        let text = self.snapshot.details(subject).ok_or("the row that you selected is gone")?;
        let order = letter.map(|letter| order(subject, letter).ok_or("that key is not for this row")).transpose()?;
        self.sheet = Some(Sheet { text, order, top: 0, read: (0, 0), may_confirm: false });
        Ok(())
    }

    pub fn press(&mut self, key: Key) -> Option<UiCommand> {
        let page = self.page.cast_signed();
        let step = [(Key::Up, -1), (Key::Down, 1), (Key::PageUp, -page), (Key::PageDown, page)];
        let step = step.into_iter().find(|&(it, _)| it == key).map(|(_, step)| step);
        self.message = None;
        match (&mut self.sheet, key, step) {
            (_, Key::Interrupt, _) | (None, Key::Letter(b'q'), _) => return Some(UiCommand::Quit),
            (Some(sheet), _, Some(step)) => sheet.top = sheet.top.saturating_add_signed(step),
            (Some(Sheet { may_confirm: false, .. }), Key::Letter(b'y'), _) => {}
            (Some(_), Key::Letter(b'y'), _) => return Some(UiCommand::Send(self.sheet.take()?.order?.1.into())),
            (Some(Sheet { order: None, .. }) | None, Key::Letter(letter), _) if b"adfkr".contains(&letter) => {
                self.sheet = None;
                self.message = self.open(Some(letter)).err().map(str::to_owned);
            }
            (Some(_), ..) => self.sheet = None,
            (None, _, Some(step)) => self.select(step),
            (None, Key::Enter, _) => self.message = self.open(None).err().map(str::to_owned),
            (None, ..) => {}
        }
        None
    }

    fn list_lines(&self, room: usize) -> Vec<Line> {
        let mut lists = self.snapshot.lists();
        let place = |list: &List| list.rows.iter().position(|row| Some(&row.subject) == self.selected.as_ref());
        if room < 2 * lists.len() {
            // There is room for one list only: the one that is in use.
            let first = lists.iter().position(|list| !list.rows.is_empty());
            lists = vec![lists.swap_remove(lists.iter().position(|list| place(list).is_some()).or(first).unwrap_or(0))];
        }
        let gap = usize::from(room >= 4 * lists.len());
        let mut lines = Vec::new();
        for (list, share) in lists.iter().zip(share(&lists, room - lists.len() * (1 + gap))) {
            let line = |style, cells: Vec<String>| {
                let starts =
                    list.columns.iter().scan(0, |next, (_, width)| Some(std::mem::replace(next, *next + width)));
                Line { style, cells: starts.zip(cells).collect() }
            };
            let mut headings: Vec<_> = list.columns.iter().map(|&(heading, _)| heading.to_owned()).collect();
            headings[0] = format!("{} ({})", list.title, list.rows.len());
            lines.extend(std::iter::repeat_n(Line::default(), gap).chain([line(Style::Heading, headings)]));
            let selected = place(list);
            let first = selected.map_or(0, |place| (place + 1).saturating_sub(share));
            for (index, row) in list.rows.iter().enumerate().skip(first).take(share) {
                lines.push(line(
                    if selected == Some(index) { Style::Selected } else { Style::Plain },
                    row.cells.clone(),
                ));
            }
        }
        lines
    }

    /// One for each row of the terminal.
    pub fn lines(&mut self, size: Size) -> Vec<Line> {
        self.page = size.rows.saturating_sub(2);
        if size.columns < SMALLEST.columns || size.rows < SMALLEST.rows {
            self.sheet = None;
            let mut lines = vec![Line::new(Style::Warning, "too small; q quits")];
            lines.resize(size.rows, Line::default());
            return lines;
        }
        if let Some(sheet) = &mut self.sheet {
            return sheet.lines(size);
        }
        let Snapshot { status, trouble, hosts, .. } = &self.snapshot;
        let title = status.as_ref().map_or(trouble.clone().unwrap_or_default(), |status| {
            if !hosts.is_empty() {
                return format!("a fleet of {} hosts", hosts.len());
            }
            let (tier, policy) = (status.tier, &status.policy);
            format!("{tier} tier, {} rules in {} mode, sha256 {:.12}", policy.rules, policy.mode, policy.digest)
        });
        let mut lines = vec![Line::new(Style::Heading, format!("sinkwatch  {title}"))];
        lines.extend(self.list_lines(size.rows - 3));
        lines.resize(size.rows - 2, Line::default());
        let news = self.message.clone().or(trouble.clone().filter(|_| status.is_some())).unwrap_or_default();
        lines.extend([Line::new(Style::Warning, news), Line::new(Style::Selected, KEYS)]);
        lines
    }
}
