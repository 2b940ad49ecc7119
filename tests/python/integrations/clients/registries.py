"""One small package, `pad`, as each of npm, PyPI and crates.io would serve it."""

import base64
import hashlib
import io
import json
import tarfile
import zipfile


def tarball(folder: str, files: dict[str, str]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def npm() -> dict:
    manifest = {"name": "pad", "version": "1.0.0"}
    code = "module.exports = (text, width) => text.padStart(width)\n"
    package = tarball("package", {"package.json": json.dumps(manifest), "index.js": code})
    place = "registry.npmjs.org/pad/-/pad-1.0.0.tgz"
    digest = base64.b64encode(hashlib.sha512(package).digest()).decode()
    version = {**manifest, "dist": {"tarball": f"https://{place}", "integrity": f"sha512-{digest}"}}
    listing = {"name": "pad", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": version}}
    return {"registry.npmjs.org/pad": json.dumps(listing), place: package}


def pypi() -> dict:
    wheel, about = io.BytesIO(), "pad-1.0.dist-info"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("pad.py", "def pad(text, width):\n    return text.rjust(width)\n")
        archive.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\nName: pad\nVersion: 1.0\n")
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{about}/RECORD", "")
    place = "files.pythonhosted.org/packages/pad-1.0-py3-none-any.whl"
    listing = f'<!DOCTYPE html><a href="https://{place}">pad</a>'
    return {"pypi.org/simple/pad/": listing, place: wheel.getvalue()}


def crates() -> dict:
    manifest = '[package]\nname = "pad"\nversion = "1.0.0"\nedition = "2021"\n'
    code = 'pub fn pad(text: &str, width: usize) -> String { format!("{text:>width$}") }\n'
    crate = tarball("pad-1.0.0", {"Cargo.toml": manifest, "src/lib.rs": code})
    entry = {"name": "pad", "vers": "1.0.0", "deps": [], "features": {}, "yanked": False}
    return {
        "index.crates.io/config.json": json.dumps({"dl": "https://static.crates.io/crates"}),
        "index.crates.io/3/p/pad": json.dumps(
            {**entry, "cksum": hashlib.sha256(crate).hexdigest()}
        ),
        "static.crates.io/crates/pad/1.0.0/download": crate,
    }
