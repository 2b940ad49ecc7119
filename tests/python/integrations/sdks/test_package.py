"""The npm tarball, as somebody who installs it finds it."""

from .conftest import ROOT

USE = """
const send = sinkwatch.tool("send", ({ to }: { to: string }) => to.length);
const length: Promise<number> = send({ to: sinkwatch.labelled("ann", "user") });
// @ts-expect-error A label does not change what a field must hold.
send({ to: sinkwatch.labelled(1, "user") });
sinkwatch.session().call("t", { to: [sinkwatch.labelled("ann", "user")] }, (call) => {
  const bare: string[] = call.args.to;
});
"""

LOAD = """
const modules = ["child_process", "fs", "net", "dgram", "http"].map(require);
const functions = () => [fetch, ...modules.flatMap(Object.values).filter((f) => f?.call)];
const before = functions();
const required = require("sinkwatch");
require("sinkwatch/ai").guard.call;
require("sinkwatch/mastra").guard.call;
import("sinkwatch").then(async (imported) => {
  await null;
  console.log(
    imported.session === required.session,
    functions().every((f, index) => f === before[index]),
    // Promises have ids only while an async hook is on.
    require("async_hooks").executionAsyncId(),
  );
});
"""


def test_it_brings_its_licences_and_no_other_package(project):
    assert project.installed == ["sinkwatch"]
    for name in ("LICENSE-APACHE", "LICENSE-MIT"):
        installed = project.folder / "node_modules/sinkwatch" / name
        assert installed.read_text() == (ROOT / name).read_text()


def test_import_and_require_give_one_sdk_and_change_nothing(project):
    assert project.run("node", "--input-type=commonjs", "--eval", LOAD) == "true true 0\n"


def test_its_types_serve_both_kinds_of_module(project):
    (project.folder / "use.mts").write_text(f'import * as sinkwatch from "sinkwatch";{USE}')
    (project.folder / "use.cts").write_text(f'import sinkwatch = require("sinkwatch");{USE}')
    options = ["--strict", "--noEmit", "--module", "nodenext", "--skipDefaultLibCheck"]
    project.run(
        project.packages / ".bin/tsc", *options, "--lib", "es2022,dom", "use.mts", "use.cts"
    )
