//! Sockets and their peers.

use sinkwatch_common::layout::Field;
use sinkwatch_common::text::Endpoint;

use super::{Object, Path, Sock, Space, copy, offset};

pub const AF_UNIX: u16 = 1;
pub const AF_INET: u16 = 2;
pub const AF_INET6: u16 = 10;
pub const IPPROTO_TCP: u16 = 6;
pub const IPPROTO_UDP: u16 = 17;
pub const SOCK_STREAM: u16 = 1;

#[inline(always)]
pub fn mapped([a, b, c, d]: [u8; 4]) -> [u8; 16] {
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, a, b, c, d]
}

impl Sock {
    #[inline(always)]
    pub fn of_socket(socket: u64) -> Self {
        Self(Object(socket).get(Field::SocketSock))
    }

    #[inline(always)]
    pub fn family(self) -> u16 {
        self.get(Field::SockFamily)
    }

    #[inline(always)]
    pub fn is_tcp(self) -> bool {
        matches!(self.family(), AF_INET | AF_INET6)
            && self.get::<u16>(Field::SockProtocol) == IPPROTO_TCP
            && self.get::<u16>(Field::SockType) == SOCK_STREAM
    }

    /// Whether it listens, or was accepted: such a socket inherits the listener's backlog.
    #[inline(always)]
    pub fn is_servers(self) -> bool {
        self.get::<u32>(Field::SockBacklog) != 0
    }

    /// Stands for its network namespace.
    #[inline(always)]
    pub fn namespace(self) -> u64 {
        self.get(Field::SockNamespace)
    }

    /// A number that no other socket has or will have. 0 until somebody has asked the kernel for it.
    #[inline(always)]
    pub fn cookie(self) -> u64 {
        self.get(Field::SockCookie)
    }

    #[inline(always)]
    pub fn ports(self) -> u32 {
        self.get(Field::SockPorts)
    }

    #[inline(always)]
    pub fn peer_port(self) -> [u8; 2] {
        self.get(Field::SockPeerPort)
    }

    #[inline(always)]
    pub fn read_peer(self, peer: &mut Endpoint) {
        peer.port = self.peer_port();
        if self.family() == AF_INET {
            peer.address = mapped(self.get(Field::SockPeer4));
        } else {
            copy(Space::Kernel, self.0.wrapping_add(offset(Field::SockPeer6)), 16, &mut peer.address);
        }
    }

    #[inline(always)]
    pub fn unix_peer(self) -> Self {
        Self(self.get(Field::UnixPeer))
    }

    /// The file that a Unix socket is bound to. Its dentry is 0 if there is none.
    #[inline(always)]
    pub fn unix_path(self) -> Path {
        Path::at(self.0.wrapping_add(offset(Field::UnixPath)))
    }

    /// The address and length of a Unix socket's abstract name.
    #[inline(always)]
    pub fn abstract_name(self) -> Option<(u64, u32)> {
        // The name follows the address family and a NUL.
        const SKIPPED: u32 = 3;
        let address = Object(self.get(Field::UnixAddress));
        let len = address.get::<u32>(Field::UnixAddressLength).checked_sub(SKIPPED)?;
        Some((address.0.wrapping_add(offset(Field::UnixAddressName) + u64::from(SKIPPED)), len))
    }
}
