//! Loads the probes, picks the tier, and attaches programs where they outlive the daemon.

use std::fs::{self, File};
use std::os::fd::{AsFd, BorrowedFd};

use aya::maps::Map;
use aya::programs::{Lsm, ProgramError};
use aya::{Ebpf, EbpfLoader, VerifierLogLevel};
use aya_log::EbpfLogger;
use sinkwatch_common::layout::FIELDS;
use sinkwatch_common::state::AgentId;
use sinkwatch_common::syscall::Arch;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::tier::Tier;

use crate::btf::{self, Btf};
use crate::error::{Error, Result, require};
use crate::pins::{self, Pins};
use crate::sys::bpf::{self, CgroupHook};
use crate::verifier::{self, Verified};
use crate::{control, maps};

static OBJECT: &[u8] = aya::include_bytes_aligned!("../probes/sinkwatch.bpf.o");

/// Exit comes first, so that no thread is entered in the table that would not be taken out.
const PROCESS_TRACEPOINTS: [&str; 3] = ["sched_process_exit", "task_newtask", "sched_process_exec"];
const SYSCALL_TRACEPOINTS: [&str; 2] = ["sys_enter", "sys_exit"];

const CGROUP_PROGRAMS: [(&str, CgroupHook); 6] = [
    ("sock_create", CgroupHook::SockCreate),
    ("connect4", CgroupHook::Connect4),
    ("connect6", CgroupHook::Connect6),
    ("setsockopt", CgroupHook::Setsockopt),
    ("egress", CgroupHook::Egress),
    ("ingress", CgroupHook::Ingress),
];
const HOLD_SEVERED: &str = "hold_severed";

const LSM_HOOKS: [&str; 22] = [
    "file_open",
    "path_mknod",
    "path_mkdir",
    "path_unlink",
    "path_rmdir",
    "path_truncate",
    "path_chmod",
    "path_chown",
    "path_symlink",
    "path_link",
    "path_rename",
    "inode_setattr",
    "inode_setxattr",
    "inode_removexattr",
    "bprm_check_security",
    "unix_stream_connect",
    "unix_may_send",
    "socket_sendmsg",
    "ptrace_access_check",
    "sb_kern_mount",
    "file_ioctl",
    "task_alloc",
];
/// Later kernels split these off from hooks above.
const NEWER_LSM_HOOKS: [&str; 5] =
    ["file_truncate", "inode_set_acl", "inode_remove_acl", "file_ioctl_compat", "inode_file_setattr"];

/// These take effect when the maps are made, so not while agents keep the old ones alive.
#[derive(Clone, Copy, clap::Args)]
pub struct Sizes {
    /// How many threads one agent may have. All together may have an eighth more
    #[arg(long, value_name = "N", default_value_t = 32768, value_parser = clap::value_parser!(u32).range(8..=1 << 22))]
    pub max_tasks: u32,
    /// The size of the buffer for kernel events, rounded up to a power of two
    #[arg(long, value_name = "KIB", default_value_t = 8192, value_parser = clap::value_parser!(u32).range(4..=1 << 20))]
    pub ring_kib: u32,
    /// How many files may have labels, and how many the live calls may have written, under a policy with `persist`
    /// [default: 262144, or 16384 if the daemon starts without `persist` and no file has labels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(8..=1 << 24))]
    pub max_labelled_files: Option<u32>,
}

impl Sizes {
    /// The task table may be an earlier daemon's, and smaller than this one would make it.
    pub fn tasks_for_one(self, capacity: usize) -> u64 {
        u64::min(self.max_tasks.into(), (capacity - capacity / 9) as u64)
    }

    pub fn labelled_files(self) -> u32 {
        self.max_labelled_files.unwrap_or(1 << 18)
    }

    /// For a host that keeps no labels on files. Room for one takes 32 bytes even while it is not used.
    pub fn without_persistence(self) -> Self {
        Self { max_labelled_files: self.max_labelled_files.or(Some(1 << 14)), ..self }
    }
}

pub struct Probes {
    programs: Verified,
    /// With these open, the daemon's `/proc/PID/fdinfo` shows all the memory that the probes take.
    _maps: Vec<Map>,
    pins: Pins,
    pub tier: Tier,
    /// Until a thread takes it.
    pub diagnostics: Option<EbpfLogger<&'static dyn log::Log>>,
}

