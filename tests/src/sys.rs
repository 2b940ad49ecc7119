//! The system calls that the standard library lacks, and all of the package's unsafe code.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::ptr;
use std::time::Duration;

fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    if result < T::default() { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// One process, which unlike its id cannot come to mean another.
pub struct Process(OwnedFd);

impl Process {
    pub fn open(pid: u32) -> io::Result<Self> {
        // SAFETY: no pointers are passed.
        let fd = checked(unsafe { libc::syscall(libc::SYS_pidfd_open, pid, 0) })?;
        // SAFETY: the descriptor is new, so nothing else owns it.
        Ok(Self(unsafe { OwnedFd::from_raw_fd(RawFd::try_from(fd).expect("a descriptor")) }))
    }

    pub fn signal(&self, signal: i32) -> io::Result<()> {
        // SAFETY: the only pointer, to the signal's details, may be null.
        checked(unsafe { libc::syscall(libc::SYS_pidfd_send_signal, self.0.as_raw_fd(), signal, 0usize, 0) }).map(drop)
    }

    pub fn has_ended(&self) -> bool {
        is_readable(&self.0)
    }

    /// Returns whether it has ended in time.
    pub fn wait(&self, patience: Duration) -> bool {
        poll(&self.0, patience.as_millis().try_into().unwrap_or(i32::MAX))
    }
}

/// Whether a read would return at once, with data or at the end.
pub fn is_readable(fd: &impl AsRawFd) -> bool {
    poll(fd, 0)
}

pub fn wait_for_input(fd: &impl AsRawFd) {
    poll(fd, -1);
}

fn poll(fd: &impl AsRawFd, milliseconds: i32) -> bool {
    let mut poll = libc::pollfd { fd: fd.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the array is the one entry above.
    unsafe { libc::poll(&raw mut poll, 1, milliseconds) > 0 }
}

pub fn unmount(path: &str) -> io::Result<()> {
    let path = CString::new(path)?;
    // SAFETY: the string ends in a NUL and outlives the call.
    checked(unsafe { libc::umount2(path.as_ptr(), libc::MNT_DETACH) }).map(drop)
}

/// The processor time of a process, with all its threads.
pub fn processor_time(pid: u32) -> io::Result<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: the pointer is to the variable above.
    match unsafe { libc::clock_getcpuclockid(pid.cast_signed(), &raw mut clock) } {
        0 => {}
        errno => return Err(io::Error::from_raw_os_error(errno)),
    }
    // SAFETY: likewise.
    checked(unsafe { libc::clock_gettime(clock, &raw mut time) })?;
    Ok(Duration::from_secs(time.tv_sec.cast_unsigned()) + Duration::from_nanos(time.tv_nsec.cast_unsigned()))
}

pub fn allow_descriptors(count: u64) -> io::Result<()> {
    let limit = libc::rlimit { rlim_cur: count, rlim_max: count };
    // SAFETY: the pointer is to the variable above.
    checked(unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, &raw const limit) }).map(drop)
}

/// The number of entries in a pinned BPF map, if it is a hash table that does not forget by itself.
pub fn count_entries(pin: &str) -> io::Result<Option<usize>> {
    const GET_NEXT_KEY: i32 = 4;
    const OBJ_GET: i32 = 7;
    /// No map has longer keys.
    const KEY_BYTES: usize = 512;
    // SAFETY: both commands take these words, and the addresses among them are of buffers that outlive the call.
    let bpf = |command: i32, words: [usize; 3]| checked(unsafe { libc::syscall(libc::SYS_bpf, command, &words, 24) });
    let pin = CString::new(pin)?;
    let fd = RawFd::try_from(bpf(OBJ_GET, [pin.as_ptr().expose_provenance(), 0, 0])?).expect("a descriptor");
    // SAFETY: the descriptor is new, so nothing else owns it.
    let _map = unsafe { OwnedFd::from_raw_fd(fd) };
    if !std::fs::read_to_string(format!("/proc/self/fdinfo/{fd}"))?.contains("map_type:\t1\n") {
        return Ok(None);
    }
    let mut key = [0_u8; KEY_BYTES];
    let (fd, key) = (fd.cast_unsigned() as usize, key.as_mut_ptr().expose_provenance());
    Ok(Some((0..).take_while(|&seen| bpf(GET_NEXT_KEY, [fd, if seen == 0 { 0 } else { key }, key]).is_ok()).count()))
}

/// A control message with one descriptor.
#[repr(C)]
struct Rights {
    header: libc::cmsghdr,
    fd: RawFd,
}

impl Rights {
    fn new(fd: RawFd) -> Self {
        let cmsg_len = size_of::<libc::cmsghdr>() + size_of::<RawFd>();
        Self { header: libc::cmsghdr { cmsg_len, cmsg_level: libc::SOL_SOCKET, cmsg_type: libc::SCM_RIGHTS }, fd }
    }

    /// Calls `transfer` with a message of one byte and these rights.
    fn in_message(&mut self, transfer: impl FnOnce(&mut libc::msghdr) -> isize) -> io::Result<isize> {
        let mut byte = 0u8;
        let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
        checked(transfer(&mut libc::msghdr {
            msg_name: ptr::null_mut(),
            msg_namelen: 0,
            msg_iov: &raw mut data,
            msg_iovlen: 1,
            msg_control: ptr::from_mut(self).cast(),
            msg_controllen: size_of::<Self>(),
            msg_flags: 0,
        }))
    }
}

pub fn send_descriptor(socket: &UnixStream, fd: BorrowedFd) -> io::Result<()> {
    // SAFETY: all that the message points at lives until `in_message` returns.
    let send = |message: &mut _| unsafe { libc::sendmsg(socket.as_raw_fd(), message, libc::MSG_NOSIGNAL) };
    Rights::new(fd.as_raw_fd()).in_message(send).map(drop)
}

