"""The SDKs of the last release pass that release's own cases against this daemon."""

import json
import subprocess
import sys

import pytest

from instance import private_instance

from .conftest import ROOT, project_with
from .test_protocol import play

RELEASE = "c3f89dc54860856147516f1579c041eb7469f618"
TOPICS = ["approvals", "calls", "kernel", "kills", "memory", "outages", "texts"]


@pytest.fixture(scope="module")
def sdks(tmp_path_factory):
    git = ["git", "-c", f"safe.directory={ROOT}", "-C", ROOT, "archive", RELEASE, "sdk"]
    archive = subprocess.run(git, capture_output=True, check=False)
    if archive.returncode != 0:
        pytest.skip("this checkout does not have the release in its history")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder / "sdk"


@pytest.fixture(scope="module", params=["python", "typescript"])
def driver(request, sdks):
    if request.param == "python":
        script = sdks / "conformance/drivers/python.py"
        yield ["env", f"PYTHONPATH={sdks / 'python/src'}", sys.executable, script]
    else:
        with project_with(sdks) as project:
            yield project.node("typescript.mts")


@pytest.mark.parametrize("topic", TOPICS)
def test_the_released_sdk(sdks, driver, topic):
    path = sdks / f"conformance/cases/{topic}.json"
    for name in json.loads(path.read_text()):
        with private_instance() as daemon:
            play(daemon, driver, path, name)
