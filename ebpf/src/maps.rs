//! Every map. The loader pins all but `WORKSPACES`, and sets the sizes that can be configured.

use aya_ebpf::bindings::BPF_F_NO_PREALLOC;
use aya_ebpf::bindings::bpf_map_type::BPF_MAP_TYPE_ARRAY;
use aya_ebpf::btf_maps::{Array, ArrayOfMaps, HashMap, LruHashMap, RingBuf, SkStorage};
use aya_ebpf::helpers::generated::bpf_map_lookup_elem;
use aya_ebpf::macros::btf_map;
use sinkwatch_common::announced::{Host, MAX_HOSTS};
use sinkwatch_common::dns::{HostKey, SearchDomains};
use sinkwatch_common::event::{Event, Fault, Repeats};
use sinkwatch_common::gateway::{Caller, MAX_REDIRECTS, MAX_TUNNELS, Redirect, RedirectKey, Tunnel};
use sinkwatch_common::grants::{GrantKey, MAX_GRANTS, Rights, Scope};
use sinkwatch_common::interrupted::Interruptions;
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::persist::{FileId, Identity, Marks, Writer, WriterKey};
use sinkwatch_common::state::{
    Agent, AgentId, Call, CallId, MAX_AGENTS, MAX_CALLS, MAX_OPEN_CALLS, MAX_ORIGINS, MAX_PROCESSES, MAX_VOLUMES,
    OpenCalls, Origin, Piece, Share, Task, Token, Volume, VolumeKey,
};
use sinkwatch_common::tables::Tables;

use crate::atomic;
use crate::judge::exec::ScriptSuspects;
use crate::judge::hosts::HostNames;
use crate::judge::network::{Connection, SocketMarks};
use crate::judge::persisting::CopyUp;
use crate::workspace::Workspace;

/// An array of one [`Tables`], declared by its sizes. The daemon makes such maps without BTF, and Linux 6.1 takes them
/// only if their template has none either.
#[repr(C)]
pub struct Generation {
    r#type: *const [i32; BPF_MAP_TYPE_ARRAY as usize],
    key_size: *const [i32; size_of::<u32>()],
    value_size: *const [i32; size_of::<Tables>()],
    max_entries: *const [i32; 1],
}

#[btf_map]
static TABLES: ArrayOfMaps<Generation, 1> = ArrayOfMaps::new();

#[inline(always)]
pub fn tables() -> Option<&'static Tables> {
    let (generation, key) = (core::ptr::from_ref(TABLES.get(0)?), 0_u32);
    // SAFETY: `generation` is a map, and its keys are of this type.
    let found = unsafe { bpf_map_lookup_elem(generation.cast_mut().cast(), (&raw const key).cast()) };
    entry((!found.is_null()).then_some(found.cast::<Tables>())).map(|tables| &*tables)
}

/// Entries take memory only while they are used.
const SPARSE: usize = BPF_F_NO_PREALLOC as usize;

#[btf_map]
pub static AGENTS: HashMap<AgentId, Agent, MAX_AGENTS, SPARSE> = HashMap::new();
/// The depths of the cgroup hierarchy at which there are agents, four bits each.
#[btf_map]
pub static AGENT_LEVELS: Array<u64, 1> = Array::new();
/// Agents that have had a process for which `TASKS` had no room.
#[btf_map]
pub static OVERFLOWED: HashMap<AgentId, u64, MAX_AGENTS> = HashMap::new();
#[btf_map]
pub static SHARES: HashMap<AgentId, Share, MAX_AGENTS, SPARSE> = HashMap::new();
#[btf_map]
pub static TASKS: HashMap<u32, Task, 32768> = HashMap::new();
#[btf_map]
pub static CALLS: HashMap<Token, Call, MAX_CALLS, SPARSE> = HashMap::new();
#[btf_map]
pub static OPEN_CALLS: HashMap<u32, OpenCalls, MAX_PROCESSES, SPARSE> = HashMap::new();
const _: () = assert!(MAX_OPEN_CALLS.is_power_of_two());
#[btf_map]
pub static HOOKED: HashMap<u32, Host, MAX_HOSTS, SPARSE> = HashMap::new();

