"""system_v.py PROGRAM: writes a System V mon.out in which heavy has 7 calls and 120 ticks, and
light 2^33 calls and 30 ticks."""

import struct
import subprocess
import sys

BUCKET = 4
lines = subprocess.check_output(["nm", "--defined-only", sys.argv[1]], text=True).splitlines()
address = {line.split()[2]: int(line.split()[0], 16) for line in lines}
low = address["_start"] // BUCKET * BUCKET
buckets = [0] * ((address["_fini"] - low) // BUCKET)
buckets[(address["heavy"] + 8 - low) // BUCKET] = 120
buckets[(address["light"] + 8 - low) // BUCKET] = 30
cells = [(address["heavy"] + 5, 7), (address["light"] + 5, 2**33), (0, 0)]

with open("mon.out", "wb") as out:
    out.write(struct.pack("QQi4s", low, low + BUCKET * len(buckets), len(cells), b"junk"))
    out.write(b"".join(struct.pack("Qq", *cell) for cell in cells))
    out.write(struct.pack(f"{len(buckets)}H", *buckets))
