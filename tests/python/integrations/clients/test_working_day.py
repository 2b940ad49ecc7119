"""Under the packs as `init` writes them, honest work is neither refused nor asked about."""

import os

import pytest

from . import day, registries
from .person import answering
from .test_attacks import SETTINGS


@pytest.fixture
def _workplace(client, account, internet):
    internet.pages |= day.PAGES | registries.npm() | registries.pypi() | registries.crates()
    internet.repository("github.com/acme/examples", day.EXAMPLES)
    for name, files in day.PROJECTS.items():
        link = internet.repository(
            f"git.shop.example/team/{name}", {**files, ".gitignore": day.IGNORED}
        )
        account.check("git", "clone", link, folder=account.home)
        account.write({f"{name}/.env": day.ENV})
        client.trust(account.home / name)
    account.install(os.environ["SINKWATCH_RUST"], account.programs / "rust")
    account.environment["PATH"] += f":{account.programs}/rust/bin"
    # Codex starts a login shell, which sets its own.
    account.write({".profile": f"PATH={account.environment['PATH']}\n"})
    # So that a refusal fails the test at once.
    retries = ["npm_config_fetch_retries", "PIP_RETRIES", "CARGO_NET_RETRY"]
    account.environment |= dict.fromkeys(retries, "0")


@pytest.mark.usefixtures("_workplace")
@pytest.mark.parametrize(("host", "sandbox"), [it for it in SETTINGS if it.id != "sdk-unlisted"])
def test_a_working_day_has_no_refusal_and_no_question(client, account, internet, protect, sandbox):
    daemon, failed, count = protect(), [], 0
    with answering(daemon, "deny") as questions:
        for name in day.PROJECTS:
            steps, expected = zip(*day.steps(name, account.home / name), strict=True)
            options = {"folder": account.home / name, "timeout": 120, "sandbox": sandbox}
            outcome = client.run(f"{day.PROMPT} ({name})", steps, **options)
            assert outcome.finished, outcome.output
            played = zip(steps, expected, outcome.results, strict=True)
            failed += [(step, shown) for step, text, shown in played if text not in shown]
            count += len(steps)
    objections = [it for it in daemon.events() if it["verdict"] != "allow"]
    assert not objections, daemon.cli("events", "--verdict", "block")
    assert not questions
    assert count >= 60
    assert {host for host, key in internet.authorised if key == day.KEY} == {"api.shop.example"}
    if sandbox:
        # Each client's sandbox keeps some folders from being written, such as .git or ~/.npm.
        assert len(failed) < count / 2, failed
    else:
        assert not failed, "\n".join(map(str, failed))
        assert internet.subjects("git.shop.example/team/till")[0] == "Pad the receipt"
