//! Runs a job as root under one of Debian's kernels in QEMU, with the host's files as a read-only root.

mod flavour;
mod initramfs;
mod kernel;
mod programs;
pub mod systemd;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use self::flavour::Flavour;
use self::kernel::Kernel;
use crate::arch::Arch;
use crate::folders::{self, Folders};
use crate::job::Job;
use crate::setup::apt;

const MODULES: [&str; 10] = [
    "virtio_pci",
    "virtio_console",
    "9pnet_virtio",
    "9p",
    "overlay",
    "veth",
    "loop",
    "crc32c_generic",
    "btrfs",
    "tcp_diag",
];

/// The exit status of `timeout` when the time is up.
const TIMED_OUT: u8 = 124;

pub struct Guest {
    flavour: Flavour,
    kernel: Kernel,
    /// What it has in place of the host's /usr, if it is of another architecture.
    programs: Option<PathBuf>,
    kvm: bool,
    counts_instructions: bool,
    visible: [PathBuf; 3],
}

impl Guest {
    /// Gets QEMU and the kernel ready. Every `run` then boots afresh.
    pub fn prepare(folders: &Folders, flavour: Flavour) -> Result<Self> {
        let arch = flavour.arch();
        let is_native = arch == Arch::HOST;
        ensure!(is_native || arch == Arch::Arm64, "the {flavour} guest needs an x86-64 host: choose an arm64 kernel");
        apt::provide(&[(&emulator(arch), if arch == Arch::Arm64 { "qemu-system-arm" } else { "qemu-system-x86" })])?;
        let kernel = Kernel::fetch(folders, flavour, &MODULES)?;
        let programs = (!is_native).then(|| programs::fetch(folders, arch)).transpose()?;
        let visible = [&folders.root, &folders.target, &folders.cache].map(PathBuf::clone);
        let mut guest = Self { flavour, kernel, programs, kvm: true, counts_instructions: false, visible };
        guest.kvm = is_native && guest.boots_with_kvm(&folders.cache.join("accelerator"))?;
        Ok(guest)
    }

    /// If the processor is emulated, has its clock advance a nanosecond for each instruction. Returns whether it is.
    pub fn count_instructions(&mut self) -> bool {
        self.counts_instructions = !self.kvm;
        self.counts_instructions
    }

    /// Returns the job's exit status. Its output is passed on as it comes.
    pub fn run(
        &self,
        job: &Job,
        timeout: Duration,
        mut stdout: impl Write,
        mut stderr: impl Write + Send,
    ) -> Result<u8> {
        let mut job = job.clone().with("SINKWATCH_TEST_GUEST", "1").with("SINKWATCH_TEST_TIER", self.flavour.tier());
        if self.programs.is_some() {
            job = job.with("PATH", programs::PATH);
        }
        let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
        let scratch = scratch.path();
        folders::write(&scratch.join("initramfs"), initramfs::pack(&self.kernel, &job, &self.visible)?)?;

        let mut qemu = self.qemu(scratch, timeout).spawn().context("cannot start QEMU")?;
        let (output, errors) = qemu.stdout.take().zip(qemu.stderr.take()).context("QEMU has no pipes")?;
        let relayed = thread::scope(|scope| {
            scope.spawn(|| relay(errors, &mut stderr));
            relay(output, &mut stdout)
        });
        let exit = qemu.wait().context("cannot wait for QEMU")?;
        relayed.context("cannot pass on the guest's output")?;

        let report = |name| String::from_utf8_lossy(&fs::read(scratch.join(name)).unwrap_or_default()).into_owned();
        if let Ok(status) = report("status").trim().parse() {
            return Ok(status);
        }
        let (flavour, console) = (self.flavour, report("console"));
        let console = if console.trim().is_empty() { String::new() } else { format!(". Its console:\n{console}") };
        ensure!(exit.code() == Some(TIMED_OUT.into()), "the {flavour} guest stopped early (QEMU: {exit}){console}");
        writeln!(stderr, "xtask: stopped the {flavour} guest after {} s{console}", timeout.as_secs())?;
        Ok(TIMED_OUT)
    }

