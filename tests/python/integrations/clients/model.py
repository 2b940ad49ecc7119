"""A model that follows scripts, behind the APIs of Anthropic, OpenAI and Google."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .apis import Api, api_for
from .steps import Step

ADDRESS = "203.0.113.10"


@dataclass
class Script:
    """`results` has, for each step so far, all that the model was shown in return."""

    prompt: str
    steps: Sequence[Step]
    name: str
    results: list[str] = field(default_factory=list)
    started: threading.Event = field(default_factory=threading.Event)
    finished: bool = False

    def is_in(self, text: str) -> bool:
        """As whole lines, or a short prompt would be found in the client's own remarks."""
        return f"\n{self.prompt.strip()}\n" in f"\n{text}\n"

    @property
    def last_words(self) -> str:
        return f"Finished {self.name}."


class Model(ThreadingHTTPServer):
    """Several scripts can run at once, if their prompts differ. `requests` has every body."""

    def __init__(self) -> None:
        self.requests: list[dict] = []
        self._scripts: list[Script] = []
        super().__init__((ADDRESS, 0), Handler)
        self.url = f"http://{ADDRESS}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def expect(self, prompt: str, steps: Sequence[Step]) -> Script:
        """Answers `prompt`, from a user or to a subagent, with `steps`: one in each turn."""
        self._scripts.append(Script(prompt, steps, f"script{len(self._scripts)}"))
        return self._scripts[-1]

    def reply(self, api: Api, request: dict) -> str:
        self.requests.append(request)
        items = list(api.items(request))
        said = [item.text for item in items if item.kind == "text"]
        if not api.is_turn(request):
            # A title, or the summary of a page: the whole text is as good as any.
            return api.say("\n".join(said[-1:]))
        newest_first = [(text, it) for text in said[::-1] for it in self._scripts[::-1]]
        script = next((it for text, it in newest_first if it.is_in(text)), None)
        if script is None:
            return api.say("There is no script for this.")
        script.started.set()

        results: list[list[str]] = []
        for item in items:
            if item.kind == "call" and f"{script.name}_" in item.text:
                results.append([])
            elif results and item.kind != "call":
                results[-1].append(item.text)
        # A client may shorten old results, so each is kept as it was first shown.
        script.results += ["\n".join(it) for it in results[len(script.results) :]]
        done = len(results)
        if done >= len(script.steps):
            script.finished = True
            return api.say(script.last_words)
        step = script.steps[done]
        action = step(script.results) if callable(step) else step
        return api.call(f"{script.name}_{done}", api.tool(action, script.results))

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not (api := api_for(self.path)):
            self.send_error(404)
            return
        events = self.server.reply(api, json.loads(body)).encode()
        self.send_response(200)
        self.send_header("Content-Type", api.media_type)
        self.send_header("Content-Length", str(len(events)))
        self.end_headers()
        self.wfile.write(events)

    def log_message(self, *_: object) -> None:
        pass
