//! The system calls that the `compat` tier watches, by their numbers in both ABIs of an x86-64 kernel.

use crate::repeat::within;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abi {
    X86_64,
    /// Open to every process, through `int 0x80`.
    I386,
}

/// Stands for a number where an ABI lacks the call.
const ABSENT: u32 = u32::MAX;

/// The newest call that was reviewed for this table. The filter refuses later ones, as an older kernel would.
pub const HIGHEST_KNOWN: u32 = 469;

macro_rules! syscalls {
    ($($name:ident = $x86_64:tt / $i386:tt,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Syscall { $($name,)+ }

        impl Syscall {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            #[inline(always)]
            const fn numbers(self) -> (u32, u32) {
                match self { $(Self::$name => ($x86_64, $i386),)+ }
            }
        }
    };
}

syscalls! {
    Open = 2 / 5,
    Creat = 85 / 8,
    Openat = 257 / 295,
    Openat2 = 437 / 437,
    OpenByHandleAt = 304 / 342,
    Truncate = 76 / 92,
    Truncate64 = ABSENT / 193,
    Ftruncate = 77 / 93,
    Ftruncate64 = ABSENT / 194,
    Unlink = 87 / 10,
    Unlinkat = 263 / 301,
    Rmdir = 84 / 40,
    Mkdir = 83 / 39,
    Mkdirat = 258 / 296,
    Mknod = 133 / 14,
    Mknodat = 259 / 297,
    Symlink = 88 / 83,
    Symlinkat = 266 / 304,
    Link = 86 / 9,
    Linkat = 265 / 303,
    Rename = 82 / 38,
    Renameat = 264 / 302,
    Renameat2 = 316 / 353,
    Chmod = 90 / 15,
    Fchmod = 91 / 94,
    Fchmodat = 268 / 306,
    Fchmodat2 = 452 / 452,
    Chown = 92 / 212,
    Lchown = 94 / 198,
    Fchown = 93 / 207,
    Chown16 = ABSENT / 182,
    Lchown16 = ABSENT / 16,
    Fchown16 = ABSENT / 95,
    Fchownat = 260 / 298,
    Setxattr = 188 / 226,
    Lsetxattr = 189 / 227,
    Fsetxattr = 190 / 228,
    Removexattr = 197 / 235,
    Lremovexattr = 198 / 236,
    Fremovexattr = 199 / 237,
    Setxattrat = 463 / 463,
    Removexattrat = 466 / 466,
    Utime = 132 / 30,
    Utimes = 235 / 271,
    Futimesat = 261 / 299,
    Utimensat = 280 / 320,
    Utimensat64 = ABSENT / 412,
    FileSetattr = 469 / 469,
    Execve = 59 / 11,
    Execveat = 322 / 358,
    Socketcall = ABSENT / 102,
    Bind = 49 / 361,
    Connect = 42 / 362,
    Sendto = 44 / 369,
    Sendmsg = 46 / 370,
    Sendmmsg = 307 / 345,
    Write = 1 / 4,
    Writev = 20 / 146,
    Pwritev2 = 328 / 379,
    Sendfile = 40 / 187,
    Sendfile64 = ABSENT / 239,
    Splice = 275 / 313,
    Fork = 57 / 2,
    Vfork = 58 / 190,
    Clone = 56 / 120,
    Clone3 = 435 / 435,
    Ptrace = 101 / 26,
    ProcessVmReadv = 310 / 347,
    ProcessVmWritev = 311 / 348,
    PidfdGetfd = 438 / 438,
    Ioctl = 16 / 54,
    Mount = 165 / 21,
    Fsopen = 430 / 430,
    IoSetup = 206 / 245,
    IoUringSetup = 425 / 425,
    IoUringEnter = 426 / 426,
    IoUringRegister = 427 / 427,
    RtSigreturn = 15 / 173,
    Sigreturn = ABSENT / 119,
}

impl Syscall {
    #[inline(always)]
    pub const fn number(self, abi: Abi) -> Option<u32> {
        let number = match abi {
            Abi::X86_64 => self.numbers().0,
            Abi::I386 => self.numbers().1,
        };
        if number == ABSENT { None } else { Some(number) }
    }

    #[inline(always)]
    pub fn is(self, abi: Abi, number: u32) -> bool {
        self.number(abi) == Some(number)
    }

    pub fn identify(abi: Abi, number: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|syscall| syscall.is(abi, number))
    }

    /// Whether only the tracepoints watch it, so that it never waits for the supervisor.
    pub const fn is_unfiltered(self) -> bool {
        matches!(self, Self::Write | Self::Writev | Self::Pwritev2 | Self::Sendfile | Self::Sendfile64 | Self::Splice)
            || matches!(self, Self::Fork | Self::Vfork | Self::Clone)
    }

    /// Whether the call with this number can wait for the supervisor.
    #[inline(always)]
    pub fn can_wait(abi: Abi, number: u32) -> bool {
        const fn bits(abi: Abi) -> [u64; 8] {
            let (mut bits, mut index) = ([0; 8], 0);
            while index < Syscall::ALL.len() {
                let syscall = Syscall::ALL[index];
                if let (Some(number), false) = (syscall.number(abi), syscall.is_unfiltered()) {
                    bits[number as usize / 64] |= 1 << (number % 64);
                }
                index += 1;
            }
            bits
        }
        static BITS: [[u64; 8]; 2] = [bits(Abi::X86_64), bits(Abi::I386)];
        number <= HIGHEST_KNOWN && BITS[within::<2>(abi as u32)][within::<8>(number / 64)] >> (number % 64) & 1 != 0
    }

    /// The call that `socketcall` makes for its first argument, among those of interest.
    #[inline(always)]
    pub const fn of_socketcall(selector: u64) -> Option<Self> {
        match selector {
            2 => Some(Self::Bind),
            3 => Some(Self::Connect),
            9 => Some(Self::Write),
            11 => Some(Self::Sendto),
            16 => Some(Self::Sendmsg),
            20 => Some(Self::Sendmmsg),
            _ => None,
        }
    }
}
