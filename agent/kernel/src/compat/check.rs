//! Puts an intent to the probes, as one question or several.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;

use bytemuck::Zeroable;
use rustix::fs::FileType;
use rustix::io::Errno;
use sinkwatch_common::control::{Outcome, Question, Stage, Whereabouts};
use sinkwatch_common::event::Op;
use sinkwatch_common::state::Piece;
use sinkwatch_host::process::status_numbers;

use super::decode::{Given, Intent};
use super::permission;
use super::resolve::{Found, Last, Lookup, resolve};
use super::tracee::Tracee;

/// The probes take no more either.
const MAX_ARGUMENT_BYTES: usize = 1 << 20;
/// As in the kernel.
const MAX_INTERPRETERS: usize = 5;

pub enum Refusal {
    /// Memory that we cannot read may be memory that the kernel can, so such a call is failed, not let through.
    Fail(Errno),
    Kill,
}

impl From<Errno> for Refusal {
    fn from(errno: Errno) -> Self {
        Self::Fail(errno)
    }
}

type Verdict = Result<(), Refusal>;

pub struct SyscallCheck<'a> {
    pub tracee: &'a Tracee<'a>,
    /// Fills in who is asking, and runs the probe.
    pub ask: &'a dyn Fn(Question) -> Outcome,
}

fn whereabouts(found: &Found) -> Whereabouts {
    let (file, leaf) = match found {
        Found::File(file) => (Some(file), &[][..]),
        Found::Vacant(folder, leaf) | Found::Opaque(folder, leaf) => (Some(folder), &leaf[..]),
        Found::Nothing | Found::Unknown => (None, &[][..]),
    };
    match file.zip(Piece::new(leaf)) {
        Some((file, leaf)) => Whereabouts { fd: file.as_raw_fd().into(), leaf },
        None => Whereabouts { fd: Question::UNKNOWN, leaf: Piece::zeroed() },
    }
}

fn question(op: Op, stage: Stage, target: &Found) -> Question {
    Question { op: op as u32, stage: stage as u32, target: whereabouts(target), ..Question::zeroed() }
}

fn is_absent(found: &Found) -> bool {
    matches!(found, Found::Vacant(..) | Found::Nothing)
}

fn is_unmakeable(found: &Found) -> bool {
    matches!(found, Found::File(_) | Found::Nothing)
}

/// The program that a script's first line names.
fn interpreter_of(script: &OwnedFd) -> Option<Vec<u8>> {
    let path = format!("/proc/self/fd/{}", script.as_raw_fd());
    let mut head = Vec::new();
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?.take(256).read_to_end(&mut head).ok()?;
    let line = head.strip_prefix(b"#!")?.split(|byte| b"\n\0".contains(byte)).next()?;
    line.split(|byte| b" \t".contains(byte)).find(|word| !word.is_empty()).map(<[u8]>::to_vec)
}

fn look_up(tracee: &Tracee, given: Given, in_folder: bool, makes: bool) -> Result<Found, Errno> {
    let path = given.path.map(|address| tracee.path(address)).transpose()?;
    if path.as_ref().is_some_and(Vec::is_empty) && !given.may_be_empty {
        return Ok(Found::Nothing);
    }
    let path = &path.unwrap_or_default();
    Ok(resolve(tracee, &Lookup { folder: given.folder, path, last: given.last, in_folder, makes }))
}

