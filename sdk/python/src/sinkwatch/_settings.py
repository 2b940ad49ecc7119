"""The process's settings: what `configure` was given, else the environment, else the defaults."""

import math
import os
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Endpoint(NamedTuple):
    """Which daemon to talk to, and under what name."""

    path: str
    agent: str | None


@dataclass
class Settings:
    agent: str | None = None
    on_unavailable: str | None = None
    timeout: float = 10.0
    approval_timeout: float | None = None

    def endpoint(self) -> Endpoint:
        home = os.environ.get("SINKWATCH_HOME") or "/run/sinkwatch"
        agent = self.agent or os.environ.get("SINKWATCH_AGENT") or None
        return Endpoint(os.path.join(home, "sinkwatch.sock"), agent)

    def fails_open(self) -> bool:
        if chosen := self.on_unavailable or os.environ.get("SINKWATCH_ON_UNAVAILABLE"):
            return chosen == "allow"
        # The daemon leaves this beside its socket while its policy only monitors.
        return os.path.exists(os.path.join(os.path.dirname(self.endpoint().path), "monitoring"))


settings = Settings()


def configure(
    *,
    agent: str | None = None,
    on_unavailable: Literal["block", "allow"] | None = None,
    timeout: float | None = None,
    approval_timeout: float | None = None,
) -> None:
    """Changes the settings that are given, for the whole process.

    `agent` names a process that `sinkwatch run` did not start. `on_unavailable` says whether tools
    run while the daemon cannot be reached. `timeout` is how many seconds to wait for an answer,
    and `approval_timeout` the most to wait for people, if the policy allows longer.
    """
    if on_unavailable not in (None, "block", "allow"):
        raise ValueError(f"on_unavailable must be 'block' or 'allow', not {on_unavailable!r}")
    if timeout is not None and not 0 < timeout < math.inf:
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
    if approval_timeout is not None and not 0 <= approval_timeout < math.inf:
        raise ValueError(f"approval_timeout must be a number of seconds, not {approval_timeout!r}")
    if approval_timeout is not None:
        settings.approval_timeout = approval_timeout
    if agent is not None:
        settings.agent = agent
    if on_unavailable is not None:
        settings.on_unavailable = on_unavailable
    if timeout is not None:
        settings.timeout = timeout
