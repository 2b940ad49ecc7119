//! The kernel fields that the probes read. The loader finds their offsets in the running kernel's BTF, so that one
//! compiled object serves every kernel.

use crate::syscall::Arch;

/// A structure and a member. The member `sizeof` is the structure's end.
type Name = (&'static str, &'static str);

macro_rules! fields {
    ($($variant:ident = $($structure:ident . $member:ident)/+,)+) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Field { $($variant,)+ }

        const NAMES: &[&[Name]] = &[$(&[$((stringify!($structure), stringify!($member)),)+],)+];
    };
}

// Where there are two names, they are in the order of `Arch`.
fields! {
    TaskTid = task_struct.pid,
    TaskPid = task_struct.tgid,
    TaskFlags = task_struct.flags,
    TaskMemory = task_struct.mm,
    TaskFiles = task_struct.files,
    TaskFolders = task_struct.fs,
    FoldersRoot = fs_struct.root,
    TaskSignal = task_struct.signal,
    TaskParent = task_struct.real_parent,
    TaskCredentials = task_struct.cred,
    TaskOwnCredentials = task_struct.real_cred,
    TaskThreadInfo = task_struct.thread_info,
    TaskSeccomp = task_struct.seccomp,
    SeccompMode = seccomp.mode,
    SyscallMode = thread_info.status / pt_regs.pstate,
    SyscallNumber = pt_regs.orig_ax / pt_regs.syscallno,
    SyscallOverwritten = pt_regs.orig_ax / pt_regs.orig_x0,
    RegistersInstruction = pt_regs.ip / pt_regs.pc,
    SignalLive = signal_struct.live,
    MemoryProgram = mm_struct.exe_file,
    MemoryArgumentsStart = mm_struct.arg_start,
    MemoryArgumentsEnd = mm_struct.arg_end,
    MemoryEnvironmentEnd = mm_struct.env_end,
    FilesTable = files_struct.fdt,
    TableSize = fdtable.max_fds,
    TableFiles = fdtable.fd,
    FilePath = file.f_path,
    FileInode = file.f_inode,
    FileMode = file.f_mode,
    FileFlags = file.f_flags,
    FilePrivate = file.private_data,
    PathMount = path.mnt,
    PathDentry = path.dentry,
    DentryParent = dentry.d_parent,
    DentryName = dentry.d_name,
    DentryInode = dentry.d_inode,
    DentrySuper = dentry.d_sb,
    NameLength = qstr.len,
    NameBytes = qstr.name,
    MountPublic = mount.mnt,
    MountParent = mount.mnt_parent,
    MountPoint = mount.mnt_mountpoint,
    MountNamespace = mount.mnt_ns,
    MountRoot = vfsmount.mnt_root,
    InodeMode = inode.i_mode,
    InodeLinks = inode.i_nlink,
    InodeSuper = inode.i_sb,
    InodeNumber = inode.i_ino,
    InodeGeneration = inode.i_generation,
    InodeSize = inode.sizeof,
    SuperDevice = super_block.s_dev,
    SuperUuid = super_block.s_uuid,
    SuperMagic = super_block.s_magic,
    SuperUserNamespace = super_block.s_user_ns,
    UserNamespaceLevel = user_namespace.level,
    ProcInodePid = proc_inode.pid,
    ProcInodePublic = proc_inode.vfs_inode,
    PidNumbers = pid.numbers,
    ExecFile = linux_binprm.file,
    ExecHead = linux_binprm.buf,
    ExecName = linux_binprm.filename,
    ExecInterpreter = linux_binprm.interp,
    SocketSock = socket.sk,
    SockFamily = sock_common.skc_family,
    SockPeer4 = sock_common.skc_daddr,
    SockPeer6 = sock_common.skc_v6_daddr,
    SockPeerPort = sock_common.skc_dport,
    SockPorts = sock_common.skc_portpair,
    SockNamespace = sock_common.skc_net,
    SockCookie = sock_common.skc_cookie,
    SockProtocol = sock.sk_protocol,
    SockType = sock.sk_type,
    SockBacklog = sock.sk_max_ack_backlog,
    UnixAddress = unix_sock.addr,
    UnixPath = unix_sock.path,
    UnixPeer = unix_sock.peer,
    UnixAddressLength = unix_address.len,
    UnixAddressName = unix_address.name,
}

pub const FIELDS: usize = NAMES.len();

impl Field {
    /// That of each field, in order.
    pub fn names(arch: Arch) -> impl Iterator<Item = Name> {
        NAMES.iter().map(move |names| *names.get(arch as usize).unwrap_or(&names[0]))
    }
}
