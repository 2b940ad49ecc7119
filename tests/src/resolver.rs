//! A DNS server of the test's own, which gives whatever answer the test asks for.

use std::net::{IpAddr, UdpSocket};

use crate::actor::{Actor, Arg, Outcome};
use crate::server::{Endpoint, Server};
use crate::sys;
use crate::wait::patience;

const QUERY_HEADER: [u8; 12] = [0x12, 0x34, 0x01, 0x00, 0, 1, 0, 0, 0, 0, 0, 0];
const ANSWER_HEADER: [u8; 12] = [0x12, 0x34, 0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
const NAME_IN_QUESTION: [u8; 2] = [0xc0, 12];
const CLASS_INTERNET: [u8; 2] = [0, 1];
const TIME_TO_LIVE: [u8; 4] = 300u32.to_be_bytes();

pub struct Resolver {
    pub endpoint: Endpoint,
    socket: UdpSocket,
}

impl Resolver {
    pub fn start() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(patience())).unwrap();
        Self { endpoint: Endpoint::ip(libc::SOCK_DGRAM, socket.local_addr().unwrap()), socket }
    }

    pub fn was_asked(&self) -> bool {
        sys::is_readable(&self.socket)
    }

    /// Has `actor` ask for `name` as the C library would, and answers with the address of `server`.
    #[track_caller]
    pub fn resolve(&self, actor: &Actor, name: &str, server: &Server) -> Outcome {
        let (record_type, address) = match server.address().ip() {
            IpAddr::V4(ip) => ([0, 1], ip.octets().to_vec()),
            IpAddr::V6(ip) => ([0, 28], ip.octets().to_vec()),
        };
        let counted = |bytes: &[u8]| [&[u8::try_from(bytes.len()).unwrap()], bytes].concat();
        let labels: Vec<u8> = name.split('.').chain([""]).flat_map(|label| counted(label.as_bytes())).collect();
        let question = [&labels[..], &record_type, &CLASS_INTERNET].concat();
        let record = [&NAME_IN_QUESTION[..], &record_type, &CLASS_INTERNET, &TIME_TO_LIVE, &[0], &counted(&address)];
        let query = [&QUERY_HEADER[..], &question].concat();
        let answer = [&ANSWER_HEADER[..], &question, &record.concat()].concat();

        let fd = actor.connect(&self.endpoint)?;
        actor.perform(&crate::sys!(SYS_sendto, fd, Arg::Bytes(query.clone()), query.len(), 0, 0, 0))?;
        let mut buffer = [0; 512];
        let (length, asker) = self.socket.recv_from(&mut buffer).expect("the query arrives");
        assert_eq!(buffer[..length], query);
        self.socket.send_to(&answer, asker).unwrap();
        assert_eq!(actor.receive(fd)?, answer);
        actor.close(fd)
    }
}
