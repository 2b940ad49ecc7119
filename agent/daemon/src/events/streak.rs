//! Finds where a process repeats one allowed operation, as a loop does, so that the log needs no line for each time.

use sinkwatch_common::Wire;
use sinkwatch_common::event::{Event, Op, Repeats, WAKE_INTERVAL};
use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::Sink;

/// The latest events, as far back as their lines would differ only in the time.
#[derive(Default)]
pub struct Streak {
    head: Event,
    /// Its texts, and any note on files.
    rest: Vec<u8>,
    lines: u64,
    /// Of the last line.
    time: u64,
}

/// The daemon follows each read and each program by what its file holds then, and the kernel counts violations itself.
fn can_be_counted(event: &Event) -> bool {
    let is_plain = [event.rule, event.monitored_rule] == [RuleId::NONE; 2];
    is_plain && Op::from_wire(event.op).is_some_and(|op| matches!(op.sink(), Sink::Write | Sink::Connect))
}

impl Streak {
    /// Whether the last line can count this event too. If not, it is taken to get the next line.
    pub fn absorbs(&mut self, event: &Event, rest: &[u8], is_line_open: bool) -> bool {
        if !can_be_counted(event) {
            self.end();
            return false;
        }
        let head = Event { time: 0, tid: 0, other: 0, local_port: 0, ..*event };
        if bytemuck::bytes_of(&head) != bytemuck::bytes_of(&self.head) || self.rest != rest {
            (self.head, self.lines) = (head, 0);
            rest.clone_into(&mut self.rest);
        }
        let is_recent = u128::from(event.time.abs_diff(self.time)) <= WAKE_INTERVAL.as_nanos();
        let absorbs = is_line_open && is_recent && self.lines > Repeats::REPORTED;
        if !absorbs {
            (self.lines, self.time) = (self.lines + 1, event.time);
        }
        absorbs
    }

    /// The last event has got no line.
    pub fn end(&mut self) {
        self.lines = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXTS: &[u8] = b"/tmp/log/bin/sh";

    fn open() -> Event {
        Event { op: Op::Open as u32, pid: 7, ..Event::default() }
    }

    /// Whether `next` needs no line after a long streak of `first`.
    fn absorbs(first: Event, next: Event, texts: &[u8]) -> bool {
        let mut streak = Streak::default();
        (0..100).for_each(|_| _ = streak.absorbs(&first, TEXTS, true));
        streak.absorbs(&next, texts, true)
    }

    #[test]
    fn nothing_that_a_line_would_show_is_lost_in_a_count() {
        assert!(absorbs(open(), Event { time: 1000, tid: 8, ..open() }, TEXTS));
        assert!(!absorbs(open(), open(), b"/tmp/loh/bin/sh"));
        let later = Event { time: 1_000_000_000, ..open() };
        for next in [later, Event { pid: 8, ..open() }, Event { flags: Event::INFERRED, ..open() }] {
            assert!(!absorbs(open(), next, TEXTS), "{next:?}");
        }
        let [read, exec] = [Op::Read, Op::Exec].map(|op| Event { op: op as u32, ..open() });
        for each in [read, exec, Event { monitored_rule: RuleId(9), ..open() }] {
            assert!(!absorbs(each, each, TEXTS), "{each:?}");
        }
    }
}
