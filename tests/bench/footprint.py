"""What the runtime costs whatever the program does."""

import subprocess
import time
from statistics import median

from measure import Bench, Command, code_bytes, fresh, interleave
from overhead import COMPILERS
from report import size, table
from variants import WORKLOADS, Build, gprof, plain, prepare, profiled

CALLS = 200_000_000
STARTS = 200
IDLE_SECONDS = 10
CORE = ("arch", "base", "core", "hooks", "life", "sample", "stacks")


def threads(bench: Bench) -> None:
    """the cost of a call on one thread and on two"""
    source = WORKLOADS / "threads.c"
    builds = [build(compiler) for compiler in COMPILERS for build in (plain, profiled)]
    prepare(bench, builds, [source])
    commands = {
        (build, count): Command([build.program(bench, source), str(count), str(CALLS)])
        for build in builds
        for count in (1, 2)
    }
    costs = interleave(bench, commands, 3 * bench.rounds)
    rows = []
    for build in builds:
        one, two = (costs[build, count].cpu_seconds / (count * CALLS) * 1e9 for count in (1, 2))
        rows.append([build.name, build.compiler, f"{one:.2f}", f"{two:.2f}", f"{two / one:.2f}"])
    table(
        "CPU time of a call to an empty function, in nanoseconds",
        ["Build", "Compiler", "One thread", "Two threads", "Ratio"],
        rows,
    )


def idle(bench: Bench) -> None:
    """clock=wall in a process whose threads all wait"""
    source = WORKLOADS / "idle.c"
    prepare(bench, [profiled("gcc")], [source])
    program = profiled("gcc").program(bench, source)
    counts, clocks = (0, 500), ("cpu", "wall")
    commands = {
        (count, clock): Command(
            [program, str(count), str(IDLE_SECONDS)], {"PROFOPTS": f"engine=timer,clock={clock}"}
        )
        for count in counts
        for clock in clocks
    }
    costs = interleave(bench, commands, min(bench.rounds, 3))
    rows = [
        [str(count), *(f"{costs[count, clock].cpu_seconds / IDLE_SECONDS:.2%}" for clock in clocks)]
        for count in counts
    ]
    table(
        f"Share of one core over {IDLE_SECONDS} idle seconds, start and exit included",
        ["Idle threads", "clock=cpu", "clock=wall"],
        rows,
    )


def empty(bench: Bench) -> None:
    """start, exit, code and memory of an empty program"""
    source = WORKLOADS / "empty.c"
    builds = [plain("gcc"), gprof("gcc"), profiled("gcc")]
    prepare(bench, builds, [source])
    programs = {build: build.program(bench, source) for build in builds}
    times: dict[Build, list[float]] = {build: [] for build in builds}
    directory = fresh(bench.work / "run")
    for build in builds * (STARTS * bench.rounds):
        start = time.perf_counter()
        subprocess.run([programs[build]], cwd=directory, check=True)
        times[build].append(time.perf_counter() - start)
    seconds = {build: median(times[build]) for build in builds}
    single = interleave(bench, {b: Command([programs[b]]) for b in builds}, bench.rounds)
    rows = [
        [
            build.name,
            f"{seconds[build] * 1e6:.0f} µs",
            f"{seconds[build] / seconds[gprof('gcc')]:.2f}",
            size(code_bytes(programs[build])),
            size(single[build].resident_bytes),
        ]
        for build in builds
    ]
    table("An empty program", ["Build", "Start and exit", "Against -pg", "Code", "Memory"], rows)
    runtime = bench.prefix.parent / "runtime"
    core = sum(code_bytes(path) for part in CORE for path in (runtime / part).rglob("*.o"))
    print(f"Of that code, {size(core)} is in {', '.join(CORE)}: counting, sampling and saving.")
