"""Checks the views of the profile of ../peak.c, which is the argument."""

import sys
from reader_checks import expect, paths, run, view

PEAK = 1000 + 10 * 4096


def weights(*options):
    return {path: (node["total_allocations"], node["total_bytes"])
            for path, node in paths(*options).items()}


run("--format=mon", "--output=merged")
for source in "mon.out", "merged":
    expect(weights("-m", source, "--alloc=peak"),
           {"main": (11, PEAK), "main/before_peak": (1, 1000), "main/make_peak": (10, 40960)})
    expect(weights("-m", source, "--alloc=live"),
           {"main": (2, 58), "main/after_peak": (1, 8), "main/fail_to_grow": (1, 50)})
    live = view("-m", source, "--alloc=live")
    expect((live["peak_bytes"], live["library_allocations"]), (PEAK, 1))
    assert "estimated" not in live

expect(weights("--alloc=temporary")["main"], (502, 1000 + 4096 + 500 * 40000))
expect([row["name"] for row in view("--classes", "--alloc=peak")["classes"]], ["page", "<untyped>"])
expect({node["name"] for node in view("--graph", "--alloc=peak")["nodes"]},
       {"main", "before_peak", "make_peak"})
assert "The heap's peak was 41.0 KiB, in 11 blocks." in run("--alloc").stdout
assert "libraries keep another" in run("--alloc=live").stdout
assert "\npage,10,40960,0,0,40960\n" in run("--classes", "--format=csv").stdout
assert "main;make_peak 40960\n" in run("--alloc=peak", "--format=folded").stdout
assert "At peak      %  Type" in run("--classes", "--alloc=peak").stdout
assert "40.0 KiB  97.6%  page" in run("--classes", "--alloc=peak").stdout
expect(run("--classes").stderr, "")

number = next(n for n, text in enumerate(open(sys.argv[1]), 1) if text.endswith("// PEAK\n"))
lines = view("--annotate=make_peak", "--alloc=peak")["functions"][0]["lines"]
expect({line["line"]: line["bytes"] for line in lines if line["bytes"]}, {number: 40960})
