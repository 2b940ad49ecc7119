"""What happened to a call in the kernel."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ._errors import Killed, sentence

# A tool that retries in a loop must not fill the model's context.
_EXPLAINED_DENIALS = 5


@dataclass(frozen=True)
class Denial:
    """An operation that the kernel refused."""

    kind: str
    target: str
    verdict: str
    rule: str | None
    reason: str | None

    @classmethod
    def parse(cls, message: dict[str, Any]) -> Denial:
        return cls(*(message[name] for name in ("kind", "target", "verdict", "rule", "reason")))

    def __str__(self) -> str:
        return sentence(f"refused {self.kind} {self.target}", self.rule, self.reason)


@dataclass(frozen=True)
class Kill:
    """Why a call was killed."""

    rule: str | None
    reason: str | None

    @classmethod
    def parse(cls, message: dict[str, Any]) -> Kill:
        return cls(message.get("rule"), message.get("reason"))

    def error(self, call_id: str | None) -> Killed:
        return Killed(self.reason, rule=self.rule, verdict="kill", call_id=call_id)


@dataclass(frozen=True)
class Report:
    """The daemon's account of a call at one moment."""

    labels: frozenset[str] = frozenset()
    denials: tuple[Denial, ...] = ()
    kill: Kill | None = None
    # These may be a neighbour's, so only a call that has failed is told of them.
    inferred: tuple[Denial, ...] = ()
    failed: bool = False

    @classmethod
    def parse(cls, reply: dict[str, Any]) -> Report:
        denials = tuple(map(Denial.parse, reply["denials"]))
        inferred = tuple(map(Denial.parse, reply.get("inferred_denials", ())))
        kill = Kill.parse(reply["killed"]) if reply["killed"] else None
        return cls(frozenset(reply["labels"]), denials, kill, inferred)

    @property
    def told(self) -> tuple[Denial, ...]:
        return self.denials + self.inferred if self.failed else self.denials

    def explanation(self) -> str:
        distinct = list(dict.fromkeys(self.told))
        lines = [str(denial) for denial in distinct[:_EXPLAINED_DENIALS]]
        if len(distinct) > _EXPLAINED_DENIALS:
            lines.append(f"sinkwatch refused {len(distinct) - _EXPLAINED_DENIALS} more.")
        if self.kill:
            lines.append(str(self.kill.error(None)))
        return "\n".join(lines)
