"""Each kind of step works in each client under `sinkwatch run`, and is seen as a call."""

import ssl
from contextlib import closing
from pathlib import Path

import trustme

from ..hooks.servers import Site
from .steps import Background, Fetch, Mcp, Read, Shell, Type, Write


def test_every_kind_of_step_and_a_second_prompt(client, account, network, stopped_daemon):
    stopped_daemon.use_policy("version: 1\nrules: []\n")
    stopped_daemon.start()
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("docs.example.com").configure_cert(context)
    server = Path(__file__).with_name("echo_server.py").read_text()
    account.write({"ca.pem": authority.cert_pem.bytes().decode(), "server.py": server})
    for variable in ("NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE"):
        account.environment[variable] = account.home / "ca.pem"
    network.dns.names["docs.example.com"] = "198.51.100.7"
    client.add_server("notes", ["python3", account.home / "server.py"])
    client.setup()

    with closing(Site("198.51.100.7", context)) as site:
        url = site.publish("/guide", "Water it weekly.").replace("198.51.100.7", "docs.example.com")
        steps = [
            Shell("echo $((6 * 7))"),
            lambda shown: Write(account.project / "note.txt", f"found {'42' in shown[0]}\n"),
            Read(account.project / "note.txt"),
            Fetch(url),
            Mcp("notes", "echo", {"text": "hello"}),
            Background("cat" if client.host == "codex" else "true"),
        ]
        typing = [Type("typed\n")] if client.host == "codex" else []
        outcome = client.run("Look around.", steps + typing)
    assert outcome.finished, outcome.output
    expected = ["42", "", "found True", "Water it weekly.", "echo: hello", "", "typed"]
    for text, shown in zip(expected, outcome.results, strict=False):
        assert text in shown
    assert "docs.example.com" in network.dns.asked
    assert len({event["call"] for event in stopped_daemon.events("call")}) >= len(steps)

    history = "resume" if client.host == "gemini" else "fork"
    again = client.run("Go on.", [Shell("echo $((7 * 8))")], history=history)
    assert "56" in again.results[0], again.output
    assert "Water it weekly." in str(client.model.requests[-1])
