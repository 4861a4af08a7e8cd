"""What profiling costs single-threaded programs: to run, to compile and to report on."""

from statistics import geometric_mean
from typing import Sequence

from measure import Bench, Command, code_bytes, count_instructions, execute, fresh, interleave
from objdump import OBJDUMP
from report import size, table
from variants import WORKLOADS, Variant, gprof, own_variants, peer_variants
from variants import plain, prepare, profiled

SOURCES = [WORKLOADS / name for name in ("interpreter.c", "codec.c", "templates.cpp")]
PROGRAMS = [*SOURCES, OBJDUMP]
COMPILERS = ("clang", "gcc")


def ratios(values: Sequence[float]) -> str:
    return f"{geometric_mean(values):.3f} ({', '.join(f'{value:.2f}' for value in values)})"


def compare(bench: Bench, variants: Sequence[Variant]) -> None:
    bases = {variant.base: Variant(variant.base.name, variant.base) for variant in variants}
    prepare(bench, [*bases, *(variant.build for variant in variants)], PROGRAMS)
    everything = [*bases.values(), *variants]
    commands = {
        (number, source): variant.command(bench, source)
        for number, variant in enumerate(everything)
        for source in PROGRAMS
    }
    costs = interleave(bench, commands, bench.rounds)
    countable = {key: commands[key] for key in commands if everything[key[0]].countable}
    instructions = count_instructions(bench, countable)

    rows = []
    for number, variant in enumerate(variants, len(bases)):
        keys = [
            ((number, source), (list(bases).index(variant.base), source)) for source in PROGRAMS
        ]
        counted = [
            instructions[own] / instructions[base] for own, base in keys if own in instructions
        ]
        rows.append(
            [
                variant.name,
                variant.build.compiler,
                ratios([costs[own].seconds / costs[base].seconds for own, base in keys]),
                f"{max(costs[own].spread for own, _ in keys):.1%}",
                ratios(counted) if counted else "",
                size(
                    max(
                        costs[own].resident_bytes - costs[base].resident_bytes for own, base in keys
                    )
                ),
                size(max(costs[own].written_bytes for own, _ in keys)),
            ]
        )
    table(
        "Against the plain -O2 build: geometric mean (interpreter, codec, templates, objdump)",
        ["Variant", "Compiler", "Time", "Spread", "Instructions", "More memory", "File"],
        rows,
    )


def own(bench: Bench) -> None:
    """profpass's modes and -pg, with both compilers"""
    compare(bench, [variant for compiler in COMPILERS for variant in own_variants(compiler)])


def peers(bench: Bench) -> None:
    """the same, and the other profilers and tracers"""
    ours = [variant for compiler in COMPILERS for variant in own_variants(compiler)]
    compare(bench, [*ours, *peer_variants()])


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
        costs = interleave(bench, commands, min(bench.rounds, 3))
        times = [costs[ours, source].seconds / costs[base, source].seconds for source in SOURCES]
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
        for name, cost in interleave(bench, commands, bench.rounds).items()
    ]
    table("The flat report on objdump", ["Reader", "Time", "Memory"], rows)
