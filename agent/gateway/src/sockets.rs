//! Asks the kernel about the other end of a connection on loopback, as `ss` does.

use std::io;
use std::net::{IpAddr, SocketAddr};

use bytemuck::{Pod, Zeroable};
use hyper::StatusCode;
use rustix::net::{AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType, netlink};

use crate::http::{Result, refuse};

/// The two ends of a connection, as the gateway has them.
#[derive(Clone, Copy)]
pub struct Ends {
    pub own: SocketAddr,
    pub peer: SocketAddr,
}

/// `inet_diag_sockid`, in linux/inet_diag.h.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SocketId {
    ports: [[u8; 2]; 2],
    addresses: [[u8; 16]; 2],
    interface: u32,
    cookie: [u32; 2],
}

/// A `nlmsghdr`, and after it an `inet_diag_req_v2`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Query {
    length: u32,
    kind: u16,
    flags: u16,
    sequence_and_sender: [u32; 2],
    family_and_protocol: [u8; 4],
    states: u32,
    id: SocketId,
}

/// Likewise with an `inet_diag_msg`. Attributes follow.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Answer {
    header: [u32; 4],
    state: u32,
    id: SocketId,
    counters_and_user: [u32; 4],
    inode: u32,
}

#[derive(Clone, Copy)]
pub struct Socket {
    pub cookie: u64,
    pub cgroup: u64,
}

fn attribute(mut rest: &[u8], wanted: u16) -> Option<&[u8]> {
    loop {
        let [length, kind]: [u16; 2] = bytemuck::pod_read_unaligned(rest.get(..4)?);
        if kind == wanted {
            return rest.get(4..length.into());
        }
        rest = rest.get(usize::from(length).max(4).next_multiple_of(4)..)?;
    }
}

/// Asks the kernel about the socket at `from` that is connected to `to`.
fn look_up(from: SocketAddr, to: SocketAddr) -> io::Result<Socket> {
    const SOCK_DIAG_BY_FAMILY: u16 = 20;
    const INET_DIAG_CGROUP_ID: u16 = 21;
    const TCP: u8 = 6;
    let spell = |end: SocketAddr| match end.ip() {
        IpAddr::V4(address) => (u128::from(address.to_bits()) << 96).to_be_bytes(),
        IpAddr::V6(address) => address.octets(),
    };
    let (ports, addresses) = ([from, to].map(|end| end.port().to_be_bytes()), [from, to].map(spell));
    let family = if from.is_ipv4() { AddressFamily::INET } else { AddressFamily::INET6 };
    let query = Query {
        length: u32::try_from(size_of::<Query>()).unwrap_or(0),
        kind: SOCK_DIAG_BY_FAMILY,
        flags: 1,
        sequence_and_sender: [0; 2],
        family_and_protocol: [u8::try_from(family.as_raw()).unwrap_or(0), TCP, 0, 0],
        states: u32::MAX,
        id: SocketId { ports, addresses, interface: 0, cookie: [u32::MAX; 2] },
    };
    let kernel = rustix::net::socket_with(
        AddressFamily::NETLINK,
        SocketType::RAW,
        SocketFlags::CLOEXEC,
        Some(netlink::SOCK_DIAG),
    )?;
    rustix::net::send(&kernel, bytemuck::bytes_of(&query), SendFlags::empty())?;
    let mut bytes = [0; 1024];
    let (length, _) = rustix::net::recv(&kernel, &mut bytes, RecvFlags::DONTWAIT)?;
    let read = || {
        let (answer, attributes) = bytes[..length].split_at_checked(size_of::<Answer>())?;
        // An error quotes the query, and where there is no such connection the kernel may name a listener.
        let Answer { id, inode, .. } = bytemuck::pod_read_unaligned(answer);
        let cgroup = bytemuck::try_pod_read_unaligned(attribute(attributes, INET_DIAG_CGROUP_ID)?).ok()?;
        let cookie = u64::from(id.cookie[1]) << 32 | u64::from(id.cookie[0]);
        (id.ports == ports && inode != 0).then_some(Socket { cookie, cgroup })
    };
    read().ok_or_else(|| io::Error::other("it is closed, or the kernel lacks the module tcp_diag"))
}

/// Whether this kernel answers such questions. It needs the module tcp_diag.
pub fn can_look_up(listener: SocketAddr) -> bool {
    look_up(listener, SocketAddr::new(listener.ip(), 0)).is_ok()
}

impl Ends {
    pub fn own_socket(self) -> Option<Socket> {
        look_up(self.own, self.peer).ok()
    }

    pub fn clients_socket(self) -> Result<Socket> {
        let unknown = |error| refuse(StatusCode::FORBIDDEN, format!("cannot tell who made this connection: {error}"));
        look_up(self.peer, self.own).map_err(unknown)
    }
}
