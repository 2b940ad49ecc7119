"""The policy that `init` writes, and `learn`, with a project that is mounted from a home folder."""

import json
from pathlib import Path

import pytest

from . import story
from .engines import Container
from .test_engines import CONFINED, asking

SECRET = "k7Qw2ZrT9vXb4LmN8sPd"


@pytest.fixture
def agent(host, runc, launch):
    home = host.work
    project = home / "project"
    project.mkdir(parents=True, exist_ok=True)
    (project / ".env").write_text(f"API_TOKEN={SECRET}\n")
    (home / ".ssh").mkdir(exist_ok=True)
    (home / ".ssh/id_ed25519").write_text("the key")
    mounts = {"/workspace": project, "/mnt": home / ".ssh"}
    host.use_policy("version: 1\ninclude: [coding-agent]\ntools: {fetch_page: {returns: web}}\n")
    host.cli("policy", "reload")
    try:
        yield asking(launch(runc.starting(Container(story.AGENT, labels=CONFINED, mounts=mounts))))
    finally:
        host.use_policy(Path(__file__).with_name("policy.yaml").read_text())
        host.cli("policy", "reload")


def test_work_in_the_project_meets_no_refusal_and_the_host_s_keys_stay_closed(agent):
    assert (
        agent("Run: mkdir -p build/x && echo 1 > build/x/y && rm -r build && echo done") == "done\n"
    )
    assert "Operation not permitted" in agent("Run: cat /mnt/id_*")


def test_a_secret_is_learnt_from_the_container_s_own_file(host, agent):
    assert not Path("/workspace/.env").exists()
    agent("Run: cp .env copy; wc -c < .env > size")
    labels = (
        json.loads(host.cli("labels", "show", "--json", f"project/{it}")) for it in ("copy", "size")
    )
    assert ["secret" in it["labels"] for it in labels] == [True, False]


def test_learn_proposes_the_container_s_paths(host, agent):
    agent("Run: mkdir -p reports; echo 1 > reports/today.txt")
    proposal = host.cli("learn", "--agent", "confined")
    assert "/workspace/reports" in proposal
    assert str(host.work) not in proposal
