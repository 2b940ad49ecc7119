//! Socket operations in an agent's cgroup: making one, connecting it, and binding a thread to a call through it.

use aya_ebpf::bindings::{BPF_SK_STORAGE_GET_F_CREATE, bpf_sock};
use aya_ebpf::helpers::generated::{bpf_get_socket_cookie, bpf_set_retval, bpf_sk_storage_get};
use aya_ebpf::macros::{cgroup_sock, cgroup_sock_addr, cgroup_sockopt};
use aya_ebpf::programs::{SockAddrContext, SockContext, SockoptContext};
use sinkwatch_common::control::Outcome;
use sinkwatch_common::event::{Event, Op};
use sinkwatch_common::state::{Call, Token};

use super::if_enrolled;
use crate::judge::gateway::{note_caller, redirect};
use crate::judge::granted::is_loopback;
use crate::judge::hosts::is_resolver;
use crate::judge::network::{SocketMarks, judge_flow};
use crate::kernel::{IPPROTO_TCP, IPPROTO_UDP, SOCK_STREAM, Sock, address_of, current_ids};
use crate::maps::{CALLS, CONNECTIONS, SOCKET_MARKS, TASKS, entry};
use crate::tasks;

pub const REFUSE: i32 = 0;
pub const PROCEED: i32 = 1;

/// Reads a field of a program's context. The verifier rewrites each such load, and takes it only at its own width.
macro_rules! field {
    ($context:expr, $($field:tt)+) => {{
        let context = $context;
        // SAFETY: the kernel passes a valid context, and the verifier checks every access to it.
        let place = unsafe { &raw const (*context).$($field)+ };
        // SAFETY: as above.
        unsafe { place.read_volatile() }
    }};
}
pub(super) use field;

/// Likewise writes one.
macro_rules! set_field {
    ($context:expr, $value:expr, $($field:tt)+) => {{
        let (context, value) = ($context, $value);
        // SAFETY: the kernel passes a valid context, and the verifier checks that this program may write the field.
        let place = unsafe { &raw mut (*context).$($field)+ };
        // SAFETY: as above.
        unsafe { place.write_volatile(value) }
    }};
}

#[inline(always)]
pub fn marks(sock: *mut bpf_sock, create: bool) -> Option<&'static mut SocketMarks> {
    let map = (&raw const SOCKET_MARKS).cast_mut().cast();
    let flags = if create { BPF_SK_STORAGE_GET_F_CREATE.into() } else { 0 };
    // SAFETY: the map is socket storage, and the verifier checks that `sock` is a full socket or null.
    let marks = unsafe { bpf_sk_storage_get(map, sock.cast(), core::ptr::null_mut(), flags) };
    entry((!marks.is_null()).then_some(marks.cast()))
}

/// Refuses protocols that neither pass `connect` hooks nor send in their caller's context, such as SCTP and MPTCP.
/// Programs take the error to mean that the kernel lacks them, and use TCP.
#[cgroup_sock(sock_create)]
pub fn sock_create(context: SockContext) -> i32 {
    const SOCK_RAW: u32 = 3;
    const ICMP: u16 = 1;
    const ICMPV6: u16 = 58;
    const EPROTONOSUPPORT: i32 = 93;
    // The address may be that of an earlier socket.
    let _ = CONNECTIONS.remove(address_of(context.sock));
    let protocol = field!(context.sock, protocol) as u16;
    if matches!(protocol, IPPROTO_TCP | IPPROTO_UDP | ICMP | ICMPV6) || field!(context.sock, type_) == SOCK_RAW {
        return PROCEED;
    }
    // SAFETY: the helper takes and returns numbers.
    unsafe { bpf_set_retval(-EPROTONOSUPPORT) };
    REFUSE
}

