"""Writes profiles as runtime/abi/profile.h describes them, for tests that need exact samples."""

import os
import re
import struct
import subprocess
import zlib

END = 1
PROCESS, CLOCK, MODULES, FUNCTIONS, THREADS, NODES, SAMPLES, ALLOCATIONS, LOSSES = range(16, 25)
CALL_SITES = 31
STATIC, MARK = 1, 2
PROGRAM, INSTRUMENTED = 1, 2
TREE, ALLOC, RANGE, CALLERS = 1, 2, 4, 1 << 16
MILLISECOND = 10**6


def number(value):
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def field(value):
    if isinstance(value, int):
        return number(value)
    data = value.encode() if isinstance(value, str) else value
    return number(len(data)) + data


def record(fields):
    return field(b"".join(map(field, fields)))


def tool(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def addresses(path):
    """Each code symbol's addresses, rising, as nm gives them."""
    found = {}
    for line in tool("nm", "-n", "--defined-only", path).splitlines():
        address, kind, name = line.split()
        if kind in "tTwW":
            found.setdefault(name, []).append(int(address, 16))
    return found


class Profile:
    def __init__(self, recording=0, user_ms=0, system_ms=0, clock=0, rate=1000, pid=1, snapshot=0):
        self.chunks = {kind: [] for kind in range(PROCESS, CALL_SITES + 1)}
        self.add(PROCESS, pid, 0, "test", "host", 0, 1, 1, 0, 0, snapshot, recording)
        self.add(CLOCK, clock, 1, rate, user_ms * MILLISECOND, system_ms * MILLISECOND, 1)
        self.thread("main")
        self.functions = {}

    def add(self, kind, *fields):
        self.chunks[kind].append(record(fields))

    def next_number(self, kind):
        return len(self.chunks[kind]) + 1

    def thread(self, name):
        thread = self.next_number(THREADS)
        self.add(THREADS, thread, 1000 + thread, name, 1, 0)
        return thread

    def module(self, path, flags=PROGRAM | INSTRUMENTED):
        module = self.next_number(MODULES)
        build_id = re.search(r"Build ID: (\w+)", tool("readelf", "-n", path))
        status = os.stat(path)
        self.add(MODULES, module, os.path.abspath(path),
                 bytes.fromhex(build_id[1]) if build_id else b"", flags, 0, 0, 0,
                 status.st_size, status.st_mtime_ns)
        return module

    def absent_module(self):
        """A program without a file; in a tree, its samples stay with their nodes."""
        module = self.next_number(MODULES)
        self.add(MODULES, module, "absent", b"", PROGRAM | INSTRUMENTED)
        return module

    def function(self, name, calls=0, module=0, file="test.c", flags=0, owner=None, line=1):
        function = (module, self.next_number(FUNCTIONS))
        self.add(FUNCTIONS, *function, name, file, line, flags, owner[1] + 1 if owner else 0,
                 calls)
        return function

    def call_site(self, caller, callee, calls, line=1):
        """The callee is a function, or the name of one in another unit."""
        ends = (0, callee) if isinstance(callee, str) else (callee[1] + 1, "")
        self.add(CALL_SITES, *caller, *ends, "", line, calls, 0)

    def node(self, parent, function, calls, thread=1):
        node = self.next_number(NODES)
        self.add(NODES, node, parent, thread, function is None, *(function or (0, 0)), calls)
        return node

    def sample(self, module, address, ms, node=0, mark=(0, 0), thread=1):
        self.add(SAMPLES, thread, node, module, address, *mark, ms, ms * MILLISECOND)

    def encode(self, order="<", version=1):
        def chunk(kind, body):
            head = struct.pack(order + "II", kind, len(body))
            return head + struct.pack(order + "I", zlib.crc32(head + body)) + body

        chunks = [chunk(kind, b"".join(records[start:start + 10000]))
                  for kind, records in sorted(self.chunks.items())
                  for start in range(0, len(records), 10000)]
        header = b"\x89PROF\r\n\x1a" + struct.pack(order + "IHH", 0x01020304, version, 1)
        return header + b"".join(chunks) + chunk(END, record([len(chunks)]))

    def write(self, path="mon.out", **options):
        with open(path, "wb") as file:
            file.write(self.encode(**options))
