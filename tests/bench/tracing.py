"""What a traced call costs, and reading a trace."""

import shutil
from pathlib import Path
from statistics import median

from measure import Bench, Command, execute, fresh, interleave
from report import size, table
from turns import rounds_in_turns
from variants import UFTRACE, WORKLOADS, XRAY_RECORDING, Variant, plain, prepare, profiled

SOURCE = WORKLOADS / "threads.c"
CALLS = 20_000_000
TRACING = "minimal=mt,methods={leaf}"


def calls(bench: Bench) -> None:
    """the cost of a traced call"""
    stamped = plain("gcc").with_flags("stamped", "-include", str(WORKLOADS / "timestamps.h"))
    streaming = {"PROFTRACE": f"{TRACING},output=trace"}
    variants = [
        Variant("two timestamp reads", stamped),
        Variant("profpass, to memory", profiled("gcc"), {"PROFTRACE": TRACING}),
        Variant("profpass, to memory", profiled("clang"), {"PROFTRACE": TRACING}),
        Variant("profpass, to a file", profiled("gcc"), streaming),
        XRAY_RECORDING,
        UFTRACE,
    ]
    prepare(bench, [variant.build for variant in variants], [SOURCE])
    counts = [CALLS if variant.takes_turns else CALLS // 10 for variant in variants]
    commands = {
        (number, threads): variant.command(bench, SOURCE, str(threads), str(counts[number]))
        for number, variant in enumerate(variants)
        for threads in (1, 2)
    }
    costs = interleave(bench, commands, bench.rounds)
    each = {key: cost.cpu_seconds / (key[1] * counts[key[0]]) for key, cost in costs.items()}
    close = {n: commands[n, 1] for n, variant in enumerate(variants) if variant.takes_turns}
    rounds = rounds_in_turns(bench, close, {n: costs[n, 1].cpu_seconds for n in close})
    ratios = {n: median(seconds[n] / seconds[0] for seconds in rounds) for n in close}
    rows = [
        [
            variant.name,
            variant.build.compiler,
            *(f"{each[number, threads] * 1e9:.1f}" for threads in (1, 2)),
            f"{ratios.get(number, each[number, 1] / each[0, 1]):.2f}",
            f"{costs[number, 1].written_bytes / counts[number]:.1f}",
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
    prepare(bench, [ours.build, UFTRACE.build], [SOURCE])
    counts = (CALLS // 100, CALLS // 10)
    commands, directories = {}, []
    for count in counts:
        directories += [recorded(bench, ours, count), recorded(bench, UFTRACE, count)]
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
