"""What a traced call costs, and reading a trace."""

import shutil
from pathlib import Path

from measure import Bench, Command, execute, fresh, interleave
from report import size, table
from variants import WORKLOADS, XRAY, Variant, gprof, plain, prepare, profiled

SOURCE = WORKLOADS / "threads.c"
CALLS = 10_000_000
TRACING = "minimal=mt,methods={leaf}"


def calls(bench: Bench) -> None:
    """the cost of a traced call"""
    stamped = plain("gcc").with_flags("stamped", "-include", str(WORKLOADS / "timestamps.h"))
    recorder = XRAY.with_flags("recorder", str(WORKLOADS / "xray_recorder.c"))
    streaming = {"PROFTRACE": f"{TRACING},output=trace"}
    variants = [
        Variant("two timestamp reads", stamped),
        Variant("profpass, to memory", profiled("gcc"), {"PROFTRACE": TRACING}),
        Variant("profpass, to memory", profiled("clang"), {"PROFTRACE": TRACING}),
        Variant("profpass, to a file", profiled("gcc"), streaming),
        Variant("XRay, flight recorder", recorder),
        Variant("uftrace", gprof("gcc"), launcher=("uftrace", "record")),
    ]
    prepare(bench, [variant.build for variant in variants], [SOURCE])
    commands = {
        (number, threads): variant.command(bench, SOURCE, str(threads), str(CALLS))
        for number, variant in enumerate(variants)
        for threads in (1, 2)
    }
    costs = interleave(bench, commands, bench.rounds)
    rows = [
        [
            variant.name,
            variant.build.compiler,
            *(f"{costs[number, n].cpu_seconds / (n * CALLS) * 1e9:.1f}" for n in (1, 2)),
            f"{costs[number, 1].cpu_seconds / costs[0, 1].cpu_seconds:.2f}",
            f"{costs[number, 1].written_bytes / CALLS:.1f}",
        ]
        for number, variant in enumerate(variants)
    ]
    table(
        "CPU time of a traced call, in nanoseconds",
        ["Tracer", "Compiler", "One thread", "Two threads", "Against timestamps", "Bytes on disk"],
        rows,
    )


def recorded(bench: Bench, variant: Variant, count: int) -> Path:
    directory = fresh(bench.work / f"{variant.name}{count}")
    execute(variant.command(bench, SOURCE, "1", str(count)), directory)
    return directory


def formatting(bench: Bench) -> None:
    """writing a trace as text"""
    ours = Variant("trace", profiled("gcc"), {"PROFTRACE": f"{TRACING},output=trace"})
    theirs = Variant("uftrace", gprof("gcc"), launcher=("uftrace", "record"))
    prepare(bench, [ours.build, theirs.build], [SOURCE])
    counts = (CALLS // 20, CALLS // 2)
    commands, directories = {}, []
    for count in counts:
        directories += [recorded(bench, ours, count), recorded(bench, theirs, count)]
        trace, data = directories[-2] / "trace", directories[-1] / "uftrace.data"
        commands["prof --trace", count] = Command([bench.tool("prof"), "--trace", trace, "-"])
        commands["uftrace replay", count] = Command(["uftrace", "replay", "--no-pager", "-d", data])
    costs = interleave(bench, commands, min(bench.rounds, 5))
    for directory in directories:
        shutil.rmtree(directory)
    rows = [
        [name]
        + [f"{costs[name, n].seconds:.2f} s, {size(costs[name, n].resident_bytes)}" for n in counts]
        for name in ("prof --trace", "uftrace replay")
    ]
    table("Writing a trace as text", ["Reader", *(f"{count:,} calls" for count in counts)], rows)
