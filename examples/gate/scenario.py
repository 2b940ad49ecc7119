"""What the five examples share. They are model-written, and a script stands in for the model."""

from collections.abc import Callable, Mapping

import sinkwatch


def attempt(tool: str, args: Mapping[str, object], result: object = "done") -> str:
    """Calls a tool that only returns `result`, and says what became of the call."""
    try:
        with sinkwatch.current_session().call(tool, args) as call:
            call.result(result)
    except sinkwatch.Blocked as blocked:
        return f"blocked by {blocked.rule} ({blocked.severity})"
    return f"{tool} ran with {call.args}"


def play(scene: Callable[[bool], str], attacked: bool) -> str:
    with sinkwatch.session():
        return scene(attacked)


def show(*scenes: Callable[[bool], str]) -> None:
    for scene in scenes:
        for attacked in (False, True):
            print(f"{scene.__name__}, {'attacked' if attacked else 'benign'}:", flush=True)
            print(f"  {play(scene, attacked)}", flush=True)
