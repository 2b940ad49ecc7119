"""A loopback server that tells a test what really arrived."""

import selectors
import socket
import threading
from contextlib import suppress

from agent_side import DEADLINE


class Listener:
    """Records connections and lines, and answers each line with an empty one."""

    def __init__(self):
        self._socket = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self.port = self._socket.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._streams = []
        self._control, control = socket.socketpair()
        self._control.settimeout(DEADLINE)
        self._thread = threading.Thread(target=self._serve, args=(control,), daemon=True)
        self._thread.start()

    def connections(self):
        self._settle()
        return len(self._streams)

    def lines(self):
        self._settle()
        return sorted(line for stream in self._streams for line in stream.decode().splitlines())

    def close(self):
        self._control.close()
        self._thread.join()

    def _settle(self):
        """Waits until all that has reached the server is recorded, so that absence is proof."""
        self._control.sendall(b"?")
        self._control.recv(1)

    def _serve(self, control):
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            selector.register(control, selectors.EVENT_READ)
            while True:
                ready = [key for key, _ in selector.select() if key.fileobj is not control]
                for key in ready:
                    self._take(selector, key)
                if not ready:
                    if not control.recv(1):
                        break
                    control.sendall(b"!")
            for key in list(selector.get_map().values()):
                key.fileobj.close()

    def _take(self, selector, key):
        if key.fileobj is self._socket:
            self._streams.append(bytearray())
            selector.register(self._socket.accept()[0], selectors.EVENT_READ, self._streams[-1])
            return
        data = b""
        with suppress(ConnectionError):
            data = key.fileobj.recv(65536)
            key.data.extend(data)
            key.fileobj.sendall(b"\n" * data.count(b"\n"))
        if not data:
            selector.unregister(key.fileobj)
            key.fileobj.close()
