"""The exceptions that the SDK raises."""


def sentence(outcome: str, rule: str | None, reason: str | None) -> str:
    """Words a refusal so that it can be handed to a model as it is."""
    text = f"sinkwatch {outcome}"
    if rule:
        text += f" (rule {rule})"
    if reason:
        text += f": {reason}"
    return text if text.endswith((".", "!", "?")) else f"{text}."


class Blocked(Exception):
    """A tool call was refused. `str()` of it is a sentence for the model."""

    _outcome = "blocked this call"

    def __init__(
        self,
        reason: str | None = None,
        *,
        rule: str | None = None,
        verdict: str = "block",
        call_id: str | None = None,
        severity: str | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.verdict = verdict
        self.call_id = call_id
        self.severity = severity

    def __str__(self) -> str:
        return sentence(self._outcome, self.rule, self.reason)


class Killed(Blocked):
    """A tool call had started, and a rule or the kill switch ended it."""

    _outcome = "killed this call"


class Unavailable(Blocked):
    """The daemon did not answer, so nothing could be judged."""

    _outcome = "is unavailable"


class RequestError(Exception):
    """The daemon rejected a request, such as one that names an unknown source."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
