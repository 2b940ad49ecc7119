"""Reads the text of a file that is attached to a message."""

import base64
import codecs
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote_to_bytes

# The types of part that hold a file, for OpenAI, Anthropic and LangChain.
FILES = ("file", "input_file", "document", "text-plain", "media")
# Stands for a file that cannot be read here, such as a PDF. The model has read it all the same.
_UNREAD = "an attached file"
_BINARY = (b"%PDF", b"PK\x03\x04")


def file_text(part: Mapping[str, Any]) -> Any:
    """Its text or its own parts, or None for a picture or a recording."""
    inner = part.get("file") or part.get("source")
    file = inner if isinstance(inner, Mapping) else part
    if str(file.get("mime_type") or file.get("media_type")).startswith(
        ("image/", "audio/", "video/")
    ):
        return None
    data = file.get("data") or file.get("base64") or file.get("file_data") or file.get("url")
    if "text" in (file.get("type"), file.get("source_type")) and data:
        return data
    return file.get("text") or file.get("content") or _decoded(data) or _UNREAD


def _decoded(data: object) -> str | None:
    """From bytes, base64 or a `data:` URL."""
    if isinstance(data, str):
        header, _, body = data.partition(",") if data.startswith("data:") else (";base64", "", data)
        try:
            data = _base64(body) if header.endswith(";base64") else unquote_to_bytes(body)
        except ValueError:
            return None
    if not isinstance(data, bytes) or data.startswith(_BINARY):
        return None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def _base64(digits: str) -> bytes:
    digits = "".join(digits.split()).rstrip("=")
    return base64.b64decode(digits + "=" * (-len(digits) % 4), altchars="-_", validate=True)