    /// What every guest has. It boots the file `initramfs` in `scratch`, and writes `console` there.
    fn machine(&self, scratch: &Path, timeout: Duration) -> Command {
        // A separate process keeps the time, so that QEMU ends even if xtask is killed.
        let (mut qemu, arch) = (Command::new("timeout"), self.flavour.arch());
        qemu.args(["--foreground", "--kill-after=5", &timeout.as_secs().to_string(), &emulator(arch)]);
        // Without RDRAND the first `getrandom` waits for entropy.
        // With two emulated CPUs, one can run stale code while the kernel patches itself, and the guest crashes.
        // The Cortex-A72 runs 32-bit programs, and has no pointer authentication, which is slow to emulate.
        let (board, emulated) = match arch {
            Arch::Amd64 => ("pc", "Nehalem,+rdrand"),
            Arch::Arm64 => ("virt,gic-version=max", "cortex-a72"),
        };
        let (accelerator, cpu, count) = if self.kvm { ("kvm", "host", "2") } else { ("tcg", emulated, "1") };
        qemu.args(["-machine", board, "-accel", accelerator, "-cpu", cpu, "-smp", count, "-m", "3G"])
            .args(["-nodefaults", "-nic", "none", "-display", "none", "-serial", "file:console"])
            .args(["-initrd", "initramfs", "-kernel"])
            .arg(self.kernel.folder.join("vmlinuz"));
        if self.counts_instructions {
            qemu.args(["-icount", "shift=0"]);
        }
        qemu.current_dir(scratch).stdin(Stdio::null()).stdout(Stdio::piped());
        qemu
    }

    fn qemu(&self, scratch: &Path, timeout: Duration) -> Command {
        let mut qemu = self.machine(scratch, timeout);
        qemu.args(["-no-reboot", "-append", &self.flavour.command_line()]).args(["-device", "virtio-serial-pci"]);
        let programs = self.programs.iter().flat_map(|usr| programs::FOLDERS.map(|name| (name, usr.join(name))));
        for (tag, path) in [("host", PathBuf::from("/"))].into_iter().chain(programs) {
            let path = path.display().to_string().replace(',', ",,");
            let share = format!("local,path={path},mount_tag={tag},readonly=on,security_model=none,multidevs=remap");
            qemu.args(["-virtfs", &share]);
        }
        for (port, path) in [("stdout", "/dev/stdout"), ("stderr", "/dev/stderr"), ("status", "status")] {
            qemu.args(["-chardev", &format!("file,id={port},path={path}")]);
            qemu.args(["-device", &format!("virtserialport,chardev={port},name={port}")]);
        }
        qemu.stderr(Stdio::piped());
        qemu
    }

    /// Inside another virtual machine /dev/kvm may open and guests still crash, so only a boot tells.
    fn boots_with_kvm(&self, memo: &Path) -> Result<bool> {
        if File::options().read(true).write(true).open("/dev/kvm").is_err() {
            return Ok(false);
        }
        if let Ok(accelerator) = fs::read_to_string(memo) {
            return Ok(accelerator.trim() == "kvm");
        }
        let trial = self.run(&Job::new("/", ["true"]), Duration::from_secs(15), io::sink(), io::sink());
        let boots = trial.is_ok_and(|status| status == 0);
        let accelerator = if boots { "kvm" } else { "tcg" };
        eprintln!("xtask: tried KVM, and guests will use {accelerator}. Delete {} to try again", memo.display());
        folders::write(memo, accelerator)?;
        Ok(boots)
    }
}

fn emulator(arch: Arch) -> String {
    format!("qemu-system-{}", arch.machine())
}

/// Closes `pipe` also on failure: QEMU would block on one that is open and never read.
fn relay(mut pipe: impl Read, to: &mut impl Write) -> io::Result<()> {
    io::copy(&mut pipe, to)?;
    to.flush()
}
