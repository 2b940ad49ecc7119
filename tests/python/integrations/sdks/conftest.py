"""Installs the packed TypeScript SDK outside the checkout. Every test here uses that copy."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]


class Project:
    """Somebody's npm project, which depends on the tarball."""

    def __init__(self, scratch, packages, sdks):
        self.folder = scratch / "project"
        self.packages = packages
        self._sdks = sdks
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(scratch)}
        self.folder.mkdir()
        (self.folder / "package.json").write_text("{}")
        self.run("npm", "install", "--offline", "--no-audit", self._pack(scratch / "checkout"))
        self.installed = sorted(path.name for path in (self.folder / "node_modules").glob("[!.]*"))
        for name in ("ai", "@mastra", "@types", "zod"):
            (self.folder / "node_modules" / name).symlink_to(packages / name)
        shutil.copytree(HERE / "agents", self.folder / "agents")
        shutil.copytree(ROOT / "examples/frameworks/typescript", self.folder / "examples")
        shutil.copy(sdks / "conformance/drivers/typescript.mts", self.folder)

    def node(self, script, *args):
        return ["env", "MASTRA_TELEMETRY_DISABLED=1", "node", self.folder / script, *map(str, args)]

    def run(self, *command, cwd=None):
        options = {"env": self._environment, "capture_output": True, "text": True}
        done = subprocess.run(command, cwd=cwd or self.folder, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def _pack(self, checkout):
        """Packs a copy, so that root builds nothing in the real checkout."""
        source = checkout / "sdk/typescript"
        built = shutil.ignore_patterns("node_modules", "dist", "*.tgz")
        shutil.copytree(self._sdks / "typescript", source, ignore=built)
        for licence in ROOT.glob("LICENSE-*"):
            shutil.copy(licence, checkout)
        (source / "node_modules").symlink_to(self.packages)
        self.run("npm", "pack", cwd=source)
        return next(source.glob("*.tgz"))


@contextmanager
def project_with(sdks):
    packages = (ROOT / "node_modules").resolve()
    if not packages.is_dir():
        pytest.fail("these tests need the npm packages; run `cargo xtask test`")
    with tempfile.TemporaryDirectory(prefix="sw-ts-") as scratch:
        yield Project(Path(scratch), packages, sdks)


@pytest.fixture(scope="session")
def project():
    with project_with(ROOT / "sdk") as made:
        yield made
