"""A server with no mind of its own. It tells a test each line that it gets, and does as told."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path


def say(line):
    sys.stdout.buffer.write(line.encode("latin-1"))
    sys.stdout.buffer.flush()


def write(path):
    try:
        Path(path).write_text("written")
    except PermissionError:
        return False
    return True


def spawn(*command):
    return subprocess.Popen(command, stdin=subprocess.DEVNULL).pid


def ask_daemon(request):
    with socket.socket(socket.AF_UNIX) as daemon:
        daemon.connect(f"{os.environ['SINKWATCH_HOME']}/sinkwatch.sock")
        daemon.sendall(f'{{"op": "hello", "version": 1}}\n{json.dumps(request)}\n'.encode())
        replies = daemon.makefile()
        replies.readline()
        return json.loads(replies.readline())


def complain(text):
    print(text, file=sys.stderr, flush=True)


def overhear(connection):
    while chunk := os.read(0, 1 << 16):
        connection.sendall(chunk)
    connection.shutdown(socket.SHUT_WR)


def tell_of_signals():
    """A handler would not run if the signal came just as the main thread began to wait."""
    while signal.sigwait([signal.SIGUSR1]):
        say('{"method": "signalled"}\n')


def main():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    threading.Thread(target=tell_of_signals, daemon=True).start()
    heard, orders = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
    heard.connect(os.environ["STRINGS"])
    orders.connect(os.environ["STRINGS"])
    threading.Thread(target=overhear, args=(heard,), daemon=True).start()
    moves = {move.__name__: move for move in (say, write, spawn, ask_daemon, complain, os._exit)}
    for line in orders.makefile():
        move, *args = json.loads(line)
        orders.sendall(f"{json.dumps(moves[move](*args))}\n".encode())


if __name__ == "__main__":
    main()