/// `to_loopback` changes the address, for a connection that must go to the agent's gateway.
#[inline(always)]
fn connect(context: &SockAddrContext, address: impl FnOnce() -> [u32; 4], to_loopback: impl FnOnce()) -> i32 {
    let port = field!(context.sock_addr, user_port) & 0xffff;
    let stream = field!(context.sock_addr, type_) == u32::from(SOCK_STREAM);
    // To sort a name's addresses, resolvers ask for a route to each by connecting a datagram socket: glibc to port 0, musl
    // to 65535, and Go to 9 or 53. That sends nothing, and each datagram is judged as it leaves.
    let may_ask_route = !stream && matches!(u16::from_be(port as u16), 0 | 9 | 53 | 65535);
    let sock = Sock(address_of(field!(context.sock_addr, __bindgen_anon_1.sk)));
    if stream && sock.is_servers() {
        // What it sent would pass for replies.
        return REFUSE;
    }
    let outcome = if_enrolled(|tables, work| {
        let flow = &mut work.flow;
        flow.sock = sock;
        let [a, b, c, d] = destination(address());
        flow.peer = bytemuck::must_cast([a, b, c, d, port]);
        (flow.fd, flow.flags) = (0, if stream { 0 } else { Event::DATAGRAM });
        if stream && redirect(work) {
            to_loopback();
            set_field!(context.sock_addr, u16::from_ne_bytes(work.flow.peer.port).into(), user_port);
        }
        if stream && is_loopback(&work.flow.peer.address) {
            // SAFETY: the helper takes this kind of context. Asking gives the socket its cookie.
            unsafe { bpf_get_socket_cookie(context.sock_addr.cast()) };
            note_caller(work);
        }
        if may_ask_route && !is_resolver(work) { Outcome::Proceed } else { judge_flow(tables, work, Op::Connect) }
    });
    if outcome == Outcome::Proceed { PROCEED } else { REFUSE }
}

const MAPPED: u32 = 0xffff_u32.to_be();
const LOOPBACK: u32 = u32::from_ne_bytes([127, 0, 0, 1]);

/// The kernel takes the unspecified address to mean loopback.
#[inline(always)]
fn destination(address: [u32; 4]) -> [u32; 4] {
    match address {
        [0, 0, 0, 0] => [0, 0, 0, 1_u32.to_be()],
        [0, 0, MAPPED, 0] => [0, 0, MAPPED, LOOPBACK],
        _ => address,
    }
}

#[cgroup_sock_addr(connect4)]
pub fn connect4(context: SockAddrContext) -> i32 {
    let to = context.sock_addr;
    connect(&context, || [0, 0, MAPPED, field!(to, user_ip4)], || set_field!(to, LOOPBACK, user_ip4))
}

#[cgroup_sock_addr(connect6)]
pub fn connect6(context: SockAddrContext) -> i32 {
    let to = context.sock_addr;
    let address =
        || [field!(to, user_ip6[0]), field!(to, user_ip6[1]), field!(to, user_ip6[2]), field!(to, user_ip6[3])];
    connect(&context, address, || {
        set_field!(to, 0, user_ip6[0]);
        set_field!(to, 0, user_ip6[1]);
        set_field!(to, MAPPED, user_ip6[2]);
        set_field!(to, LOOPBACK, user_ip6[3]);
    })
}

/// Binds the calling thread to a call: see "Binding a thread" in docs/reference/protocol.md.
#[cgroup_sockopt(setsockopt)]
pub fn setsockopt(context: SockoptContext) -> i32 {
    const SOL_SOCKET: i32 = 1;
    const SO_SNDBUF: i32 = 7;
    let option = context.sockopt;
    let value = field!(option, __bindgen_anon_2.optval).cast::<u32>();
    let end = field!(option, __bindgen_anon_3.optval_end);
    let set_length = |length: i32| {
        set_field!(option, length, optlen);
        PROCEED
    };
    if field!(option, level) != SOL_SOCKET || field!(option, optname) != SO_SNDBUF || value as usize + 4 > end as usize
    {
        // Zero tells the kernel to use the caller's buffer, of which we may have been shown only a page.
        return set_length(0);
    }
    // SAFETY: four bytes at `value` were just checked to lie before the end of the buffer.
    let token = Token(unsafe { value.read() });
    let sock = field!(option, __bindgen_anon_1.sk);
    if sock.is_null() {
        return PROCEED;
    }
    if token.0 == Token::BINDER_MARK {
        let Some(marks) = marks(sock, true) else { return REFUSE };
        marks.binder = 1;
    } else if marks(sock, false).is_none_or(|marks| marks.binder == 0) {
        return PROCEED;
    } else if !bind(token) {
        return REFUSE;
    }
    // This tells the kernel that the option has been dealt with.
    set_length(-1)
}

#[inline(always)]
fn bind(token: Token) -> bool {
    if tasks::current().is_none_or(|task| task.is_sealed()) {
        return false;
    }
    let Some(task) = entry(TASKS.get_ptr_mut(current_ids().1)) else { return false };
    let permitted = token == Token::OUTSIDE
        || token == Token::UNKNOWN
        || entry(CALLS.get_ptr_mut(token)).is_some_and(|call| call.owner == task.pid && call.flags & Call::CLOSED == 0);
    if permitted {
        task.call = token;
    }
    permitted
}
