//! The memory that one decision works in.
//!
//! A per-CPU map would not do: cgroup and LSM programs can be preempted, or interrupted by a packet, and the next program
//! on that CPU would overwrite a decision in progress. So workspaces are claimed from a pool.

use aya_ebpf::Global;
use aya_ebpf::helpers::generated::bpf_get_smp_processor_id;
use sinkwatch_common::announced::Search;
use sinkwatch_common::control::{Outcome, Question, VolumeNote};
use sinkwatch_common::dns::Message;
use sinkwatch_common::event::Fault;
use sinkwatch_common::matcher::Case;
use sinkwatch_common::state::Origin;
use sinkwatch_common::tables::Tables;

use crate::atomic;
use crate::judge::actor::Actor;
use crate::judge::exec::{Arguments, ScriptSuspects};
use crate::judge::folders::Folders;
use crate::judge::granted::Granted;
use crate::judge::hosts::Stems;
use crate::judge::inheriting::Labelling;
use crate::judge::naming::{Place, Walk};
use crate::judge::network::Flow;
use crate::judge::report::Record;

use crate::judge::startup::Startup;
use crate::kernel::{Opened, placeholder};
use crate::maps::{WORKSPACES, count, entry, tables};

/// The size of `WORKSPACES`.
#[unsafe(no_mangle)]
static WORKSPACE_COUNT: Global<u32> = Global::new(placeholder(1));

const TRIES: u32 = 16;

#[repr(C)]
pub struct Workspace {
    busy: u64,
    index: u64,
    /// A [`Stage`](sinkwatch_common::control::Stage).
    pub stage: u32,
    /// Nonzero if the operation is too common to log unless a rule has something to say.
    pub quiet: u32,
    pub actor: Actor,
    pub target: Place,
    pub source: Place,
    pub opened: Opened,

    pub walk: Walk,
    pub arguments: Arguments,
    pub script: ScriptSuspects,
    pub flow: Flow,
    pub granted: Granted,
    pub stems: Stems,
    pub startup: Startup,
    pub question: Question,
    pub origin: Origin,
    pub volume: VolumeNote,
    pub message: Message,
    pub labelling: Labelling,
    pub case: Case,
    pub record: Record,
    pub search: Search,
    pub folders: Folders,
}

impl Workspace {
    /// Itself, looked up again. A routine's argument is plain memory to the verifier, and Linux 6.1 takes a map's keys
    /// and values only from the stack or from a map.
    #[inline(always)]
    pub fn in_map(&self) -> Option<&Self> {
        WORKSPACES.get(self.index as u32)
    }
}

/// Returns the index of the workspace that it claimed, or one that is out of range.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn workspace_claim() -> u32 {
    // SAFETY: the helper takes nothing and returns a number.
    let first = unsafe { bpf_get_smp_processor_id() } * 2;
    for attempt in 0..TRIES {
        let index = (first + attempt) % WORKSPACE_COUNT.load().max(1);
        if entry(WORKSPACES.get_ptr_mut(index)).is_some_and(|workspace| atomic::swap(&mut workspace.busy, 1) == 0) {
            return index;
        }
    }
    count(Fault::WorkspacesBusy);
    u32::MAX
}

#[inline(always)]
pub fn borrow<T>(work: impl FnOnce(&mut Workspace) -> T) -> Option<T> {
    let index = workspace_claim();
    let workspace = entry(WORKSPACES.get_ptr_mut(index))?;
    workspace.index = index.into();
    workspace.labelling.forget();
    let result = work(workspace);
    atomic::swap(&mut workspace.busy, 0);
    Some(result)
}

/// Runs `judge` on the current generation of the tables.
#[inline(always)]
pub fn with_tables(judge: impl FnOnce(&Tables, &mut Workspace) -> Outcome) -> Outcome {
    // The daemon installs tables before it enrolls anything.
    let Some(tables) = tables() else { return Outcome::Refuse };
    // A closure that two hooks share would otherwise take one of the eight frames.
    borrow(
        #[inline(always)]
        |workspace| judge(tables, workspace),
    )
    .unwrap_or(Outcome::Refuse)
}

/// Declares a BPF global function over the tables and a workspace, which the verifier then checks only once. Its further
/// arguments and its result cross as numbers.
macro_rules! routine {
    ($(#[$meta:meta])* $vis:vis fn $name:ident / $global:ident
        ($(&$tables:ident,)? mut $work:ident $(, $arg:ident: $ty:ty)*)
        -> $result:ty, else $fallback:expr; $body:block) => {
        $(#[$meta])*
        #[inline(always)]
        $vis fn $name($($tables: &sinkwatch_common::tables::Tables,)? $work: &mut Workspace $(, $arg: $ty)*) -> $result {
            #[inline(always)]
            fn body($($tables: &sinkwatch_common::tables::Tables,)? $work: &mut Workspace $(, $arg: $ty)*) -> $result $body

            #[unsafe(no_mangle)]
            #[inline(never)]
            extern "C" fn $global($($tables: *const sinkwatch_common::tables::Tables,)? $work: *mut Workspace $(, $arg: u32)*) -> u32 {
                // SAFETY: the only caller, below, makes this from a reference that outlives the call.
                $(let Some($tables) = (unsafe { $tables.as_ref() }) else { return $fallback as u32 };)?
                // SAFETY: likewise, and that reference is exclusive.
                let Some($work) = (unsafe { $work.as_mut() }) else { return $fallback as u32 };
                $(let Some($arg) = <$ty as sinkwatch_common::Wire>::from_wire($arg) else { return $fallback as u32 };)*
                sinkwatch_common::repeat::opaque(body($($tables,)? $work $(, $arg)*) as u64) as u32
            }
            sinkwatch_common::Wire::from_wire($global($($tables,)? $work $(, $arg as u32)*)).unwrap_or($fallback)
        }
    };
}
pub(crate) use routine;
