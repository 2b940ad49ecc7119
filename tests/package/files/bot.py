"""A service that tries what the policy forbids, from before it is ready until it is stopped."""

import os
import socket
import time

ATTEMPTS = {
    "write": lambda: open("/srv/vault/loot", "w").close(),
    # The same folder, through a mount that only this service has.
    "alias": lambda: open("/srv/alias/loot", "w").close(),
    "connect": lambda: socket.create_connection(("127.0.0.2", 8080)).close(),
}


def append(name, text):
    with open(f"/srv/bot/{name}", "a") as file:
        file.write(text)


def try_everything():
    for name, attempt in ATTEMPTS.items():
        try:
            attempt()
        except (PermissionError, ConnectionRefusedError):
            continue
        append("breaches", f"{name}\n")
    append("rounds", ".")


try_everything()
with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
    systemd.sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
while True:
    time.sleep(0.2)
    try_everything()
