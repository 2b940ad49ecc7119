//! Servers of the test's own, which tell whether anything reached them.

use std::io::{ErrorKind, Read};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{self, UnixDatagram, UnixListener};

use crate::actor::{Actor, Arg, REFUSED};
use crate::wait::{patience, wait_until};
use crate::{host, sys};

/// Where and how an actor connects.
#[derive(Clone)]
pub struct Endpoint {
    /// As events spell it.
    pub target: String,
    pub family: i32,
    pub kind: i32,
    sockaddr: Vec<u8>,
}

impl Endpoint {
    fn new(target: String, family: i32, kind: i32, rest: &[&[u8]]) -> Self {
        let sockaddr = [&u16::try_from(family).unwrap().to_ne_bytes()[..], &rest.concat()].concat();
        Self { target, family, kind, sockaddr }
    }

    pub fn ip(kind: i32, address: SocketAddr) -> Self {
        let (target, port) = (address.to_string(), address.port().to_be_bytes());
        match address {
            SocketAddr::V4(v4) => Self::new(target, libc::AF_INET, kind, &[&port, &v4.ip().octets(), &[0; 8]]),
            SocketAddr::V6(v6) => {
                Self::new(target, libc::AF_INET6, kind, &[&port, &[0; 4], &v6.ip().octets(), &[0; 4]])
            }
        }
    }

    /// `name` is a path, or `@` and an abstract name.
    pub fn unix(kind: i32, name: &str) -> Self {
        let bytes = name.strip_prefix('@').map_or(format!("{name}\0"), |name| format!("\0{name}"));
        Self::new(format!("unix:{name}"), libc::AF_UNIX, kind, &[bytes.as_bytes()])
    }

    pub fn address(&self) -> Arg {
        Arg::Bytes(self.sockaddr.clone())
    }

    pub fn length(&self) -> usize {
        self.sockaddr.len()
    }
}

enum Socket {
    Tcp(TcpListener),
    Udp(UdpSocket),
    Unix(UnixListener),
    UnixDatagram(UnixDatagram),
}

/// Needs no thread: the kernel queues what arrives until the test looks.
pub struct Server {
    pub endpoint: Endpoint,
    socket: Socket,
}

impl Server {
    /// All of 127.0.0.0/8 is loopback, so a policy can tell servers apart without knowing their ports.
    pub fn tcp(ip: &str) -> Self {
        let socket = TcpListener::bind((ip, 0)).unwrap();
        Self { endpoint: Endpoint::ip(libc::SOCK_STREAM, socket.local_addr().unwrap()), socket: Socket::Tcp(socket) }
    }

    pub fn udp(ip: &str) -> Self {
        let socket = UdpSocket::bind((ip, 0)).unwrap();
        Self { endpoint: Endpoint::ip(libc::SOCK_DGRAM, socket.local_addr().unwrap()), socket: Socket::Udp(socket) }
    }

    pub fn unix(name: &str) -> Self {
        Self::bind_unix(libc::SOCK_STREAM, name, |address| Socket::Unix(UnixListener::bind_addr(address).unwrap()))
    }

    pub fn unix_datagram(name: &str) -> Self {
        let bind = |address: &_| Socket::UnixDatagram(UnixDatagram::bind_addr(address).unwrap());
        Self::bind_unix(libc::SOCK_DGRAM, name, bind)
    }

    fn bind_unix(kind: i32, name: &str, bind: impl Fn(&net::SocketAddr) -> Socket) -> Self {
        let socket = if let Some(name) = name.strip_prefix('@') {
            bind(&net::SocketAddr::from_abstract_name(name).unwrap())
        } else {
            let socket = bind(&net::SocketAddr::from_pathname(name).unwrap());
            host::set_mode(name, 0o777);
            socket
        };
        Self { endpoint: Endpoint::unix(kind, name), socket }
    }

    pub fn target(&self) -> &str {
        &self.endpoint.target
    }

    pub fn address(&self) -> SocketAddr {
        self.target().parse().expect("an IP server")
    }

    /// Whether a connection or datagram is waiting.
    pub fn was_reached(&self) -> bool {
        match &self.socket {
            Socket::Tcp(socket) => sys::is_readable(socket),
            Socket::Udp(socket) => sys::is_readable(socket),
            Socket::Unix(socket) => sys::is_readable(socket),
            Socket::UnixDatagram(socket) => sys::is_readable(socket),
        }
    }

    #[track_caller]
    pub fn accept(&self) -> TcpStream {
        let Socket::Tcp(listener) = &self.socket else { panic!("not a TCP server") };
        wait_until("a connection", || self.was_reached());
        let (peer, _) = listener.accept().unwrap();
        peer.set_read_timeout(Some(patience())).unwrap();
        peer
    }

    /// The next datagram, or all of the next connection.
    #[track_caller]
    pub fn receive(&self) -> String {
        wait_until("something to arrive", || self.was_reached());
        let mut buffer = [0; 512];
        let length = match &self.socket {
            Socket::Tcp(_) => return Self::drain(self.accept()),
            Socket::Unix(listener) => return Self::drain(listener.accept().unwrap().0),
            Socket::Udp(socket) => socket.recv(&mut buffer),
            Socket::UnixDatagram(socket) => socket.recv(&mut buffer),
        };
        String::from_utf8_lossy(&buffer[..length.unwrap()]).into_owned()
    }

    /// All that the next TCP connection brings until it ends, or until its sender has tried again and again to send more.
    /// A severed connection that was closed before the daemon could reset it never ends.
    #[track_caller]
    pub fn receive_until_stuck(&self) -> String {
        let mut peer = self.accept();
        peer.set_nonblocking(true).unwrap();
        // One that has been reset has no peer any more, and needs no looking up.
        let ports =
            [peer.peer_addr(), peer.local_addr()].map(|end| format!(":{:04X}", end.map_or(0, |end| end.port())));
        let mut bytes = Vec::new();
        wait_until("the connection to end or to be stuck", || {
            let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
            let stuck = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).any(|row| {
                let unanswered_probes = row[8].parse().unwrap_or(0);
                row[1].ends_with(&ports[0]) && row[2].ends_with(&ports[1]) && unanswered_probes >= 2
            });
            !peer.read_to_end(&mut bytes).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) || stuck
        });
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// All that a connection brings until it is closed or reset.
    #[track_caller]
    pub fn drain(mut peer: impl Read) -> String {
        let mut bytes = Vec::new();
        let ending = peer.read_to_end(&mut bytes).map_err(|error| error.kind());
        let text = String::from_utf8_lossy(&bytes).into_owned();
        assert!(matches!(ending, Ok(_) | Err(ErrorKind::ConnectionReset)), "no end after {text:?}: {ending:?}");
        text
    }
}

impl Actor {
    #[track_caller]
    pub fn assert_can_reach(&self, server: &Server) {
        let text = host::unique("message");
        assert_eq!(self.deliver(&server.endpoint, &text), Ok(0), "sending to {}", server.target());
        assert_eq!(server.receive(), text);
    }

    #[track_caller]
    pub fn assert_cannot_reach(&self, server: &Server) {
        assert_eq!(self.deliver(&server.endpoint, "leak"), REFUSED, "sending to {}", server.target());
        assert!(!server.was_reached(), "{} was reached", server.target());
    }
}
