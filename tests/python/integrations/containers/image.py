"""An image of a few symlinks. Its programs come from a mount of this machine's /usr."""

import hashlib
import io
import json
import tarfile

LINKS = ("bin", "sbin", "lib", "lib64")
FOLDERS = ("usr", "etc", "tmp", "root", "var", "opt")
FILES = {"etc/passwd": "root:x:0:0::/root:/bin/sh\n", "etc/group": "root:x:0:\n"}


def archive(entries):
    """A tar of `(name, type, bytes or link)`."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, kind, content in entries:
            entry = tarfile.TarInfo(name)
            entry.type, entry.mode = kind, 0o1777 if name == "tmp" else 0o755
            if kind == tarfile.SYMTYPE:
                entry.linkname = content
            else:
                entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content) if kind == tarfile.REGTYPE else None)
    return packed.getvalue()


def layer(programs=()):
    links = [(name, tarfile.SYMTYPE, f"usr/{name}") for name in LINKS]
    folders = [(name, tarfile.DIRTYPE, b"") for name in FOLDERS]
    files = [(name, tarfile.REGTYPE, text.encode()) for name, text in FILES.items()]
    files += [(path.name, tarfile.REGTYPE, path.read_bytes()) for path in programs]
    return archive(links + folders + files)


def unpack(folder):
    folder.mkdir()
    with tarfile.open(fileobj=io.BytesIO(layer())) as tar:
        tar.extractall(folder)


def image(name, command=("sh",), programs=()):
    """As `docker save` writes it, which every engine loads."""
    files = layer(programs)
    digest = hashlib.sha256(files).hexdigest()
    config = {
        "architecture": "amd64",
        "os": "linux",
        "comment": name,
        "config": {"Env": ["PATH=/usr/sbin:/usr/bin"], "Cmd": command},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{digest}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [name], "Layers": ["layer.tar"]}]
    parts = {"layer.tar": files, "config.json": json.dumps(config).encode()}
    parts["manifest.json"] = json.dumps(manifest).encode()
    return archive((name, tarfile.REGTYPE, content) for name, content in parts.items())
