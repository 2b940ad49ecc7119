"""Has the kernel judge a call's write that an event loop will only send later.

Bytes that wait behind others on a full socket are sent as somebody else's work. So the call first
sends nothing on that socket, which the kernel judges like any send.
"""

import _socket
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .._binding import binder
from .._hooks import wrap
from .._scope import NO_CALL, current


def follow_sockets(selector_events: Any) -> None:
    for name in ("write", "writelines"):
        wrap(selector_events._SelectorSocketTransport, name, _write)


def follow_tls(sslproto: Any) -> None:
    for name in ("write", "writelines"):
        wrap(sslproto._SSLProtocolTransport, name, _write_tls)


def judge_send(transport: Any) -> None:
    """Ends the connection if the work that this thread is bound to may not send on it."""
    named = transport.get_extra_info("socket")
    if named is None or named.fileno() < 0:
        return
    # A socket that is not said to be non-blocking would be given the default timeout, and wait.
    kind = socket.SOCK_STREAM | socket.SOCK_NONBLOCK
    borrowed = _socket.socket(named.family, kind, 0, named.fileno())
    try:
        borrowed.send(b"", socket.MSG_NOSIGNAL)
    except PermissionError:
        # Unlike closing the transport, this takes effect before the loop can send what waits.
        with suppress(OSError):
            borrowed.shutdown(socket.SHUT_RDWR)
    except OSError:
        pass  # The socket is full, or broken in a way that the loop will find too.
    finally:
        borrowed.detach()


def _write(write: Callable[..., None], transport: Any, /, *args: Any, **kwargs: Any) -> None:
    _judge_if_full(transport)
    write(transport, *args, **kwargs)


def _write_tls(write: Callable[..., None], transport: Any, /, *args: Any, **kwargs: Any) -> None:
    # TLS holds bytes back from the transport below it while that is full.
    _judge_if_full(getattr(transport._ssl_protocol, "_transport", None))
    write(transport, *args, **kwargs)


def _judge_if_full(transport: Any) -> None:
    if current.get().claim.token == NO_CALL or not binder.enabled or transport is None:
        return
    if not transport.is_closing() and transport.get_write_buffer_size():
        binder.bind()
        judge_send(transport)
