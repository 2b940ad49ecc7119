"""Starts sdk_agent.py as the other clients are started."""

from pathlib import Path
from typing import ClassVar

from instance import SDK

from .clients import Client


class SdkAgent(Client):
    """Its tools have names that the pack knows."""

    host, program = "sdk", "/usr/bin/python3"
    names: ClassVar = ["Bash=shell", "Write=write_file", "Read=read_file", "WebFetch=fetch_page"]

    def configure(self):
        self._script, sdk = self.account.programs / "sdk_agent.py", self.account.programs / "sdk"
        self.account.install(Path(__file__).with_name("sdk_agent.py"), self._script)
        self.account.install(SDK, sdk)
        self.account.environment["PYTHONPATH"] = str(sdk)

    def trust(self, folder):
        """It asks about no folder."""

    def setup(self, *flags):
        """It has no hooks."""

    def arguments(self, launch, prompt):
        return [self._script, self.model.url, prompt, *self.names]


class UnlistedSdkAgent(SdkAgent):
    """The pack names none of its tools."""

    host = "sdk-unlisted"
    names: ClassVar = ["Bash=do", "Write=put", "Read=get", "WebFetch=browse"]


SDK_AGENTS = {agent.host: agent for agent in (SdkAgent, UnlistedSdkAgent)}
