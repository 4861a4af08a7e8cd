"""Compares the sampled profile of ../sampled.cpp with arithmetic."""

import math
import os
import subprocess
from reader_checks import expect, paths, run, view

INTERVAL = 4096
subprocess.run("./a.out", env={**os.environ, "PROFOPTS": "heap=4k"}, check=True)


def classes(function):
    return {row["name"]: row for row in view(f"--classes={function}")["classes"]}


def expect_near(found, exact):
    """Poisson's deviation bounds ours, so six of them are never reached by chance."""
    assert abs(found - exact) <= 6 * math.sqrt(exact * INTERVAL), (found, exact)


small = classes("churn")
expect(list(small), ["Small"])
expect_near(small["Small"]["bytes"], 400000 * 24)
expect(small["Small"]["bytes"], small["Small"]["allocations"] * 24)
expect(small["Small"]["temporary_bytes"], small["Small"]["bytes"])
expect(small["Small"]["live_bytes"], 0)

leak = classes("leak")
expect_near(leak["Medium"]["bytes"], 4000 * 3000)
expect((leak["Medium"]["live_bytes"], leak["Medium"]["temporary_bytes"]), (0, 0))
expect_near(leak["<untyped>"]["live_bytes"], 4000 * 1000)
expect_near(leak["<untyped>"]["temporary_bytes"], 4000 * 500)

peak = paths("--alloc=peak")
expect(peak["main/spike"]["self_bytes"], 30000000)
expect(peak["main/spike"]["calls"], None)
expect_near(peak["main/leak"]["total_bytes"], 4000 * 1000)
report = view("--alloc")
expect((report["estimated"], report["sample_bytes"]), (True, INTERVAL))
for option in "--classes", "--hotspots", "--graph", "--annotate=leak":
    assert "estimates, from one block sampled in every 4.00 KiB" in run(option, "--alloc").stdout
assert "estimates" in run("--alloc", "--format=folded").stderr