/// The kernel's types as aya has them, and the hooks that it would need.
type LsmNeeds = Result<(aya::Btf, Vec<&'static str>)>;

/// What the probes must know of this kernel. Reading it takes a fifth of a start, and changes nothing.
pub struct KernelTypes {
    layout: [u32; FIELDS],
    setattr_dentry: u32,

    lsm: LsmNeeds,
    /// It reads the types when it is made.
    loader: EbpfLoader<'static>,
}

impl KernelTypes {
    pub fn read() -> Result<Self> {
        let data = fs::read(btf::PATH).map_err(Error::file("read", btf::PATH))?;
        let btf = Btf::parse(&data)?;
        let lsm = lsm_hooks(&btf).and_then(|hooks| Ok((aya::Btf::from_sys_fs().map_err(Error::load)?, hooks)));
        let setattr_dentry = u32::from(btf.count_arguments("inode_setattr") == Some(3));
        Ok(Self { layout: btf.layout()?, setattr_dentry, lsm, loader: EbpfLoader::new() })
    }
}

/// The object, loaded as far as its maps.
fn load_object(types: KernelTypes, pinned: Option<&Pins>, sizes: Sizes) -> Result<(Ebpf, LsmNeeds)> {
    let KernelTypes { layout, setattr_dentry, lsm, loader } = types;
    let cpus = aya::util::nr_cpus().map_err(|(path, error)| Error::file("count the CPUs in", path)(error))?;
    let workspaces = u32::try_from(cpus * 2 + 16).map_err(Error::load)?;
    let side_by_side = u32::from(btf::lie_side_by_side(&layout));
    let trial_thread = rustix::thread::gettid().as_raw_pid();

    let mut loader = loader;
    loader
        .btf(None)
        .verifier_log_level(VerifierLogLevel::STATS)
        .override_global("ARCH", &(Arch::HOST as u32), true)
        .override_global("LAYOUT", &layout, true)
        .override_global("SIDE_BY_SIDE", &side_by_side, true)
        .override_global("WORKSPACE_COUNT", &workspaces, true)
        .override_global("TRIAL_THREAD", &trial_thread, true)
        .override_global("SETATTR_DENTRY", &setattr_dentry, true)
        .map_max_entries("WORKSPACES", workspaces)
        .map_max_entries("TASKS", sizes.max_tasks + sizes.max_tasks.div_ceil(8).max(16))
        .map_max_entries("FILE_MARKS", sizes.labelled_files())
        .map_max_entries("WRITERS", sizes.labelled_files())
        .map_max_entries("EVENTS", sizes.ring_kib.next_power_of_two() * 1024);
    for (name, pins) in maps::PINNED.into_iter().zip(pinned.into_iter().cycle()) {
        loader.map_pin_path(name, pins.map(name));
    }
    let ebpf = loader.load(OBJECT).map_err(Error::load)?;
    Ok((ebpf, lsm))
}

fn lsm_hooks(btf: &Btf) -> Result<Vec<&'static str>> {
    if let Some(missing) = LSM_HOOKS.into_iter().find(|hook| !btf.has_lsm_hook(hook)) {
        return Err(Error::Unsupported(format!(
            "the kernel has no `{missing}` hook: it needs CONFIG_BPF_LSM and CONFIG_SECURITY_PATH"
        )));
    }
    let newer = NEWER_LSM_HOOKS.into_iter().filter(|hook| btf.has_lsm_hook(hook));
    let sends_pages = btf.offset("proto_ops", "sendpage").map(|_| "file_permission");
    Ok(LSM_HOOKS.into_iter().chain(newer).chain(sends_pages).collect())
}

/// Has an LSM program refuse one open by this thread. Many kernels accept such programs and never call them.
fn try_lsm(ebpf: &mut Ebpf, needs: LsmNeeds) -> LsmNeeds {
    let (btf, hooks) = needs?;
    let trial: &mut Lsm =
        ebpf.program_mut("trial").ok_or(Error::load("`trial` is missing"))?.try_into().map_err(Error::load)?;
    let refused = |error: ProgramError| match error {
        ProgramError::LoadError { io_error, .. } => {
            Error::Unsupported(format!("the kernel refuses BPF LSM programs: {io_error}"))
        }
        other => Error::Unsupported(format!("the kernel refuses BPF LSM programs: {other}")),
    };
    trial.load("file_open", &btf).map_err(refused)?;
    let link = trial.attach().map_err(refused)?;
    let opened = File::open("/");
    trial.detach(link).map_err(Error::probe("detach", "trial"))?;
    require(
        opened.is_err_and(|error| error.raw_os_error() == Some(libc::ECANCELED)),
        "BPF LSM programs load but enforce nothing: add `bpf` to the `lsm=` list on the kernel's command line",
    )?;
    Ok((btf, hooks))
}

/// Why this host cannot have the `lsm` tier, if it cannot. Nothing stays attached.
pub fn lsm_obstacle() -> Result<Option<String>> {
    let (mut ebpf, hooks) =
        load_object(KernelTypes::read()?, None, Sizes { max_tasks: 8, ring_kib: 4, max_labelled_files: Some(8) })?;
    Ok(try_lsm(&mut ebpf, hooks).err().map(|obstacle| format!("{obstacle:#}")))
}

