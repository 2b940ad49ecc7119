//! Packets of sockets made in an agent's cgroup.

use aya_ebpf::bindings::{__sk_buff, bpf_sock};
use aya_ebpf::helpers::generated::{bpf_sk_fullsock, bpf_skb_load_bytes};
use aya_ebpf::macros::cgroup_skb;
use aya_ebpf::programs::SkBuffContext;
use sinkwatch_common::control::Outcome;
use sinkwatch_common::dns::{MESSAGE_MAX, Message};
use sinkwatch_common::event::{Event, Op};
use sinkwatch_common::repeat::opaque;
use sinkwatch_common::text::Endpoint;

use super::socket::{PROCEED, REFUSE, field, marks};
use crate::judge::hosts::{is_resolver, learn};
use crate::judge::network::{DNS_PORT, judge_flow, judge_lookup, receive, same};
use crate::kernel::{IPPROTO_TCP, IPPROTO_UDP, SOCK_STREAM, Sock, Thread, address_of, mapped};
use crate::maps::{TASKS, TO_SEVER, entry};
use crate::workspace::{borrow, with_tables};

const UDP_HEADER: u32 = 8;

/// A packet, from its IP header on.
#[derive(Clone, Copy)]
struct Packet(*mut __sk_buff);

#[derive(Clone, Copy, PartialEq)]
enum End {
    Source,
    Destination,
}

impl Packet {
    #[inline(always)]
    fn sock(self) -> Option<*mut bpf_sock> {
        let sock = field!(self.0, __bindgen_anon_2.sk);
        // SAFETY: `sock` is the packet's socket, and not null.
        let full = if sock.is_null() { sock } else { unsafe { bpf_sk_fullsock(sock) } };
        (!full.is_null()).then_some(full)
    }

    /// Zeros if the packet is too short.
    #[inline(always)]
    fn load(self, offset: u32, to: &mut [u8]) {
        // SAFETY: the length is that of `to`, and the helper checks the offset.
        unsafe { bpf_skb_load_bytes(self.0.cast(), offset, to.as_mut_ptr().cast(), to.len() as u32) };
    }

    #[inline(always)]
    fn bytes<const N: usize>(self, offset: u32) -> [u8; N] {
        let mut bytes = [0; N];
        self.load(offset, &mut bytes);
        bytes
    }

    /// The length of the IP header, and the protocol that follows it.
    #[inline(always)]
    fn transport(self) -> (u32, u16) {
        let [first] = self.bytes(0);
        let (length, at) = if first >> 4 == 4 { (u32::from(first & 0xf) * 4, 9) } else { (40, 6) };
        (length, self.bytes::<1>(at)[0].into())
    }

    /// Reads the address, and for UDP the port. Returns where a UDP payload starts.
    #[inline(always)]
    fn endpoint(self, end: End, endpoint: &mut Endpoint) -> Option<u32> {
        let second = u32::from(end == End::Destination);
        if self.bytes::<1>(0)[0] >> 4 == 4 {
            endpoint.address = mapped(self.bytes(12 + 4 * second));
        } else {
            self.load(8 + 16 * second, &mut endpoint.address);
        }
        let (header, protocol) = self.transport();
        endpoint.port = if protocol == IPPROTO_UDP { self.bytes(header + 2 * second) } else { [0; 2] };
        (protocol == IPPROTO_UDP).then_some(header + UDP_HEADER)
    }

    /// A packet with IPv6 extension headers is taken to have some.
    #[inline(always)]
    fn has_tcp_data(self) -> bool {
        const DATA_OFFSET: u32 = 12;
        let (header, protocol) = self.transport();
        let tcp_header = u32::from(self.bytes::<1>(header + DATA_OFFSET)[0] >> 4) * 4;
        protocol != IPPROTO_TCP || field!(self.0, len) > header + tcp_header
    }

    #[inline(always)]
    fn read_message(self, start: u32, message: &mut Message) {
        message.len = field!(self.0, len).saturating_sub(start).min(MESSAGE_MAX as u32);
        if field!(self.0, gso_size) != 0 {
            // It will be cut into several datagrams, and we would read only the first.
            message.len = 0;
        }
        // The verifier must see that the length is not zero, and older ones learn nothing from a test for that.
        let last = opaque(u64::from(message.len).wrapping_sub(1));
        if last < MESSAGE_MAX as u64 {
            self.load(start, &mut message.bytes[..last as usize + 1]);
        }
    }
}

