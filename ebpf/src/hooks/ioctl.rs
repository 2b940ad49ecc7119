//! The `lsm` tier's hooks on `ioctl`.

use aya_ebpf::macros::lsm;
use aya_ebpf::programs::LsmContext;
use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::event::Op;
use sinkwatch_common::ioctl::{Ioctl, SUBVOLUME_FLAGS, name_at, removes_by_number};

use super::{answer, argument, if_enrolled};
use crate::judge::files::{judge_guard, judge_move, judge_path};
use crate::judge::naming::Place;
use crate::kernel::{File, Path, Thread, copy_user_string, read_user};

const UNKNOWN: [u64; 2] = [0, 0];

/// Makes `place`, a folder, the entry in it whose name is at `address`.
#[inline(always)]
fn descend(place: &mut Place, address: u64) {
    match copy_user_string(address, &mut place.leaf.bytes) {
        Some(len) => place.leaf.len = u64::from(len - 1),
        None => place.set(UNKNOWN.into()),
    }
}

#[inline(always)]
fn ioctl(context: &LsmContext) -> i32 {
    let command = context.arg(1);
    let Some(meaning) = Ioctl::of(command) else { return 0 };
    answer(if_enrolled(
        #[inline(always)]
        |tables, work| {
            let data = argument(context, 2);
            let name = data.wrapping_add(name_at(command));
            work.target.set(File(argument(context, 0)).path());
            let op = match meaning {
                Ioctl::Inject => return judge_guard(tables, work, Op::Inject, Stage::Only, 0),
                Ioctl::SetGeneration if tables.persistence.is_on() && tables.persistence.monitored == 0 => {
                    return Outcome::Refuse;
                }
                Ioctl::SetGeneration | Ioctl::Chattr => Op::Chattr,
                Ioctl::MakeSubvolume => {
                    descend(&mut work.target, name);
                    Op::Mkdir
                }
                Ioctl::RemoveSubvolume => {
                    let flags = read_user(data.wrapping_add(SUBVOLUME_FLAGS));
                    let is_named = flags.is_some_and(|flags| !removes_by_number(command, flags));
                    descend(&mut work.target, if is_named { name } else { 0 });
                    Op::Delete
                }
                Ioctl::Snapshot => {
                    let source = read_user(data).and_then(|fd| Thread::current().file(fd));
                    work.source.set(source.map_or(Path::from(UNKNOWN), |file| file.path()));
                    descend(&mut work.target, name);
                    return judge_move(tables, work, Op::Link);
                }
            };
            judge_path(tables, work, op, Stage::Only)
        },
    ))
}

#[lsm(hook = "file_ioctl")]
pub fn file_ioctl(context: LsmContext) -> i32 {
    ioctl(&context)
}

#[lsm(hook = "file_ioctl_compat")]
pub fn file_ioctl_compat(context: LsmContext) -> i32 {
    ioctl(&context)
}