impl Probes {
    /// Loads over whatever an earlier daemon left pinned, and takes over from it.
    pub fn load(types: KernelTypes, pins: Pins, forced: Option<Tier>, sizes: Sizes) -> Result<Self> {
        let (mut ebpf, hooks) = load_object(types, Some(&pins), sizes)?;
        let lsm = match forced {
            Some(Tier::Lsm) => Some(
                try_lsm(&mut ebpf, hooks)
                    .map_err(|why| Error::Unsupported(format!("the lsm tier is not available: {why}")))?,
            ),
            Some(_) => None,
            None => try_lsm(&mut ebpf, hooks).inspect_err(|why| tracing::info!("using the compat tier: {why:#}")).ok(),
        };
        let (btf, hooks) = lsm.unzip();
        let (tier, hooks) = (if btf.is_some() { Tier::Lsm } else { Tier::Compat }, hooks.unwrap_or_default());

        let compat = SYSCALL_TRACEPOINTS.into_iter().chain([HOLD_SEVERED]).filter(|_| tier == Tier::Compat);
        // Small ones come last, so that no processor is left alone with a large one.
        let common =
            PROCESS_TRACEPOINTS.into_iter().chain(control::PROGRAMS).chain(CGROUP_PROGRAMS.map(|(name, _)| name));
        let needed: Vec<_> = hooks.iter().copied().chain(compat).chain(common).collect();
        let programs = verifier::verify(&mut ebpf, &needed, btf.as_ref())?;
        let diagnostics = Some(EbpfLogger::init(&mut ebpf).map_err(Error::load)?);
        // The rest of the object is megabytes of instructions, which the kernel now has.
        let names: Vec<_> = ebpf.maps().map(|(name, _)| name.to_owned()).collect();
        let maps = names.iter().filter_map(|name| ebpf.take_map(name)).collect();
        let probes = Self { programs, _maps: maps, pins, tier, diagnostics };

        PROCESS_TRACEPOINTS.into_iter().try_for_each(|name| probes.attach(name, Some(name)))?;
        hooks.into_iter().try_for_each(|hook| probes.attach(hook, None))?;
        for name in control::PROGRAMS {
            let program = probes.fd(name)?;
            pins::replace(&probes.pins.program(name), |path| bpf::pin(program, path))?;
        }
        Ok(probes)
    }

    fn fd(&self, name: &str) -> Result<BorrowedFd<'_>> {
        Ok(self.programs.get(name).ok_or_else(|| Error::probe("use", name)("it is not loaded"))?.as_fd())
    }

    /// Attaches a program that sees the whole host.
    fn attach(&self, name: &str, tracepoint: Option<&str>) -> Result<()> {
        let link = bpf::trace(self.fd(name)?, tracepoint).map_err(Error::probe("attach", name))?;
        pins::replace(&self.pins.links().join(name), |path| bpf::pin(link.as_fd(), path))
    }

    fn detach<'a>(&self, names: impl IntoIterator<Item = &'a str>) {
        for name in names {
            // It may not be attached.
            let _ = fs::remove_file(self.pins.links().join(name));
        }
    }

    /// The `compat` tier's tracepoints slow every system call of the host, so they are on only while there are agents.
    pub fn watch_syscalls(&self, on: bool) -> Result<()> {
        if on && self.tier == Tier::Compat {
            return SYSCALL_TRACEPOINTS.into_iter().try_for_each(|name| self.attach(name, Some(name)));
        }
        self.detach(SYSCALL_TRACEPOINTS);
        Ok(())
    }

    /// Drops the LSM hooks of an earlier daemon, once this one guards its agents another way.
    pub fn drop_other_tier(&self) {
        if self.tier == Tier::Compat {
            self.detach(LSM_HOOKS.into_iter().chain(NEWER_LSM_HOOKS).chain(["file_permission"]));
        }
    }

    /// Attaches the network programs to an agent's cgroup, in place of any that an earlier daemon put there.
    pub fn guard(&self, agent: AgentId, cgroup: &Cgroup, holds_severed: bool) -> Result<()> {
        let (folder, target) = (self.pins.agent(agent), cgroup.open()?);
        fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;
        let severed = (self.tier == Tier::Compat && !holds_severed).then_some((HOLD_SEVERED, CgroupHook::Egress));
        for (name, hook) in CGROUP_PROGRAMS.into_iter().chain(severed) {
            let link =
                bpf::link(self.fd(name)?, target.as_fd(), hook).map_err(Error::file("attach a probe to", &cgroup.0))?;
            pins::replace(&folder.join(name), |path| bpf::pin(link.as_fd(), path))?;
        }
        Ok(())
    }

    /// A closed socket goes on retransmitting after its agent has ended. So on a cgroup of our own, severed connections
    /// are held by an attachment that lasts as long as they do. Returns whether this tier severs any.
    pub fn hold_severed(&self, cgroup: &Cgroup) -> Result<bool> {
        if self.tier == Tier::Compat {
            bpf::attach_for_life(self.fd(HOLD_SEVERED)?, cgroup.open()?.as_fd(), CgroupHook::Egress)
                .map_err(Error::file("attach a probe to", &cgroup.0))?;
        }
        Ok(self.tier == Tier::Compat)
    }
}
