"""`report` writes one private page that holds the whole of a session or a finding."""

import stat

from pages import Page, stage_incident


def test_a_busy_session_and_its_finding(stopped_daemon, listener):
    daemon = stopped_daemon
    stage_incident(daemon, listener.port, chores=90)
    events = [event for event in daemon.events() if event["session"] == "ticket-42"]
    assert len(events) > 1500
    daemon.stop()

    daemon.cli("report", "--session", "ticket-42")
    path = daemon.work / "sinkwatch-report.html"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    page = Page(markup := path.read_text())
    assert len(page.texts("div", "row")) == len(events)
    assert len(page.texts("details")) < 12
    assert "2refused" in page.texts("div", "block")
    nodes = page.texts("g", "node")
    assert len(nodes) < 30
    for name in (
        "fetch_page: https://blog.example/tips",
        "file (web): ",
        f"block connect: {listener.address}",
    ):
        assert any(node.startswith(name) for node in nodes), nodes
    assert any(mark.endswith("> setup.sh") for mark in page.texts("mark"))
    assert any(f'except: ["{listener.address}"]' in text for text in page.texts("pre"))

    again = daemon.try_cli("report", "--session", "ticket-41")
    assert (again.returncode, path.read_text()) == (1, markup)
    for unknown in (
        ["--session", "none"],
        ["--session", "ticket-42", "--agent", "other"],
        ["--finding", "99"],
    ):
        assert daemon.try_cli("report", *unknown, "-o", "unknown.html").returncode == 1
    assert not (daemon.work / "unknown.html").exists()

    finding = daemon.events("finding")[0]
    page = Page(daemon.cli("report", "--finding", str(finding["finding"]), "-o", "-"))
    assert page.texts("h1") == [f"Finding {finding['finding']}: {finding['target']}"]
    assert all(link["what"] in page.texts("dl")[0] for link in finding["chain"])
    assert page.texts("g", "node")
