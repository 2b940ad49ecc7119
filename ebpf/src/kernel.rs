//! Kernel objects, read through checked copies at offsets that the loader took from BTF. A failed read gives zeros.

use core::ffi::c_void;

use aya_ebpf::helpers::generated as helper;
use sinkwatch_common::layout::{FIELDS, Field};
use sinkwatch_common::repeat::opaque;
use sinkwatch_common::syscall::Abi;
use sinkwatch_common::text::Endpoint;

/// The value of a global until the loader sets it. The linker merges equal constants, so each needs one of its own.
pub const fn placeholder(serial: u32) -> u32 {
    0x5eed_0000 + serial
}

#[unsafe(no_mangle)]
static LAYOUT: [u32; FIELDS] = [placeholder(0); FIELDS];

#[inline(always)]
fn offset(field: Field) -> u64 {
    // SAFETY: an element of a static. The read is volatile because the loader replaces the value.
    u64::from(unsafe { core::ptr::read_volatile(&raw const LAYOUT[field as usize]) })
}

#[derive(Clone, Copy)]
pub enum Space {
    Kernel,
    User,
}

/// Copies `len` bytes, or as many as fit. False if the memory is not there.
#[inline(always)]
pub fn copy(space: Space, from: u64, len: u64, to: &mut [u8]) -> bool {
    let len = opaque(len).min(to.len() as u64) as u32;
    let (to, from) = (to.as_mut_ptr().cast(), from as *const c_void);
    0 == match space {
        // SAFETY: `len` is within `to`, and the helper checks the source.
        Space::Kernel => unsafe { helper::bpf_probe_read_kernel(to, len, from) },
        // SAFETY: likewise.
        Space::User => unsafe { helper::bpf_probe_read_user(to, len, from) },
    }
}

/// Copies a string and ends it with a NUL, cutting it if need be. Returns the length with the NUL.
#[inline(always)]
pub fn copy_user_string(from: u64, to: &mut [u8]) -> Option<u32> {
    // SAFETY: the length is that of `to`, and the helper checks the source.
    let len = unsafe { helper::bpf_probe_read_user_str(to.as_mut_ptr().cast(), to.len() as u32, from as *const _) };
    (len > 0).then_some(len as u32)
}

