"""made.py NAME FILE [>]: writes a trace with known times, following docs/tracing.md.

It shares nothing with the runtime's encoder. With ">" the file is big-endian.
"""

import os
import struct
import sys
import zlib

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "../../tools"))
from profile_writer import number, record  # noqa: E402

END, PART, CLOCK, DEFINITIONS, EVENTS = 1, 0x100, 0x101, 0x102, 0x103
ENTER, EXIT, POINT, THREAD, GAP, SWITCH_IN, SWITCH_OUT = range(1, 8)
TICKS_A_MICROSECOND = 2000
NOON = 12 * 3600 * 10**9
MAIN, WORK, LEAF, NOTE = 1, 2, 3, 4
NAMES = [
    (MAIN, 0, "mt", 0, "main", "main", "a.cpp", 1),
    (WORK, 0, "mt", 0, "work", "_Z4worki", "a.cpp", 2),
    (LEAF, 0, "mt", 0, "leaf", "leaf", "a.cpp", 3, 1),
    (NOTE, 2, "app", 7, "took %d of %s", "", "a.cpp", 4),
]


def text_words(text):
    data = text.encode()
    return [int.from_bytes(data[at:at + 8], "little") for at in range(0, len(data), 8)]


def events(stream, thread, name, items):
    """Each item is a time in microseconds, a kind, an id and any words."""
    body, previous = number(stream), 0
    naming = (items[0][0], THREAD, 0, thread, 0, *text_words(name))
    for time, kind, identity, *words in [naming, *items]:
        ticks = 1000 + time * TICKS_A_MICROSECOND
        body += number(identity << 4 | 8 * bool(words) | kind) + number(ticks - previous)
        body += b"".join(map(number, [len(words), *words] if words else []))
        previous = ticks
    return EVENTS, body


def call(function, start, end, *inside):
    return [(start, ENTER, function), *inside, (end, EXIT, function)]


def plain():
    note = (35, POINT, NOTE, 5, 3, *text_words("ten"))
    return NAMES, [
        events(1, 11, "helper", call(WORK, 15, 55, *call(LEAF, 30, 40, note))),
        events(0, 10, "app", [(0, ENTER, MAIN), *call(WORK, 10, 50, *call(LEAF, 20, 25))]),
        (0x1FF, b"a chunk of a later version"),
        events(0, 10, "app", [*call(LEAF, 60, 90), (100, EXIT, MAIN)]),
    ]


def latencies():
    """Calls of 1, 2, ... 1000 microseconds, shuffled."""
    calls = [call(LEAF, 2000 * i, 2000 * i + i * 7 % 1000 + 1) for i in range(1000)]
    return NAMES, [events(0, 10, "app", sum(calls, []))]


def gaps():
    """It starts inside work; a later work ends unseen, and a leaf begins unseen."""
    return NAMES, [events(0, 10, "app", [
        *call(LEAF, 0, 10), (20, EXIT, WORK), (30, ENTER, MAIN), (40, ENTER, WORK),
        *call(LEAF, 45, 50), (70, GAP, 0, 9, 1, 1), (70, EXIT, LEAF), (80, ENTER, WORK),
        (85, SWITCH_OUT, WORK), (90, SWITCH_IN, WORK), (95, EXIT, WORK), (100, POINT, NOTE),
    ])]


def hostile():
    formats = ["%s %s %n %99999999d|%.*f", "%1$s %s", "\x1b[2J</script>\n%c%", "%s"]
    names = [(5 + i, 2, 'c"\x07', i, text, "", "", 0) for i, text in enumerate(formats)]
    names.append((9, 0, "mt", 0, b'="a,\xff\n', b'="a,\xff\n', "", 0))
    return names, [events(0, 10, "\x1b", [
        (0, POINT, 5, 2**64 - 1), (1, POINT, 6, 1, 65), (2, POINT, 7, 27), (3, POINT, 8, 60000, 65),
        *call(9, 4, 5), (6, POINT, 99),
    ])]


def long():
    chunk_count = int(os.environ["CHUNKS"])
    _, body = events(0, 10, "app", sum((call(LEAF, i, i) for i in range(2000)), []))
    return NAMES, [(EVENTS, body)] * chunk_count


def main(name, path, order="<"):
    definitions, chunks = globals()[name]()
    chunks = [
        (PART, record([10, "app", "a test", NOON, 1000, 0, 0])),
        (CLOCK, record([1000 + TICKS_A_MICROSECOND * 10**6, 10**9])),
        (DEFINITIONS, b"".join(map(record, definitions))),
        *chunks,
    ]
    with open(path, "wb") as file:
        file.write(b"\x89PROF\r\n\x1a" + struct.pack(order + "IHH", 0x01020304, 1, 2))
        for kind, body in [*chunks, (END, record([len(chunks)]))]:
            head = struct.pack(order + "II", kind, len(body))
            file.write(head + struct.pack(order + "I", zlib.crc32(head + body)) + body)


main(*sys.argv[1:])
