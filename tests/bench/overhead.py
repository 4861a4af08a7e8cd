"""What profiling costs programs: to run, to compile and to report on."""

from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median
from typing import Optional, Sequence

from measure import Bench, Command, code_bytes, count_instructions, execute, fresh, interleave
from measure import run_once
from objdump import OBJDUMP
from report import size, table
from turns import rounds_in_turns, run_in_turns
from variants import WORKLOADS, Variant, gprof, own_variants, peer_variants
from variants import plain, prepare, profiled

SOURCES = [WORKLOADS / name for name in ("interpreter.c", "codec.c", "templates.cpp")]
PROGRAMS = [*SOURCES, OBJDUMP]
COMPILE_SECONDS = 1.0  # too low, which only makes the turns shorter
COMPILERS = ("clang", "gcc")
OWN_VARIANTS = [variant for compiler in COMPILERS for variant in own_variants(compiler)]


def ratios(values: Sequence[float]) -> str:
    return f"{geometric_mean(values):.3f} ({', '.join(f'{value:.2f}' for value in values)})"


@dataclass(frozen=True)
class Overhead:
    """Of one variant on one program, against its base."""

    times: Sequence[float]
    instructions: Optional[float]
    more_memory: int
    written_bytes: int

    @property
    def spread(self) -> float:
        """The median distance of a round's ratio from the median, as a share of that."""
        return median(abs(time / median(self.times) - 1) for time in self.times)


def measure_program(bench: Bench, variants: Sequence[Variant], source: Path) -> list[Overhead]:
    bases = list(dict.fromkeys(variant.base for variant in variants))
    everything = [*variants, *(Variant(base.name, base) for base in bases)]
    prepare(bench, [variant.build for variant in everything], [source])
    commands = dict(enumerate(variant.command(bench, source) for variant in everything))
    counts = count_instructions(
        bench, {n: commands[n] for n in commands if everything[n].countable}
    )
    alone = {number: run_once(bench, command) for number, command in commands.items()}
    expected = {number: cost.cpu_seconds for number, cost in alone.items()}
    rounds = {}
    for compiler in COMPILERS:
        group = {
            number: commands[number]
            for number, variant in enumerate(everything)
            if variant.takes_turns and variant.build.compiler == compiler
        }
        rounds.update(dict.fromkeys(group, rounds_in_turns(bench, group, expected)))
    pairs = [(n, len(variants) + bases.index(variant.base)) for n, variant in enumerate(variants)]
    return [
        Overhead(
            [seconds[own] / seconds[base] for seconds in rounds.get(own, [expected])],
            counts[own] / counts[base] if own in counts else None,
            alone[own].resident_bytes - alone[base].resident_bytes,
            alone[own].written_bytes,
        )
        for own, base in pairs
    ]


def compare(bench: Bench, variants: Sequence[Variant], programs: Sequence[Path]) -> None:
    by_variant = zip(*(measure_program(bench, variants, source) for source in programs))
    rows = [
        [
            variant.name,
            variant.build.compiler,
            ratios([median(overhead.times) for overhead in overheads]),
            f"{max(each.spread for each in overheads):.1%}" if variant.takes_turns else "",
            ratios([overhead.instructions for overhead in overheads]) if variant.countable else "",
            size(max(overhead.more_memory for overhead in overheads)),
            size(max(overhead.written_bytes for overhead in overheads)),
        ]
        for variant, overheads in zip(variants, by_variant)
    ]
    names = ", ".join(source.stem for source in programs)
    table(
        f"Against the plain -O2 build: geometric mean ({names})",
        ["Variant", "Compiler", "CPU time", "Spread", "Instructions", "More memory", "File"],
        rows,
    )


def own(bench: Bench) -> None:
    """profpass's modes and -pg, with both compilers"""
    compare(bench, OWN_VARIANTS, PROGRAMS)


def peers(bench: Bench) -> None:
    """the same, and the other profilers and tracers"""
    compare(bench, [*OWN_VARIANTS, *peer_variants()], PROGRAMS)


def server(bench: Bench) -> None:
    """profpass's modes and -pg, on a threaded server that makes many system calls"""
    forced = Variant(
        "profpass, engine=perf", profiled("gcc"), {"PROFOPTS": "engine=perf"}, countable=False
    )
    compare(bench, [*OWN_VARIANTS, forced], [WORKLOADS / "server.c"])


def building(bench: Bench) -> None:
    """compile time and code size"""
    rows = []
    for compiler in COMPILERS:
        base, ours = plain(compiler), profiled(compiler)
        commands = {
            (build, source): build.command(bench, source)
            for build in (base, ours)
            for source in SOURCES
        }
        seconds = run_in_turns(bench, commands, dict.fromkeys(commands, COMPILE_SECONDS))
        times = [seconds[ours, source] / seconds[base, source] for source in SOURCES]
        # Linking the runtime adds the same to every program; `footprint` measures that.
        sizes = []
        for source in SOURCES:
            objects = [build.with_flags(f"{build.name}.o", "-c") for build in (base, ours)]
            prepare(bench, objects, [source])
            before, after = (code_bytes(build.program(bench, source)) for build in objects)
            sizes.append(after / before)
        rows.append([compiler, ratios(times), ratios(sizes)])
    table(
        "Building with profcc, line tables included, against the plain -O2 build",
        ["Compiler", "Time", "Code"],
        rows,
    )


def reporting(bench: Bench) -> None:
    """the flat report on objdump, beside gprof's"""
    readers = {"prof": (profiled("gcc"), "mon.out"), "gprof": (gprof("gcc"), "gmon.out")}
    prepare(bench, [build for build, _ in readers.values()], [OBJDUMP])
    commands = {}
    for name, (build, file) in readers.items():
        directory = fresh(bench.work / name)
        execute(Variant(name, build).command(bench, OBJDUMP), directory)
        program, profile = build.program(bench, OBJDUMP), directory / file
        if name == "prof":
            commands["prof -g"] = Command([bench.tool("prof"), "-g", "-m", profile, program])
        else:
            commands["gprof -b -p"] = Command(["gprof", "-b", "-p", program, profile])
    rows = [
        [name, f"{cost.seconds * 1e3:.0f} ms", size(cost.resident_bytes)]
        for name, cost in interleave(bench, commands, 3 * bench.rounds).items()
    ]
    table("The flat report on objdump", ["Reader", "Time", "Memory"], rows)