pub fn receive_descriptor(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut rights = Rights::new(-1);
    // SAFETY: all that the message points at is writable, and lives until `in_message` returns.
    rights.in_message(|message| unsafe { libc::recvmsg(socket.as_raw_fd(), message, libc::MSG_CMSG_CLOEXEC) })?;
    if rights.fd < 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    // SAFETY: the kernel has just installed the descriptor, so nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(rights.fd) })
}

/// What only an actor process may do. It lends its memory and descriptors to the test that drives it, as a debugged
/// process does to its debugger: a test that passes a wrong address crashes the actor, and so fails.
pub mod driven {
    use std::arch::asm;
    use std::sync::atomic::{AtomicI32, Ordering};
    use std::{ptr, slice};

    /// Makes a 64-bit system call. Like the kernel, returns an error as its negated number.
    pub fn syscall(number: i64, args: [i64; 6]) -> i64 {
        let result;
        // SAFETY: the instruction clobbers only the registers named. Tests point the kernel only at memory from `map`.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            asm!(
                "syscall",
                inlateout("rax") number => result,
                in("rdi") args[0], in("rsi") args[1], in("rdx") args[2],
                in("r10") args[3], in("r8") args[4], in("r9") args[5],
                lateout("rcx") _, lateout("r11") _,
                options(nostack),
            );
        }
        // SAFETY: likewise.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            asm!(
                "svc 0",
                in("x8") number,
                inlateout("x0") args[0] => result,
                in("x1") args[1], in("x2") args[2], in("x3") args[3], in("x4") args[4], in("x5") args[5],
                options(nostack),
            );
        }
        result
    }

    /// Makes a 32-bit system call, of at most five arguments.
    #[cfg(target_arch = "x86_64")]
    pub fn syscall_i386(number: i64, args: [i64; 6]) -> i64 {
        let result: i32;
        let number = i32::try_from(number).expect("a system call number");
        // SAFETY: as for `syscall`. The compiler reserves rbx, so it is swapped in and out.
        unsafe {
            asm!(
                "xchg rbx, r12", "int 0x80", "xchg rbx, r12",
                inlateout("rax") number => result,
                inout("r12") args[0] => _, in("rcx") args[1], in("rdx") args[2], in("rsi") args[3], in("rdi") args[4],
                lateout("r8") _, lateout("r9") _, lateout("r10") _, lateout("r11") _,
                options(nostack),
            );
        }
        result.into()
    }

    /// Returns the child's id, 0 in the child, or a negated error number.
    pub fn fork() -> i64 {
        // SAFETY: glibc keeps its allocator usable in the child, and an actor's other threads hold no other lock.
        let pid = super::checked(unsafe { libc::fork() });
        pid.unwrap_or_else(|error| -error.raw_os_error().unwrap_or(libc::EIO)).into()
    }

    /// Zeroed memory that is never freed, and that 32-bit calls can reach on x86-64.
    pub fn map(length: usize) -> i64 {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        #[cfg(target_arch = "x86_64")]
        let flags = flags | libc::MAP_32BIT;
        let length = length.max(1).try_into().expect("a length");
        let address = syscall(libc::SYS_mmap, [0, length, access.into(), flags.into(), -1, 0]);
        assert!(address > 0, "the actor is out of low memory");
        address
    }

    fn pointer(address: i64) -> *mut u8 {
        ptr::with_exposed_provenance_mut(address.try_into().expect("an address"))
    }

    pub fn peek(address: i64, length: usize) -> Vec<u8> {
        // SAFETY: tests name only memory that they had mapped, and that nothing writes to meanwhile.
        unsafe { slice::from_raw_parts(pointer(address), length) }.to_vec()
    }

    pub fn poke(address: i64, bytes: &[u8]) {
        // SAFETY: tests name only memory that they had mapped, to which no reference exists.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), pointer(address), bytes.len()) }
    }

    pub fn catch(signal: i32) -> i64 {
        static CAUGHT: AtomicI32 = AtomicI32::new(0);
        extern "C" fn count(_signal: i32) {
            CAUGHT.fetch_add(1, Ordering::Relaxed);
        }
        // SAFETY: all zeros is an action with no flags and an empty mask.
        let action = libc::sigaction { sa_sigaction: count as *const () as usize, ..unsafe { std::mem::zeroed() } };
        // SAFETY: the handler only adds to an atomic.
        super::checked(unsafe { libc::sigaction(signal, &raw const action, ptr::null_mut()) }).expect("a signal");
        CAUGHT.as_ptr().expose_provenance().try_into().expect("an address")
    }

    pub fn flip_forever(address: i64, values: [u8; 2]) -> ! {
        let byte = pointer(address);
        let mut values = values.into_iter().cycle();
        loop {
            for value in values.by_ref().take(1001) {
                // SAFETY: as for `poke`. Only the kernel reads the byte meanwhile.
                unsafe { byte.write_volatile(value) }
            }
            // A lone emulated CPU would always be taken from this loop at the same value. An odd count alternates them.
            std::thread::yield_now();
        }
    }
}

/// Moves this thread to a network namespace, or with none to a new one.
pub fn change_network(namespace: Option<&std::fs::File>) -> io::Result<()> {
    let result = match namespace {
        // SAFETY: no pointers are passed.
        None => unsafe { libc::unshare(libc::CLONE_NEWNET) },
        // SAFETY: likewise.
        Some(file) => unsafe { libc::setns(file.as_raw_fd(), libc::CLONE_NEWNET) },
    };
    checked(result).map(drop)
}
