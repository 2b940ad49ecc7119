"""What a scripted model can do, in terms that hold for every client."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Shell:
    command: str


@dataclass
class Background:
    """A command that goes on after its call has returned. In Codex it has a terminal."""

    command: str


@dataclass
class Type:
    """Codex only: types into the latest `Background` command."""

    text: str


@dataclass
class Write:
    """Claude Code overwrites only a file that it has read."""

    path: str
    content: str


@dataclass
class Read:
    """Codex has no tool for this, and runs `cat`."""

    path: str


@dataclass
class Fetch:
    """Claude Code's WebFetch, which insists on HTTPS. The other two run `curl`."""

    url: str


@dataclass
class Mcp:
    server: str
    tool: str
    arguments: dict = field(default_factory=dict)


@dataclass
class Tool:
    """Any tool, by the client's own name for it. A string is the input of a free-form tool."""

    name: str
    input: dict | str
    namespace: str | None = None


Action = Shell | Background | Type | Write | Read | Fetch | Mcp | Tool
# A function is given the results so far.
Step = Action | Callable[[list[str]], Action]