/// A type for which any bytes are a value.
pub trait Plain: Copy + Default {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl<const N: usize> Plain for [u8; N] where [u8; N]: Default {}

#[inline(always)]
pub fn read<T: Plain>(address: u64) -> T {
    let mut value = T::default();
    // SAFETY: the length is that of `value`, which is `Plain`, and the helper checks the source.
    unsafe { helper::bpf_probe_read_kernel((&raw mut value).cast(), size_of::<T>() as u32, address as *const _) };
    value
}

#[inline(always)]
pub fn read_user<T: Plain>(address: u64) -> Option<T> {
    let mut value = T::default();
    // SAFETY: as in `read`.
    let failed = unsafe { helper::bpf_probe_read_user((&raw mut value).cast(), size_of::<T>() as u32, address as _) };
    (failed == 0).then_some(value)
}

/// A pointer's address as a plain number. The verifier allows no arithmetic on most pointers, and a copy is the only
/// way to make it forget that a value is one.
#[inline(always)]
pub fn address_of<T>(pointer: *const T) -> u64 {
    read((&raw const pointer) as u64)
}

macro_rules! objects {
    ($($(#[$doc:meta])* $name:ident,)+) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name(pub u64);

        impl $name {
            #[inline(always)]
            fn get<T: Plain>(self, field: Field) -> T {
                read(self.0.wrapping_add(offset(field)))
            }
        }
    )+};
}

objects! {
    /// Any structure that is only passed through.
    Object,
    /// A `task_struct`.
    Thread,
    File,
    Dentry,
    /// A `struct mount`, or 0 where a hook is given none.
    Mount,
    Inode,
    SuperBlock,
    /// A `linux_binprm`.
    Execution,
    Sock,
}

/// The ids of the current process and thread.
#[inline(always)]
pub fn current_ids() -> (u32, u32) {
    let ids = aya_ebpf::helpers::bpf_get_current_pid_tgid();
    ((ids >> 32) as u32, ids as u32)
}

impl Thread {
    #[inline(always)]
    pub fn current() -> Self {
        // SAFETY: the helper takes nothing and returns a number.
        Self(unsafe { helper::bpf_get_current_task() })
    }

    #[inline(always)]
    pub fn tid(self) -> u32 {
        self.get(Field::TaskTid)
    }

    #[inline(always)]
    pub fn pid(self) -> u32 {
        self.get(Field::TaskPid)
    }

    #[inline(always)]
    pub fn parent(self) -> Self {
        Self(self.get(Field::TaskParent))
    }

    #[inline(always)]
    pub fn is_exiting(self) -> bool {
        const PF_EXITING: u32 = 4;
        self.get::<u32>(Field::TaskFlags) & PF_EXITING != 0
    }

    /// Whether every thread of its process has begun to exit.
    #[inline(always)]
    pub fn process_is_over(self) -> bool {
        Object(self.get(Field::TaskSignal)).get::<u32>(Field::SignalLive) == 0
    }

    /// The ABI of the system call that it is in.
    #[inline(always)]
    pub fn abi(self) -> Abi {
        const TS_COMPAT: u32 = 2;
        let status: u32 = Object(self.0.wrapping_add(offset(Field::TaskThreadInfo))).get(Field::ThreadStatus);
        if status & TS_COMPAT == 0 { Abi::X86_64 } else { Abi::I386 }
    }

    #[inline(always)]
    pub fn program(self) -> File {
        File(Object(self.get(Field::TaskMemory)).get(Field::MemoryProgram))
    }

    /// Where its arguments start and end.
    #[inline(always)]
    pub fn arguments(self) -> (u64, u64) {
        let memory = Object(self.get(Field::TaskMemory));
        (memory.get(Field::MemoryArgumentsStart), memory.get(Field::MemoryArgumentsEnd))
    }

    #[inline(always)]
    pub fn file(self, fd: u32) -> Option<File> {
        let table = Object(Object(self.get(Field::TaskFiles)).get(Field::FilesTable));
        if fd >= table.get(Field::TableSize) {
            return None;
        }
        let file = read(table.get::<u64>(Field::TableFiles).wrapping_add(u64::from(fd) * 8));
        (file != 0).then_some(File(file))
    }
}

/// The registers that a system call was made with: an x86-64 `pt_regs`, whose layout is ABI.
#[derive(Clone, Copy)]
pub struct Registers(pub u64);

impl Registers {
    #[inline(always)]
    pub fn current() -> Self {
        // SAFETY: the helper takes nothing.
        let task = unsafe { helper::bpf_get_current_task_btf() };
        // SAFETY: `task` is the current task, as the helper above returned it.
        Self(address_of(unsafe { helper::bpf_task_pt_regs(task) } as *const c_void))
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        read(self.0.wrapping_add(120))
    }

    #[inline(always)]
    pub fn argument<const N: usize>(self, abi: Abi) -> u64 {
        match abi {
            Abi::X86_64 => read(self.0.wrapping_add(const { [112, 104, 96, 56][N] })),
            Abi::I386 => u64::from(read::<u32>(self.0.wrapping_add(const { [40, 88, 96, 104][N] }))),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Path {
    pub mount: Mount,
    pub dentry: Dentry,
}

impl From<[u64; 2]> for Path {
    #[inline(always)]
    fn from([mount, dentry]: [u64; 2]) -> Self {
        Self { mount: Mount(mount), dentry: Dentry(dentry) }
    }
}

impl Path {
    #[inline(always)]
    pub fn addresses(self) -> [u64; 2] {
        [self.mount.0, self.dentry.0]
    }

    #[inline(always)]
    pub fn at(address: u64) -> Self {
        let public: u64 = Object(address).get(Field::PathMount);
        let mount = Mount(public.wrapping_sub(offset(Field::MountPublic)));
        Self { mount, dentry: Dentry(Object(address).get(Field::PathDentry)) }
    }
}

impl File {
    #[inline(always)]
    pub fn path(self) -> Path {
        Path::at(self.0.wrapping_add(offset(Field::FilePath)))
    }

    #[inline(always)]
    pub fn inode(self) -> Inode {
        Inode(self.get(Field::FileInode))
    }

    /// Its `FMODE_*` bits.
    #[inline(always)]
    pub fn mode(self) -> u32 {
        self.get(Field::FileMode)
    }

    /// Its `O_*` bits.
    #[inline(always)]
    pub fn flags(self) -> u32 {
        self.get(Field::FileFlags)
    }

    #[inline(always)]
    pub fn sock(self) -> Option<Sock> {
        (self.inode().kind() == Inode::SOCKET).then(|| Sock::of_socket(self.get(Field::FilePrivate)))
    }
}

impl Dentry {
    #[inline(always)]
    pub fn parent(self) -> Self {
        Self(self.get(Field::DentryParent))
    }

    /// The address and length of its name.
    #[inline(always)]
    pub fn name(self) -> (u64, u32) {
        let name = Object(self.0.wrapping_add(offset(Field::DentryName)));
        (name.get(Field::NameBytes), name.get(Field::NameLength))
    }

    #[inline(always)]
    pub fn inode(self) -> Inode {
        Inode(self.get(Field::DentryInode))
    }

    #[inline(always)]
    pub fn filesystem(self) -> SuperBlock {
        SuperBlock(self.get(Field::DentrySuper))
    }

    /// The thread whose memory this is, if it is a `/proc/TID/mem`.
    #[inline(always)]
    pub fn memory_of(self) -> Option<u32> {
        if self.filesystem().magic() != SuperBlock::PROC || read::<[u8; 4]>(self.name().0) != *b"mem\0" {
            return None;
        }
        let entry = Object(self.inode().0.wrapping_sub(offset(Field::ProcInodePublic)));
        Some(Object(entry.get(Field::ProcInodePid)).get(Field::PidNumbers))
    }
}

impl Mount {
    #[inline(always)]
    pub fn root(self) -> Dentry {
        Dentry(Object(self.0.wrapping_add(offset(Field::MountPublic))).get(Field::MountRoot))
    }

    #[inline(always)]
    pub fn parent(self) -> Self {
        Self(self.get(Field::MountParent))
    }

    #[inline(always)]
    pub fn point(self) -> Dentry {
        Dentry(self.get(Field::MountPoint))
    }

    /// Whether it is one of the kernel's own: for pipes, sockets and memfds, or a layer of an overlay.
    #[inline(always)]
    pub fn is_internal(self) -> bool {
        const MNT_NS_INTERNAL: u64 = -22_i64 as u64;
        self.get::<u64>(Field::MountNamespace) == MNT_NS_INTERNAL
    }
}

impl Inode {
    pub const DEVICE: u16 = 0o02_0000;
    pub const FOLDER: u16 = 0o04_0000;
    pub const SYMLINK: u16 = 0o12_0000;
    pub const SOCKET: u16 = 0o14_0000;

    #[inline(always)]
    pub fn kind(self) -> u16 {
        self.get::<u16>(Field::InodeMode) & 0o17_0000
    }

    #[inline(always)]
    pub fn is_deleted(self) -> bool {
        self.get::<u32>(Field::InodeLinks) == 0
    }
}

impl SuperBlock {
    const PROC: u64 = 0x9fa0;
    pub const OVERLAY: u64 = 0x794c_7630;

    #[inline(always)]
    pub fn magic(self) -> u64 {
        self.get(Field::SuperMagic)
    }

    /// Whether it was made in a user namespace, which takes no privilege.
    #[inline(always)]
    pub fn is_unshared(self) -> bool {
        Object(self.get(Field::SuperUserNamespace)).get::<u32>(Field::UserNamespaceLevel) != 0
    }
}

impl Execution {
    #[inline(always)]
    pub fn file(self) -> File {
        File(self.get(Field::ExecFile))
    }

    #[inline(always)]
    pub fn is_script(self) -> bool {
        self.get::<[u8; 2]>(Field::ExecHead) == *b"#!"
    }

    /// Whether `file` is no longer what the process asked for, but its interpreter.
    #[inline(always)]
    pub fn is_interpreter(self) -> bool {
        self.get::<u64>(Field::ExecName) != self.get::<u64>(Field::ExecInterpreter)
    }
}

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

    /// Stands for its network namespace.
    #[inline(always)]
    pub fn namespace(self) -> u64 {
        self.get(Field::SockNamespace)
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
