"""How time and memory grow with a program's life, its size and the size of its tree."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Mapping

from measure import Bench, Command, Costs, execute, fresh, interleave
from report import size, table
from variants import WORKLOADS, prepare, profiled

FUNCTIONS_PER_FILE = 1000
ROUNDS = 3


def life(bench: Bench) -> None:
    """memory over a longer run, and over many threads"""
    source = WORKLOADS / "churn.c"
    prepare(bench, [profiled("gcc")], [source])
    program = profiled("gcc").program(bench, source)
    lives = {
        "one thread, 10^8 calls": (1, 10**8),
        "one thread, 10^9 calls": (1, 10**9),
        "1,000 threads": (1000, 10**4),
        "10,000 threads": (10_000, 10**4),
    }
    modes = ("rate=1000", "tree")
    commands = {
        (name, mode): Command([program, str(count), str(steps)], {"PROFOPTS": mode})
        for name, (count, steps) in lives.items()
        for mode in modes
    }
    costs = interleave(bench, commands, ROUNDS)
    rows = [[name, *(size(costs[name, mode].resident_bytes) for mode in modes)] for name in lives]
    table("Peak memory of the profiled program", ["Run", "Flat", "Tree"], rows)


def part_source(part: int) -> str:
    names = [f"f{part}_{i}" for i in range(FUNCTIONS_PER_FILE)]
    definitions = "".join(f"void {name}(void) {{}}\n" for name in names)
    return f"{definitions}void part{part}(void) {{ {''.join(f'{name}();' for name in names)} }}\n"


def main_source(parts: int) -> str:
    """Calls every function from each of four threads that have 64 KB of stack."""
    calls = "".join(f"void part{part}(void); part{part}();" for part in range(parts))
    return f"""#include <pthread.h>
static void *work(void *unused) {{ {calls} return unused; }}
int main(void) {{
    pthread_attr_t small;
    pthread_t threads[4];
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 65536);
    for (int i = 0; i < 4; i++) if (pthread_create(&threads[i], &small, work, 0)) return 1;
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
}}
"""


def large_programs(bench: Bench, counts: list[int]) -> dict[int, Path]:
    directory = fresh(bench.work / "large")
    profcc = bench.tool("profcc")

    def compile_part(part: int) -> None:
        (directory / f"{part}.c").write_text(part_source(part))
        execute(Command([profcc, "-c", f"{part}.c"]), directory)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(compile_part, range(max(counts) // FUNCTIONS_PER_FILE)))
    for count in counts:
        parts = count // FUNCTIONS_PER_FILE
        (directory / "main.c").write_text(main_source(parts))
        objects = [f"{part}.o" for part in range(parts)]
        execute(Command([profcc, "main.c", *objects, "-pthread", "-o", str(count)]), directory)
    return {count: directory / str(count) for count in counts}


def record(bench: Bench, command: Command, profile: Path) -> Path:
    directory = fresh(bench.work / "run")
    execute(command, directory)
    shutil.move(directory / "mon.out", profile)
    return profile


def growth(title: str, sizes: list[str], costs: Mapping[tuple[str, int], Costs]) -> None:
    """The costs are keyed by a step and a size; there are two sizes."""
    small, large = sorted({amount for _, amount in costs})
    rows = []
    for step in dict.fromkeys(step for step, _ in costs):
        pair = costs[step, small], costs[step, large]
        cells = [f"{cost.seconds * 1e3:.0f} ms, {size(cost.resident_bytes)}" for cost in pair]
        rows.append([step, *cells, f"{pair[1].seconds / pair[0].seconds:.1f}"])
    table(title, ["Step", *sizes, "Ratio of times"], rows)


def functions(bench: Bench) -> None:
    """a program of 100,000 functions"""
    commands = {}
    for count, program in large_programs(bench, [10_000, 100_000]).items():
        profile = record(bench, Command([program]), program.with_suffix(".out"))
        commands["run", count] = Command([program])
        commands["prof -g", count] = Command([bench.tool("prof"), "-g", "-m", profile, program])
    growth(
        "Every function called from four threads with 64 KB stacks",
        ["10,000 functions", "100,000 functions"],
        interleave(bench, commands, bench.rounds),
    )


VIEWS = [
    "--tree",
    "--collapse",
    "--outgoing=branch1",
    "--backtraces=branch1",
    "--hotspots",
    "--graph",
]


def trees(bench: Bench) -> None:
    """the analyses on a tree of a million nodes"""
    source = WORKLOADS / "branches.c"
    prepare(bench, [profiled("gcc")], [source])
    program = profiled("gcc").program(bench, source)
    commands = {}
    for depth in (5, 6):
        run = Command([program, str(depth)], {"PROFOPTS": "tree"})
        profile = record(bench, run, bench.work / f"tree{depth}.out")
        for view in VIEWS:
            words = [view, "--format=json", "-m", str(profile), str(program)]
            commands[view, depth] = Command([bench.tool("prof"), *words])
    growth(
        "Each analysis, written as JSON",
        ["111,111 nodes", "1,111,111 nodes"],
        interleave(bench, commands, ROUNDS),
    )


def summing(bench: Bench) -> None:
    """the sum of 10,000 profiles"""
    source = WORKLOADS / "branches.c"
    prepare(bench, [profiled("gcc")], [source])
    program = profiled("gcc").program(bench, source)
    commands = {}
    for count in (1000, 10_000):
        runs = fresh(bench.work / f"runs{count}")
        loop = f'for _ in $(seq {count}); do "$0" 3; done'
        execute(Command(["sh", "-c", loop, program], {"PROFDIR": ".", "PROFOPTS": "tree"}), runs)
        for view in ("-g", "--tree", "--processes"):
            commands[view, count] = Command([bench.tool("prof"), view, "-m", runs, program])
    growth(
        "Summing profiles that have 1,111 nodes each",
        ["1,000 profiles", "10,000 profiles"],
        interleave(bench, commands, ROUNDS),
    )