/// This is asked of every packet, and the verifier's view of a socket is far cheaper to read than a [`Sock`].
#[inline(always)]
fn is_tcp(socket: *mut bpf_sock) -> bool {
    field!(socket, protocol) == u32::from(IPPROTO_TCP) && field!(socket, type_) == u32::from(SOCK_STREAM)
}

/// Docker's firewall rules change the port of a question before we see it, and that of the answer back.
#[inline(always)]
fn is_dockers_resolver(peer: &Endpoint) -> bool {
    same(peer, &Endpoint { address: mapped([127, 0, 0, 11]), ..*peer })
}

/// Judges everything but TCP. Such packets leave in their sender's context, and a refusal is the send's error.
#[cgroup_skb(egress)]
pub fn egress(context: SkBuffContext) -> i32 {
    let packet = Packet(context.skb.skb);
    let Some(socket) = packet.sock() else { return PROCEED };
    if is_tcp(socket) {
        return PROCEED;
    }
    let sock = Sock(address_of(socket));
    // The tier's send hook has just run, so an enrolled sender is in the table.
    let tid = Thread::current().tid();
    let Some(task) = entry(TASKS.get_ptr_mut(tid)) else { return PROCEED };
    let outcome = with_tables(|tables, work| {
        (work.actor.task, work.actor.tid) = (*task, tid);
        (work.flow.sock, work.flow.fd, work.flow.flags) = (sock, 0, Event::DATAGRAM);
        let Some(payload) = packet.endpoint(End::Destination, &mut work.flow.peer) else {
            return judge_flow(tables, work, Op::Send);
        };
        if is_dockers_resolver(&work.flow.peer) {
            work.flow.peer.port = DNS_PORT;
        }
        let trusted = is_resolver(work);
        if !trusted && work.flow.peer.port != DNS_PORT {
            return judge_flow(tables, work, Op::Send);
        }
        if trusted && let Some(marks) = marks(socket, true) {
            (marks.asker, marks.resolver) = (work.actor.task.agent, work.flow.peer);
        }
        packet.read_message(payload, &mut work.message);
        judge_lookup(tables, work, trusted)
    });
    if outcome == Outcome::Proceed { PROCEED } else { REFUSE }
}

/// Labels the call that a packet is for, and learns host names. It refuses nothing.
#[cgroup_skb(ingress)]
pub fn ingress(context: SkBuffContext) -> i32 {
    let packet = Packet(context.skb.skb);
    let Some(socket) = packet.sock() else { return PROCEED };
    let sock = Sock(address_of(socket));
    receive(sock, || !is_tcp(socket) || packet.has_tcp_data());
    if !is_tcp(socket)
        && let Some(marks) = marks(socket, false)
        && marks.asker.0 != 0
    {
        borrow(|work| {
            if let Some(payload) = packet.endpoint(End::Source, &mut work.flow.peer)
                && same(&work.flow.peer, &marks.resolver)
            {
                (work.actor.task.agent, work.flow.sock) = (marks.asker, sock);
                packet.read_message(payload, &mut work.message);
                learn(work);
            }
        });
    }
    PROCEED
}

/// Drops all that a severed connection sends, but a reset. TCP would retransmit, so this lasts as long as the socket.
#[cgroup_skb(egress)]
pub fn hold_severed(context: SkBuffContext) -> i32 {
    const TCP_FLAGS: u32 = 13;
    const RST: u8 = 4;
    let packet = Packet(context.skb.skb);
    let Some(socket) = packet.sock() else { return PROCEED };
    let sock = Sock(address_of(socket));
    if let Some(&mut ports) = entry(TO_SEVER.get_ptr_mut(sock.0)) {
        if ports == sock.ports() {
            let Some(marks) = marks(socket, true) else { return REFUSE };
            marks.severed = 1;
        }
        let _ = TO_SEVER.remove(sock.0);
    }
    if marks(socket, false).is_none_or(|marks| marks.severed == 0) {
        return PROCEED;
    }
    if packet.bytes::<1>(packet.transport().0 + TCP_FLAGS)[0] & RST == 0 { REFUSE } else { PROCEED }
}