/// Not sparse: an entry that could not be made would let a bind mount hide a file.
#[btf_map]
pub static ORIGINS: HashMap<u64, Origin, MAX_ORIGINS> = HashMap::new();
/// The mount and the dentry of the host's `/`.
#[btf_map]
pub static TOP: Array<[u64; 2], 1> = Array::new();
#[btf_map]
pub static VOLUMES: HashMap<VolumeKey, Volume, MAX_VOLUMES, SPARSE> = HashMap::new();
/// By thread, for the length of an exec.
#[btf_map]
pub static SCRIPTS: LruHashMap<u32, ScriptSuspects, 1024> = LruHashMap::new();
/// By thread.
#[btf_map]
pub static INTERRUPTED: LruHashMap<u32, Interruptions, 4096> = LruHashMap::new();
/// By process: what its program was started on, which for an interpreter is the script.
#[btf_map]
pub static FIRST_ARGUMENTS: HashMap<u32, Piece, 4096, SPARSE> = HashMap::new();

#[btf_map]
pub static FILE_MARKS: HashMap<FileId, Marks, 1, SPARSE> = HashMap::new();
#[btf_map]
pub static WRITERS: HashMap<WriterKey, Writer, 1, SPARSE> = HashMap::new();
/// The slots that no writer of any file has ever had, a bit each. A reader need not look in those.
#[btf_map]
pub static UNUSED_SLOTS: Array<u64, 1> = Array::new();
/// What each call has taken from labelled files.
#[btf_map]
pub static CARRIED: HashMap<CallId, LabelSet, MAX_CALLS> = HashMap::new();
/// By thread, for the length of an open.
#[btf_map]
pub static COPYING_UP: LruHashMap<u32, CopyUp, 1024> = LruHashMap::new();
/// How far before a btrfs inode the nanoseconds of its birth lie, or 0. The module may be loaded after the probes are.
#[btf_map]
pub static BTRFS_BIRTH: Array<u32, 1> = Array::new();
/// Where `identify_file` leaves its answer.
#[btf_map]
pub static IDENTITY: Array<Identity, 1> = Array::new();

#[btf_map]
pub static HOSTS: LruHashMap<HostKey, HostNames, 4096> = LruHashMap::new();
#[btf_map]
pub static SEARCH_DOMAINS: HashMap<AgentId, SearchDomains, MAX_AGENTS, SPARSE> = HashMap::new();
#[btf_map]
pub static GRANTS: HashMap<GrantKey, Rights, MAX_GRANTS, SPARSE> = HashMap::new();
/// The session of each call and coding agent that has grants.
#[btf_map]
pub static SCOPES: HashMap<Scope, Scope, { MAX_CALLS + MAX_HOSTS }, SPARSE> = HashMap::new();
/// By the address of the `sock`, since a tracepoint cannot reach socket storage.
#[btf_map]
pub static CONNECTIONS: LruHashMap<u64, Connection, 8192> = LruHashMap::new();
/// Connections on their way from a tracepoint to `SOCKET_MARKS`. The value is the port pair, in case the address of the
/// `sock` has been reused since.
#[btf_map]
pub static TO_SEVER: HashMap<u64, u32, 4096> = HashMap::new();
#[btf_map]
pub static SOCKET_MARKS: SkStorage<SocketMarks> = SkStorage::new();

#[btf_map]
pub static CALLERS: LruHashMap<u64, Caller, 2048> = LruHashMap::new();
#[btf_map]
pub static REDIRECTS: HashMap<RedirectKey, Redirect, MAX_REDIRECTS, SPARSE> = HashMap::new();
#[btf_map]
pub static TUNNELS: HashMap<u64, Tunnel, MAX_TUNNELS, SPARSE> = HashMap::new();

#[btf_map]
pub static EVENTS: RingBuf<Event, { 1 << 22 }> = RingBuf::new();
#[btf_map]
pub static REPEATS: HashMap<Repeats, u64, 4096> = HashMap::new();
#[btf_map]
pub static FAULTS: Array<u64, { Fault::COUNT }> = Array::new();

#[btf_map]
pub static WORKSPACES: Array<Workspace, 32> = Array::new();

/// Borrows what a lookup found.
#[inline(always)]
pub fn entry<T>(found: Option<*mut T>) -> Option<&'static mut T> {
    // SAFETY: map memory is not freed while a program runs, and every value is plain data. A workspace is claimed
    // before use; in the other maps, a field that two CPUs can change at once is changed through `atomic`.
    found.map(|value| unsafe { &mut *value })
}

#[inline(always)]
pub fn count(fault: Fault) {
    if let Some(counter) = entry(FAULTS.get_ptr_mut(fault as u32)) {
        atomic::add(counter, 1);
    }
}
