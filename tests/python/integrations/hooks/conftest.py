"""A developer's home folder, and a daemon whose rules go by labels.

Its policy is a stored copy of an earlier workstation pack, which users have from `init`.
"""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from instance import HERE

from .desk import Desk
from .scripted_host import HOSTS
from .servers import STRANGER, Site

POLICY = (HERE.parent / "formats/workstation-1.yaml").read_text()
SECRET = "sk7Hq2Lw9Zr4Tb6Xn1Vd8Kc3"

# Nothing of this machine's settings, such as a proxy or a package index, may reach a command.
PROFILE = f"""
unset http_proxy https_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY GIT_SSL_CAINFO
export PATH={Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin
export GIT_CONFIG_NOSYSTEM=1 PIP_CONFIG_FILE=/dev/null PIP_DISABLE_PIP_VERSION_CHECK=1
"""


def furnish(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o600)


@pytest.fixture
def home(stopped_daemon):
    stopped_daemon.use_policy(POLICY)
    snapshot = ".claude/shell-snapshots/snapshot-bash.sh"
    furnish(stopped_daemon.work, {".bash_profile": PROFILE, snapshot: PROFILE})
    furnish(stopped_daemon.work, {"code/.env": f"API_KEY={SECRET}\n"})
    return stopped_daemon.work


@pytest.fixture(params=HOSTS)
def host(request):
    return request.param


@pytest.fixture
def desk(home, daemon, host):
    return Desk(daemon, host, home / "code")


@pytest.fixture
def site():
    with closing(Site()) as server:
        yield server


@pytest.fixture
def stranger():
    with closing(Site(STRANGER)) as server:
        yield server
