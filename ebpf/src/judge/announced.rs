//! Works out which calls a program serves that a coding agent has started: see `sinkwatch_common::announced`.

use sinkwatch_common::announced::MAX_ANNOUNCED;
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::MAX_OPEN_CALLS;
use sinkwatch_common::text::{Slot, TEXT_MAX};

use super::actor::add_up;
use crate::kernel::{Space, Thread, copy};
use crate::maps::{HOOKED, entry};
use crate::workspace::{Workspace, routine};

/// It bounds the time spent with preemption off. Longer arguments are taken to hold every command.
const MAX_BYTES: u64 = 1 << 16;

routine! {
    /// Feeds the search one byte of the current process's arguments. False if they cannot be read.
    fn feed / announced_feed (mut work, index: u32) -> bool, else false; {
        let (text, at) = (work.case.text(Slot::Spare), within::<TEXT_MAX>(index));
        if at == 0 {
            let (start, end) = Thread::current().arguments();
            let from = start.wrapping_add(index.into());
            if !copy(Space::User, from, end.wrapping_sub(from), &mut text.bytes[..TEXT_MAX]) {
                return false;
            }
        }
        work.search.feed(text.bytes[at]);
        true
    }
}

routine! {
    /// Adds one of the host's calls to the actor's. That with the longest mark, or the later one, stays last.
    fn include / announced_include (mut work, index: u32) -> bool, else false; {
        let (call, longest) = (&work.search.host.calls[within::<MAX_ANNOUNCED>(index)], &mut work.search.longest);
        let calls = &mut work.actor.calls;
        let (last, next) = (within::<MAX_OPEN_CALLS>(calls.count.wrapping_sub(1)), within::<MAX_OPEN_CALLS>(calls.count));
        calls.count += 1;
        calls.tokens[next] = call.token;
        if u64::from(call.letters) >= *longest {
            *longest = call.letters.into();
        } else {
            calls.tokens[next] = calls.tokens[last];
            calls.tokens[last] = call.token;
        }
        true
    }
}

routine! {
    /// Lists the calls that the current process's new program serves, as `survey` does for a thread. False if its parent
    /// has no hooks, or it is one of them. `target` is the program.
    pub fn survey_child / announced_survey (mut work) -> bool, else false; {
        let Some(host) = entry(HOOKED.get_ptr_mut(Thread::current().parent().pid())) else { return false };
        let own = &mut work.search.host;
        copy(Space::Kernel, &raw const *host as u64, size_of_val(own) as u64, bytemuck::bytes_of_mut(own));
        work.search.begin();

        let (start, end) = Thread::current().arguments();
        let len = end.wrapping_sub(start);
        if len > MAX_BYTES {
            work.search.found = u64::MAX;
        } else {
            repeat(len as u32, |index| {
                if feed(work, index) {
                    return Flow::Continue;
                }
                work.search.found = u64::MAX;
                Flow::Break
            });
        }
        let search = &mut work.search;
        // Hooks announce every command. A gateway cannot know which of an agent's tools start a program that the model chose.
        let is_hosts_choice = search.found == 0 && (search.host.hook_line_len != 0 || search.host.count == 0);
        if search.is_hook() || (is_hosts_choice && search.host.own_program == work.target.path.dentry.0) {
            return false;
        }

        let actor = &mut work.actor;
        (actor.extra, actor.inferred, actor.calls.count, search.longest) = (actor.task.extra, 0, 0, 0);
        if search.found == 0 || search.found == u64::MAX {
            (actor.extra, actor.inferred, search.found) = (actor.extra | search.host.lapsed, 1, u64::MAX);
        }
        repeat(work.search.host.count, |index| {
            if work.search.found >> within::<MAX_ANNOUNCED>(index) & 1 != 0 {
                include(work, index);
            }
            Flow::Continue
        });
        let (actor, standing) = (&mut work.actor, work.search.host.standing);
        match actor.calls.count {
            0 => (actor.calls.count, actor.calls.tokens[0]) = (1, standing),
            1 => {}
            _ => actor.inferred = 1,
        }
        add_up(actor);
        true
    }
}
