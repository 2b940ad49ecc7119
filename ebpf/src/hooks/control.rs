//! Programs that are attached to nothing. Userspace runs them, with a pointer to a request as their argument.
//!
//! They are declared without aya's `raw_tracepoint` attribute, which discards the result.

use core::ffi::c_void;

use aya_ebpf::programs::RawTracePointContext;
use sinkwatch_common::Wire;
use sinkwatch_common::control::{Amendment, OriginNote, Outcome, Question, Stage, Whereabouts};
use sinkwatch_common::event::Op;
use sinkwatch_common::state::Task;
use sinkwatch_common::tables::Tables;
use sinkwatch_common::text::Slot;

use crate::judge::exec::judge_exec;
use crate::judge::files::{judge_abstract, judge_guard, judge_move, judge_path, name_target};
use crate::judge::inheriting::{find_reach, identify};
use crate::judge::naming::{Place, name};
use crate::judge::network::judge_flow;
use crate::kernel::{Dentry, Mount, Path, Sock, Space, Thread, copy, read_user};
use crate::maps::{AGENTS, CALLERS, CALLS, IDENTITY, ORIGINS, TASKS, TOP, VOLUMES, entry};
use crate::workspace::{Workspace, borrow, with_tables};
use crate::{atomic, tasks};

#[inline(always)]
fn receive<T: bytemuck::Pod>(from: u64, request: &mut T) -> bool {
    copy(Space::User, from, size_of::<T>() as u64, bytemuck::bytes_of_mut(request))
}

#[inline(always)]
fn locate(place: &mut Place, whereabouts: &Whereabouts) {
    let file = if whereabouts.fd < 0 { None } else { Thread::current().file(whereabouts.fd as u32) };
    place.path = file.map_or(Path { mount: Mount(0), dentry: Dentry(0) }, |file| file.path());
    place.leaf = whereabouts.leaf;
}

#[inline(always)]
fn judge(tables: &Tables, work: &mut Workspace, op: Op, stage: Stage) -> Outcome {
    let question = &work.question;
    match op {
        Op::Exec => {
            work.arguments.set_strings((question.arguments_start, question.arguments_end));
            judge_exec(tables, work, stage, question.interpreter != 0)
        }
        Op::Rename | Op::Link | Op::Symlink => judge_move(tables, work, op),
        Op::Trace | Op::Mount | Op::Inject | Op::Migrate => judge_guard(tables, work, op, stage, question.other),
        _ if question.target.fd == Question::ABSTRACT => judge_abstract(tables, work, op, stage),
        _ if work.target.path.mount.is_internal() => Outcome::Proceed,
        _ => match work.target.path.dentry.memory_of() {
            Some(other) => judge_guard(tables, work, Op::Trace, stage, other),
            None => judge_path(tables, work, op, stage),
        },
    }
}

/// Answers the `compat` supervisor. Asking the kernel means one judge, one path walker and one ordered log for both tiers.
#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn answer(context: *mut c_void) -> i32 {
    let context = RawTracePointContext::new(context);
    with_tables(|tables, work| {
        if !receive(context.arg(0), &mut work.question) {
            return Outcome::Refuse;
        }
        let Workspace { question, actor, target, source, .. } = &mut *work;
        let (Some(op), Some(stage)) = (Op::from_wire(question.op), Stage::from_wire(question.stage)) else {
            return Outcome::Refuse;
        };
        // After `detach` the filter stays, and the supervisor keeps asking.
        if AGENTS.get_ptr(question.agent).is_none() {
            return Outcome::Proceed;
        }
        actor.tid = question.tid;
        actor.task = match entry(TASKS.get_ptr_mut(question.tid)) {
            Some(task) => *task,
            None => tasks::stranger(question.agent, question.tid),
        };
        // The runtime's own process has the filter too, and never enters the container.
        if actor.task.flags & Task::STARTING != 0 && actor.task.address == 0 {
            return Outcome::Proceed;
        }
        locate(target, &question.target);
        locate(source, &question.source);
        judge(tables, work, op, stage)
    }) as i32
}