impl SyscallCheck<'_> {
    pub fn judge(&self, intent: Intent) -> Verdict {
        match intent {
            Intent::Open { given, flags, in_folder } => self.open(given, flags, in_folder),
            Intent::Change(op, given) => match self.find(given)? {
                target if is_absent(&target) => Ok(()),
                target => self.put(question(op, Stage::Only, &target)),
            },
            Intent::ChangeUnknown(op) => self.put(question(op, Stage::Only, &Found::Unknown)),
            Intent::Make(op, given) => self.make(op, &self.find_or_make(given)?),
            Intent::Link { from, to } => match (self.find(from)?, self.find_or_make(to)?) {
                (from, to) if is_absent(&from) || is_unmakeable(&to) => Ok(()),
                (from, to) => self.relocate(Op::Link, &from, &to),
            },
            Intent::Rename { from, to, flags } => self.rename(&self.find(from)?, &self.find_or_make(to)?, flags),
            Intent::Exec { given, arguments } => self.exec(given, arguments),
            Intent::Reach(op, addresses) => addresses.into_iter().try_for_each(|(at, len)| self.reach(op, at, len)),
            Intent::Bind { address, len } => match self.unix_name(address, len)? {
                Some(name) if name[0] != 0 => self.make(Op::Create, &self.find_path(&name, Last::Entry)),
                _ => Ok(()),
            },
            Intent::Trace(pid) => self.guard(Op::Trace, pid.filter(|_| self.shares_our_pids()).unwrap_or(0)),
            Intent::Inject => self.guard(Op::Inject, 0),
            Intent::Mount(kind) if self.tracee.path(kind)? == b"overlay" => self.guard(Op::Mount, 0),
            Intent::Mount(_) | Intent::Nothing => Ok(()),
        }
    }

    fn put(&self, question: Question) -> Verdict {
        match (self.ask)(question) {
            Outcome::Proceed => Ok(()),
            Outcome::Refuse => Err(Errno::PERM.into()),
            Outcome::Kill => Err(Refusal::Kill),
        }
    }

    fn find(&self, given: Given) -> Result<Found, Errno> {
        look_up(self.tracee, given, false, false)
    }

    fn find_or_make(&self, given: Given) -> Result<Found, Errno> {
        look_up(self.tracee, given, false, true)
    }

    /// For a path that ends at its first NUL, if it has one.
    fn find_path(&self, path: &[u8], last: Last) -> Found {
        let path = path.split(|&byte| byte == 0).next().unwrap_or_default();
        resolve(self.tracee, &Lookup { folder: libc::AT_FDCWD, path, last, in_folder: false, makes: true })
    }

    fn make(&self, op: Op, target: &Found) -> Verdict {
        if is_unmakeable(target) { Ok(()) } else { self.put(question(op, Stage::Only, target)) }
    }

    fn rename(&self, from: &Found, to: &Found, flags: u64) -> Verdict {
        let has = |flag: u32| flags & u64::from(flag) != 0;
        if is_absent(from) || matches!(to, Found::Nothing) || (has(libc::RENAME_NOREPLACE) && is_unmakeable(to)) {
            return Ok(());
        }
        if has(libc::RENAME_EXCHANGE) && !is_absent(to) {
            self.relocate(Op::Rename, to, from)?;
        }
        self.relocate(Op::Rename, from, to)
    }

    fn relocate(&self, op: Op, from: &Found, to: &Found) -> Verdict {
        self.put(Question { source: whereabouts(from), ..question(op, Stage::Only, to) })
    }

    fn guard(&self, op: Op, other: u32) -> Verdict {
        self.put(Question { other, ..question(op, Stage::Only, &Found::Nothing) })
    }

    fn shares_our_pids(&self) -> bool {
        status_numbers(self.tracee.tid, "NSpid").is_some_and(|ids| ids.len() == 1)
    }

    fn open(&self, given: Given, flags: i32, in_folder: bool) -> Verdict {
        let has = |flag| flags & flag == flag;
        if has(libc::O_PATH) {
            return Ok(());
        }
        let target = match look_up(self.tracee, given, in_folder, has(libc::O_CREAT))? {
            // The kernel names such a file after its inode.
            Found::File(folder) if has(libc::O_TMPFILE) => Found::Vacant(folder, b"#0".to_vec()),
            Found::File(_) if has(libc::O_CREAT | libc::O_EXCL) => return Ok(()),
            Found::Vacant(..) if !has(libc::O_CREAT) => return Ok(()),
            Found::Nothing => return Ok(()),
            target => target,
        };
        let access = flags & libc::O_ACCMODE;
        let write = match target {
            Found::Vacant(..) => Some(Op::Create),
            Found::Opaque(..) | Found::Unknown if has(libc::O_CREAT) => Some(Op::Create),
            _ if has(libc::O_TRUNC) => Some(Op::Truncate),
            _ => (access != libc::O_RDONLY).then_some(Op::Open),
        };
        for op in (access != libc::O_WRONLY).then_some(Op::Read).into_iter().chain(write) {
            if (self.ask)(question(op, Stage::Trial, &target)) == Outcome::Proceed {
                continue;
            }
            // What the kernel would refuse by itself is no violation, and gets the kernel's error.
            if matches!(target, Found::File(_)) {
                permission::try_open(self.tracee, flags, |tracee| {
                    look_up(tracee, given, in_folder, false).unwrap_or(Found::Unknown)
                })?;
            }
            self.put(question(op, Stage::Before, &target))?;
        }
        Ok(())
    }

    /// Each ended by a NUL. None if there are too many, or they cannot be read.
    fn arguments(&self, vector: u64) -> Option<Vec<u8>> {
        let mut strings = Vec::new();
        for index in (0..).take_while(|_| vector != 0) {
            let pointer = self.tracee.word(vector, index).ok()?;
            if pointer == 0 {
                break;
            }
            strings.extend(self.tracee.string(pointer, MAX_ARGUMENT_BYTES - strings.len()).ok()?);
            strings.push(0);
        }
        Some(strings)
    }

    fn exec(&self, given: Given, vector: u64) -> Verdict {
        let mut program = self.find(given)?;
        if is_absent(&program) {
            return Ok(());
        }
        let arguments = self.arguments(vector);
        let range = arguments.as_ref().map(|strings| strings.as_ptr_range());
        let (arguments_start, arguments_end) =
            range.map_or((0, 0), |range| (range.start.expose_provenance() as u64, range.end.addr() as u64));

        for depth in 0..=MAX_INTERPRETERS {
            let next = match &program {
                Found::File(file) => match rustix::fs::fstat(file)?.st_mode {
                    mode if FileType::from_raw_mode(mode) == FileType::RegularFile && mode & 0o111 != 0 => {
                        interpreter_of(file)
                    }
                    _ => return Ok(()),
                },
                Found::Vacant(..) | Found::Nothing => return Ok(()),
                Found::Opaque(..) | Found::Unknown => None,
            };
            // The tracepoint that logs an exec sees only the last interpreter.
            let stage = if next.is_some() { Stage::Only } else { Stage::Before };
            let interpreter = u64::from(depth != 0);
            self.put(Question { arguments_start, arguments_end, interpreter, ..question(Op::Exec, stage, &program) })?;
            let Some(next) = next else { break };
            program = self.find_path(&next, Last::Follow);
        }
        Ok(())
    }

    /// The `sun_path` of a Unix socket address, if this is one and it is not empty.
    fn unix_name(&self, address: u64, len: u64) -> Result<Option<Vec<u8>>, Errno> {
        let len = (len & 0xffff_ffff) as usize;
        // The kernel cuts an over-long address in a message header to 128 bytes, which is too long for a Unix socket.
        if address == 0 || !(3..=size_of::<libc::sockaddr_un>()).contains(&len) {
            return Ok(None);
        }
        if self.tracee.number(address, 2)? != u64::from(libc::AF_UNIX.cast_unsigned()) {
            return Ok(None);
        }
        self.tracee.bytes(address.wrapping_add(2), len - 2).map(Some)
    }

    fn reach(&self, op: Op, address: u64, len: u64) -> Verdict {
        let Some(name) = self.unix_name(address, len)? else { return Ok(()) };
        let stage = if op == Op::Connect { Stage::Before } else { Stage::Only };
        if let Some(leaf) = name.strip_prefix(b"\0").and_then(Piece::new) {
            let target = Whereabouts { fd: Question::ABSTRACT, leaf };
            return self.put(Question { target, ..question(op, stage, &Found::Nothing) });
        }
        match self.find_path(&name, Last::Follow) {
            target if is_absent(&target) || target.kind().is_some_and(|kind| kind != FileType::Socket) => Ok(()),
            target => self.put(question(op, stage, &target)),
        }
    }
}
