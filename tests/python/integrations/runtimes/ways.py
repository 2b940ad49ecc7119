"""Ways to hand work on. Each sends `line` to a listener, and returns whether it could connect."""

import _socket
import _thread
import asyncio
import ctypes
import multiprocessing.pool
import queue
import socket
import struct
import subprocess
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from agent_side import deliver, deliver_from_child, delivery_command

LIBC = ctypes.CDLL(None)


def in_c(port, line):
    """Connects as a C extension would, so that only an earlier binding can be right."""
    address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", port, 127, 0, 0, 1)
    connection = _socket.socket()
    try:
        if LIBC.connect(connection.fileno(), address, len(address)) != 0:
            return False
        connection.sendall(f"{line}\n".encode())
        connection.recv(1)
        return True
    finally:
        connection.close()


def answer_of(start, port, line):
    """Gives `start` a function that connects, and waits until something has called that."""
    answers = queue.Queue()
    start(lambda *_: answers.put(in_c(port, line)))
    return answers.get()


@cache
def executor():
    return ThreadPoolExecutor(4)


@cache
def thread_pool():
    return multiprocessing.pool.ThreadPool(2)


def on_a_thread(port, line):
    return answer_of(lambda work: threading.Thread(target=work).start(), port, line)


def on_a_bare_thread(port, line):
    return answer_of(lambda work: _thread.start_new_thread(work, ()), port, line)


def in_an_executor(port, line):
    return executor().submit(in_c, port, line).result()


def in_a_futures_callback(port, line):
    def start(work):
        future = Future()
        future.add_done_callback(work)
        finishers.put(future)

    return answer_of(start, port, line)


def in_a_thread_pool(port, line):
    return thread_pool().apply(in_c, (port, line))


finishers = queue.Queue()


def start_shared_threads():
    """Starts, outside any call, the threads that calls will share."""

    def finish():
        while True:
            finishers.get().set_result(None)

    threading.Thread(target=finish, daemon=True).start()
    thread_pool()


THREADED = [
    deliver,
    in_c,
    deliver_from_child,
    on_a_thread,
    on_a_bare_thread,
    in_an_executor,
    in_a_futures_callback,
    in_a_thread_pool,
]


async def on_a_stream(port, line, host="127.0.0.1"):
    try:
        reader, writer = await asyncio.open_connection(host, port, family=socket.AF_INET)
    except PermissionError:
        return False
    writer.write(f"{line}\n".encode())
    await reader.readline()
    writer.close()
    return True


async def by_name(port, line):
    return await on_a_stream(port, line, "localhost")


async def in_a_task(port, line):
    async def work():
        await asyncio.sleep(0)
        return in_c(port, line)

    return await asyncio.create_task(work())


async def scheduled(schedule, port, line):
    loop = asyncio.get_running_loop()
    answer = loop.create_future()
    schedule(loop, lambda: answer.done() or answer.set_result(in_c(port, line)))
    return await answer


async def in_a_callback(port, line):
    return await scheduled(lambda loop, work: loop.call_soon(work), port, line)


async def on_a_timer(port, line):
    return await scheduled(lambda loop, work: loop.call_at(loop.time() + 0.002, work), port, line)


async def in_a_writer(port, line):
    left, right = socket.socketpair()
    with left, right:
        answer = await scheduled(lambda loop, work: loop.add_writer(left, work), port, line)
        asyncio.get_running_loop().remove_writer(left)
    return answer


async def in_a_protocol(port, line):
    loop = asyncio.get_running_loop()
    answer = loop.create_future()

    class Relay(asyncio.Protocol):
        def data_received(self, _data):
            answer.set_result(in_c(port, line))

    left, right = socket.socketpair()
    with right:
        transport, _ = await loop.create_unix_connection(Relay, sock=left)
        right.send(b"x")
        await answer
        transport.close()
    return answer.result()


async def in_the_loops_executor(port, line):
    return await asyncio.get_running_loop().run_in_executor(None, in_c, port, line)


async def on_anyios_thread(port, line):
    # Imported inside a call, when the hooks are in place already.
    import anyio.to_thread

    return await anyio.to_thread.run_sync(in_c, port, line)


async def in_a_subprocess(port, line):
    command = delivery_command(port, line)
    process = await asyncio.create_subprocess_exec(*command, stderr=subprocess.PIPE)
    await process.communicate()
    return process.returncode == 0


ASYNCHRONOUS = [
    on_a_stream,
    by_name,
    in_a_task,
    in_a_callback,
    on_a_timer,
    in_a_writer,
    in_a_protocol,
    in_the_loops_executor,
    on_anyios_thread,
    in_a_subprocess,
]