/// Judges a connection whose entry in `TUNNELS` has just been made, as its caller's. The request is its socket's cookie.
#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn judge_tunnel(context: *mut c_void) -> i32 {
    let context = RawTracePointContext::new(context);
    with_tables(|tables, work| {
        let Some(cookie) = read_user::<u64>(context.arg(0)) else { return Outcome::Refuse };
        let Some(caller) = entry(CALLERS.get_ptr_mut(cookie)) else { return Outcome::Refuse };
        let Workspace { actor, flow, .. } = &mut *work;
        (actor.task, actor.tid) = (caller.task, caller.task.pid);
        (flow.sock, flow.fd, flow.flags) = (Sock(caller.sock), 0, 0);
        flow.sock.read_peer(&mut flow.peer);
        if flow.sock.cookie() != cookie {
            return Outcome::Refuse;
        }
        flow.tunnel = 0;
        let outcome = judge_flow(tables, work, Op::Connect);
        // If the socket was closed meanwhile, something else may have been judged.
        if work.flow.tunnel == cookie { outcome } else { Outcome::Refuse }
    }) as i32
}

/// Gives the id of an enrolled thread's process if it has the asker's root folder, and otherwise 0. The request is its id.
#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn shares_root(context: *mut c_void) -> i32 {
    let Some(tid) = read_user::<u32>(RawTracePointContext::new(context).arg(0)) else { return 0 };
    let Some(thread) = entry(TASKS.get_ptr_mut(tid)).map(|task| Thread(task.address)) else { return 0 };
    let (own, other) = (Thread::current().root(), thread.root());
    if thread.tid() == tid && own[0] != 0 && own[0] == other[0] && own[1] == other[1] { thread.pid() as i32 } else { 0 }
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn amend(context: *mut c_void) -> i32 {
    let context = RawTracePointContext::new(context);
    let mut amendment = Amendment::default();
    if !receive(context.arg(0), &mut amendment) {
        return 0;
    }
    let Some(call) = entry(CALLS.get_ptr_mut(amendment.token)) else { return 0 };
    atomic::or(&mut call.provenance.labels.0, amendment.gain.labels.0);
    atomic::or(&mut call.provenance.after.0, amendment.gain.after.0);
    atomic::or(&mut call.flags, amendment.set_flags);
    atomic::and(&mut call.flags, !amendment.clear_flags);
    1
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn note_origin(context: *mut c_void) -> i32 {
    let context = RawTracePointContext::new(context);
    let noted = borrow(|work| {
        let note: &mut OriginNote = bytemuck::must_cast_mut(&mut work.origin);
        if !receive(context.arg(0), note) {
            return false;
        }
        let Some(path) = Thread::current().file(note.fd as u32).map(|file| file.path()) else { return false };
        if path.mount.root() != path.dentry {
            return false;
        }
        if let Some(top) = entry(TOP.get_ptr_mut(0)).filter(|_| work.origin.path.len == 0) {
            // It has a name after all if the daemon is in a chroot.
            *top = [0; 2];
            work.walk.place.set(path);
            if name(work, Slot::Target) && work.walk.last_len == 0 {
                *top = path.addresses();
            }
        }
        work.origin.mount = path.mount.0;
        ORIGINS.insert(path.dentry.0, &work.origin, 0).is_ok()
    });
    i32::from(noted == Some(true))
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn note_volume(context: *mut c_void) -> i32 {
    let context = RawTracePointContext::new(context);
    let noted = borrow(|work| {
        let note = &mut work.volume;
        if !receive(context.arg(0), note) {
            return false;
        }
        let Some(path) = Thread::current().file(note.fd as u32).map(|file| file.path()) else { return false };
        VOLUMES.insert([note.agent.0, path.dentry.0], &note.volume, 0).is_ok()
    });
    i32::from(noted == Some(true))
}

/// Says which file the daemon has open, and which labels persist there. The request is the descriptor. Of a folder it
/// gives the first layer only.
#[unsafe(no_mangle)]
#[unsafe(link_section = "raw_tp")]
extern "C" fn identify_file(context: *mut c_void) -> i32 {
    let context = RawTracePointContext::new(context);
    with_tables(|tables, work| {
        let file = read_user(context.arg(0)).and_then(|fd| Thread::current().file(fd));
        let (Some(file), Some(identity)) = (file, entry(IDENTITY.get_ptr_mut(0))) else { return Outcome::Refuse };
        work.actor.task.flags = 0;
        work.target.set(file.path());
        work.labelling.inode = work.target.path.dentry.inode();
        if identify(work) {
            identity.layers = work.labelling.note.source;
        } else {
            work.labelling.inode.identify(&mut identity.layers[0]);
        }
        name_target(work);
        find_reach(tables, work);
        identity.reach = work.case.reach;
        Outcome::Proceed
    }) as i32
}
