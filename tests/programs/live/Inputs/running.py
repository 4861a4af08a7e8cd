"""Starts programs that say when they are ready, and that end when their input does."""

import contextlib
import os
import socket
import struct
import subprocess

PROFILE = struct.pack("II", 1, 1) + b"\0"
DONE, FAILED, REFUSED, NOT_UNDERSTOOD = range(4)


@contextlib.contextmanager
def running(*command, errors="", **variables):
    """Gives the process, with its first line as `greeting`; then checks that it ends cleanly."""
    process = subprocess.Popen(
        command, env={**os.environ, "PROFOPTS": "live", **variables}, text=True,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    try:
        process.greeting = process.stdout.readline().strip()
        process.option = f"--pid={process.pid}"
        yield process
        process.farewell, written = process.communicate(timeout=120)
        assert (process.returncode, written) == (0, errors), (process.returncode, written)
    finally:
        process.kill()


def order(process, line):
    print(line, file=process.stdin, flush=True)
    return process.stdout.readline().strip()


def live_socket():
    made = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    made.settimeout(120)
    return made


def connect(pid):
    connection = live_socket()
    connection.connect(f"\0profpass.{pid}")
    return connection


def reply(connection):
    """The status, and how many descriptors came with it."""
    message, descriptors, _, _ = socket.recv_fds(connection, 8, 4)
    for descriptor in descriptors:
        os.close(descriptor)
    return struct.unpack("II", message)[1], len(descriptors)
