//! The system calls that the `compat` tier watches, by their numbers in both ABIs of each architecture.

use crate::repeat::within;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    X86_64,
    Arm64,
}

impl Arch {
    /// One probe object serves both, so the probes are told this by the loader.
    #[cfg(not(target_arch = "bpf"))]
    pub const HOST: Self = if cfg!(target_arch = "aarch64") { Self::Arm64 } else { Self::X86_64 };

    /// That of 64-bit programs, and that of 32-bit ones.
    #[inline(always)]
    pub const fn abis(self) -> [Abi; 2] {
        match self {
            Self::X86_64 => [Abi::X86_64, Abi::I386],
            Self::Arm64 => [Abi::Arm64, Abi::Arm],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abi {
    X86_64,
    /// Open to every process, through `int 0x80`.
    I386,
    Arm64,
    /// Open only to a 32-bit program, but any process can execute one.
    Arm,
}

impl Abi {
    /// Of a pointer, a `long` and a register, in bytes.
    #[inline(always)]
    pub const fn width(self) -> usize {
        if matches!(self, Self::I386 | Self::Arm) { 4 } else { 8 }
    }
}

/// Stands for a number where an ABI lacks the call.
const ABSENT: u32 = u32::MAX;

/// The newest call that was reviewed for this table. The filter refuses later ones, as an older kernel would.
pub const HIGHEST_KNOWN: u32 = 469;

macro_rules! syscalls {
    ($($name:ident = $x86_64:tt / $i386:tt / $arm64:tt / $arm:tt,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Syscall { $($name,)+ }

        impl Syscall {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            #[inline(always)]
            const fn numbers(self) -> [u32; 4] {
                match self { $(Self::$name => [$x86_64, $i386, $arm64, $arm],)+ }
            }
        }
    };
}

// In the order of `Abi`.
syscalls! {
    Open = 2 / 5 / ABSENT / 5,
    Creat = 85 / 8 / ABSENT / 8,
    Openat = 257 / 295 / 56 / 322,
    Openat2 = 437 / 437 / 437 / 437,
    OpenByHandleAt = 304 / 342 / 265 / 371,
    Truncate = 76 / 92 / 45 / 92,
    Truncate64 = ABSENT / 193 / ABSENT / 193,
    Ftruncate = 77 / 93 / 46 / 93,
    Ftruncate64 = ABSENT / 194 / ABSENT / 194,
    Unlink = 87 / 10 / ABSENT / 10,
    Unlinkat = 263 / 301 / 35 / 328,
    Rmdir = 84 / 40 / ABSENT / 40,
    Mkdir = 83 / 39 / ABSENT / 39,
    Mkdirat = 258 / 296 / 34 / 323,
    Mknod = 133 / 14 / ABSENT / 14,
    Mknodat = 259 / 297 / 33 / 324,
    Symlink = 88 / 83 / ABSENT / 83,
    Symlinkat = 266 / 304 / 36 / 331,
    Link = 86 / 9 / ABSENT / 9,
    Linkat = 265 / 303 / 37 / 330,
    Rename = 82 / 38 / ABSENT / 38,
    Renameat = 264 / 302 / 38 / 329,
    Renameat2 = 316 / 353 / 276 / 382,
    Chmod = 90 / 15 / ABSENT / 15,
    Fchmod = 91 / 94 / 52 / 94,
    Fchmodat = 268 / 306 / 53 / 333,
    Fchmodat2 = 452 / 452 / 452 / 452,
    Chown = 92 / 212 / ABSENT / 212,
    Lchown = 94 / 198 / ABSENT / 198,
    Fchown = 93 / 207 / 55 / 207,
    Chown16 = ABSENT / 182 / ABSENT / 182,
    Lchown16 = ABSENT / 16 / ABSENT / 16,
    Fchown16 = ABSENT / 95 / ABSENT / 95,
    Fchownat = 260 / 298 / 54 / 325,
    Setxattr = 188 / 226 / 5 / 226,
    Lsetxattr = 189 / 227 / 6 / 227,
    Fsetxattr = 190 / 228 / 7 / 228,
    Removexattr = 197 / 235 / 14 / 235,
    Lremovexattr = 198 / 236 / 15 / 236,
    Fremovexattr = 199 / 237 / 16 / 237,
    Setxattrat = 463 / 463 / 463 / 463,
    Removexattrat = 466 / 466 / 466 / 466,
    Utime = 132 / 30 / ABSENT / ABSENT,
    Utimes = 235 / 271 / ABSENT / 269,
    Futimesat = 261 / 299 / ABSENT / 326,
    Utimensat = 280 / 320 / 88 / 348,
    Utimensat64 = ABSENT / 412 / ABSENT / 412,
    FileSetattr = 469 / 469 / 469 / 469,
    Execve = 59 / 11 / 221 / 11,
    Execveat = 322 / 358 / 281 / 387,
    Socketcall = ABSENT / 102 / ABSENT / ABSENT,
    Bind = 49 / 361 / 200 / 282,
    Connect = 42 / 362 / 203 / 283,
    Send = ABSENT / ABSENT / ABSENT / 289,
    Sendto = 44 / 369 / 206 / 290,
    Sendmsg = 46 / 370 / 211 / 296,
    Sendmmsg = 307 / 345 / 269 / 374,
    Write = 1 / 4 / 64 / 4,
    Writev = 20 / 146 / 66 / 146,
    Pwritev2 = 328 / 379 / 287 / 393,
    Sendfile = 40 / 187 / 71 / 187,
    Sendfile64 = ABSENT / 239 / ABSENT / 239,
    Splice = 275 / 313 / 76 / 340,
    Fork = 57 / 2 / ABSENT / 2,
    Vfork = 58 / 190 / ABSENT / 190,
    Clone = 56 / 120 / 220 / 120,
    Clone3 = 435 / 435 / 435 / 435,
    Ptrace = 101 / 26 / 117 / 26,
    ProcessVmReadv = 310 / 347 / 270 / 376,
    ProcessVmWritev = 311 / 348 / 271 / 377,
    PidfdGetfd = 438 / 438 / 438 / 438,
    Ioctl = 16 / 54 / 29 / 54,
    Mount = 165 / 21 / 40 / 21,
    Fsopen = 430 / 430 / 430 / 430,
    IoSetup = 206 / 245 / 0 / 243,
    IoUringSetup = 425 / 425 / 425 / 425,
    IoUringEnter = 426 / 426 / 426 / 426,
    IoUringRegister = 427 / 427 / 427 / 427,
    RtSigreturn = 15 / 173 / 139 / 173,
    Sigreturn = ABSENT / 119 / ABSENT / 119,
}

impl Syscall {
    #[inline(always)]
    pub const fn number(self, abi: Abi) -> Option<u32> {
        let [x86_64, i386, arm64, arm] = self.numbers();
        let number = match abi {
            Abi::X86_64 => x86_64,
            Abi::I386 => i386,
            Abi::Arm64 => arm64,
            Abi::Arm => arm,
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
            || matches!(self, Self::Send | Self::Fork | Self::Vfork | Self::Clone)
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
        static BITS: [[u64; 8]; 4] = [bits(Abi::X86_64), bits(Abi::I386), bits(Abi::Arm64), bits(Abi::Arm)];
        number <= HIGHEST_KNOWN && BITS[within::<4>(abi as u32)][within::<8>(number / 64)] >> (number % 64) & 1 != 0
    }

    /// The call that `socketcall` makes for its first argument, among those of interest.
    #[inline(always)]
    pub const fn of_socketcall(selector: u64) -> Option<Self> {
        match selector {
            2 => Some(Self::Bind),
            3 => Some(Self::Connect),
            9 => Some(Self::Send),
            11 => Some(Self::Sendto),
            16 => Some(Self::Sendmsg),
            20 => Some(Self::Sendmmsg),
            _ => None,
        }
    }
}
