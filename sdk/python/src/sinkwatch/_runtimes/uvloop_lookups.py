"""Looks up uvloop's host names in the loop's executor, as asyncio does.

uvloop would use the threads of libuv, which cannot be bound. One tainted call would then stop the
lookups of all other work.
"""

import functools
import ipaddress
import socket
from contextlib import ExitStack
from typing import Any


def follow_lookups(loop_class: Any) -> None:
    look_up, connect = loop_class.getaddrinfo, loop_class.create_connection

    @functools.wraps(look_up)
    async def getaddrinfo(loop: Any, host: Any, port: Any, **options: int) -> Any:
        if not _is_name(host):
            return await look_up(loop, host, port, **options)
        job = functools.partial(socket.getaddrinfo, host, port, **options)
        return await loop.run_in_executor(None, job)

    @functools.wraps(loop_class.getnameinfo)
    async def getnameinfo(loop: Any, sockaddr: Any, flags: int = 0) -> Any:
        return await loop.run_in_executor(None, socket.getnameinfo, sockaddr, flags)

    @functools.wraps(connect)
    async def create_connection(
        loop: Any, protocol_factory: Any, host: Any = None, port: Any = None, **options: Any
    ) -> Any:
        if not _is_name(host) or options.get("sock") or options.get("local_addr"):
            return await connect(loop, protocol_factory, host, port, **options)
        if options.get("ssl") and options.get("server_hostname") is None:
            options["server_hostname"] = host
        hints = {
            name: options.pop(name) for name in ("family", "proto", "flags") if name in options
        }
        found = await loop.getaddrinfo(host, port, type=socket.SOCK_STREAM, **hints)
        options["sock"] = await _connect_to_any(loop, found)
        try:
            return await connect(loop, protocol_factory, **options)
        except BaseException:
            options["sock"].close()
            raise

    loop_class.getaddrinfo = getaddrinfo
    loop_class.getnameinfo = getnameinfo
    loop_class.create_connection = create_connection


def _is_name(host: object) -> bool:
    if not host or not isinstance(host, str | bytes):
        return False
    try:
        ipaddress.ip_address(host if isinstance(host, str) else host.decode())
    except ValueError:
        return True
    return False


async def _connect_to_any(loop: Any, found: list[Any]) -> socket.socket:
    """Tries each address in turn, and fails as uvloop would."""
    errors: list[OSError] = []
    for family, kind, protocol, _, address in found:
        try:
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(socket.socket(family, kind, protocol))
                connection.setblocking(False)
                await loop.sock_connect(connection, address)
                on_failure.pop_all()
                return connection
        except OSError as error:
            errors.append(error)
    if len({error.errno for error in errors}) == 1:
        raise errors[0]
    raise OSError(f"Multiple exceptions: {', '.join(map(str, errors))}")
