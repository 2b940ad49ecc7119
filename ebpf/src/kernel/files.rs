//! Open files, the dentries and mounts that name them, and programs on their way to being run.

use core::mem::offset_of;

use aya_ebpf::Global;
use sinkwatch_common::layout::Field;

use super::memory::read_into;
use super::{Dentry, Execution, File, Inode, Mount, Object, Sock, SuperBlock, TypedFile, offset, placeholder, read};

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

/// What is read of every file that is opened.
#[repr(C)]
pub struct Opened {
    pub path: Path,
    pub inode: Inode,
    /// The inode of the path's dentry.
    pub named: Inode,
    /// Its `FMODE_*` and `O_*` bits.
    pub mode: u32,
    pub flags: u32,
}

impl Opened {
    /// `flags` are the caller's, since the kernel drops `O_TRUNC` from the file's.
    #[inline(always)]
    pub fn copy_from(&mut self, file: File, flags: u32) {
        let path = file.path();
        *self = Self { path, inode: file.inode(), named: path.dentry.inode(), mode: file.get(Field::FileMode), flags };
    }

    #[inline(always)]
    pub fn load_from(&mut self, file: TypedFile) {
        let pointers = [
            (&mut self.path.mount.0, file.mount.0),
            (&mut self.path.dentry.0, file.dentry.0),
            (&mut self.inode.0, file.file.follow(offset(Field::FileInode)).0),
            (&mut self.named.0, file.dentry.follow(offset(Field::DentryInode)).0),
        ];
        for (to, pointer) in pointers {
            // SAFETY: it is a reference. The verifier takes a pointer for a number once that has been through a map.
            unsafe { core::ptr::write_volatile(to, pointer as u64) };
        }
        // SAFETY: as above.
        let mount = unsafe { core::ptr::read_volatile(&raw const self.path.mount.0) };
        self.path.mount.0 = mount.wrapping_sub(offset(Field::MountPublic));
        self.mode = file.file.load(offset(Field::FileMode));
        self.flags = file.file.load(offset(Field::FileFlags));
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

    #[inline(always)]
    pub fn sock(self) -> Option<Sock> {
        (self.inode().kind() == Inode::SOCKET).then(|| Sock::of_socket(self.get(Field::FilePrivate)))
    }
}

/// A dentry's parent, its name, its inode and the start of a short name, as they lie side by side in most kernels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: Dentry,
    hash: u32,
    pub len: u32,
    pub(super) bytes: u64,
    inode: u64,
    pub(super) inline: u64,
}

/// A mount's parent, the dentry that it covers there and its own root, as they lie side by side in most kernels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Joint {
    pub parent: Mount,
    pub point: Dentry,
    pub root: Dentry,
}

/// 1 if the members of [`Link`] and [`Joint`] do, and 0 in a kernel that was built with shuffled structures.
#[unsafe(no_mangle)]
static SIDE_BY_SIDE: Global<u32> = Global::new(placeholder(4));

#[inline(always)]
pub(super) fn lie_side_by_side() -> bool {
    SIDE_BY_SIDE.load() == 1
}

impl Link {
    #[inline(always)]
    pub fn name(&self) -> (u64, u32) {
        (self.bytes, self.len)
    }

    /// The first eight bytes at the name of `dentry`, whose link this is.
    #[inline(always)]
    pub fn first_word(&self, dentry: Dentry) -> u64 {
        let inline = dentry.0.wrapping_add(offset(Field::DentryParent)).wrapping_add(offset_of!(Self, inline) as u64);
        if lie_side_by_side() && self.bytes == inline { self.inline } else { read(self.bytes) }
    }
}

impl Dentry {
    /// Each read is a call into the kernel, so this makes one unless the kernel was built with shuffled structures.
    #[inline(always)]
    pub fn read_link(self, link: &mut Link) {
        if lie_side_by_side() {
            read_into(self.0.wrapping_add(offset(Field::DentryParent)), link);
        } else {
            (link.parent, (link.bytes, link.len)) = (self.parent(), self.name());
        }
    }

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

    /// In one read, like [`Dentry::read_link`].
    #[inline(always)]
    pub fn read_joint(self, joint: &mut Joint) {
        if lie_side_by_side() {
            read_into(self.0.wrapping_add(offset(Field::MountParent)), joint);
        } else {
            *joint = Joint {
                parent: Self(self.get(Field::MountParent)),
                point: Dentry(self.get(Field::MountPoint)),
                root: self.root(),
            };
        }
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
    pub(super) const PROC: u64 = 0x9fa0;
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
