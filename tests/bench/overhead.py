"""What profiling costs the three single-threaded workloads, at run time and when compiling."""

from pathlib import Path
from statistics import geometric_mean
from typing import Iterable, Sequence

from measure import Bench, code_bytes, count_instructions, execute, interleave
from report import size, table
from variants import WORKLOADS, Build, Variant, own_variants, peer_variants, plain, profiled

SOURCES = [WORKLOADS / name for name in ("interpreter.c", "codec.c", "templates.cpp")]
COMPILERS = ("clang", "gcc")


def prepare(bench: Bench, builds: Iterable[Build], sources: Sequence[Path]) -> None:
    """Builds what is missing or older than its source or the product."""
    product = max(path.stat().st_mtime for path in bench.prefix.rglob("*") if path.is_file())
    for build in dict.fromkeys(builds):
        for source in sources:
            program = build.program(bench, source)
            needed = max(source.stat().st_mtime, product if build.profiled else 0)
            if program.exists() and program.stat().st_mtime > needed:
                continue
            for command in build.commands(bench, source):
                execute(command, bench.work)


def ratios(values: Sequence[float]) -> str:
    return f"{geometric_mean(values):.3f} ({', '.join(f'{value:.2f}' for value in values)})"


def compare(bench: Bench, variants: Sequence[Variant]) -> None:
    bases = {variant.base: Variant(variant.base.name, variant.base) for variant in variants}
    prepare(bench, [*bases, *(variant.build for variant in variants)], SOURCES)
    everything = [*bases.values(), *variants]
    commands = {
        (number, source): variant.command(bench, source)
        for number, variant in enumerate(everything)
        for source in SOURCES
    }
    costs = interleave(bench, commands, bench.rounds)
    instructions = {
        key: count_instructions(bench, command)
        for key, command in commands.items()
        if everything[key[0]].countable
    }

    rows = []
    for number, variant in enumerate(variants, len(bases)):
        keys = [((number, source), (list(bases).index(variant.base), source)) for source in SOURCES]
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
        "Against the plain -O2 build: geometric mean (interpreter, codec, templates)",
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
            (build, source): build.commands(bench, source)[0]
            for build in (base, ours)
            for source in SOURCES
        }
        costs = interleave(bench, commands, min(bench.rounds, 3))
        times = [costs[ours, source].seconds / costs[base, source].seconds for source in SOURCES]
        # Linking the runtime adds the same to every program; `footprint` measures that.
        sizes = []
        for source in SOURCES:
            objects = [Build(compiler, f"{b.name}.o", ("-c",), b.profiled) for b in (base, ours)]
            prepare(bench, objects, [source])
            before, after = (code_bytes(build.program(bench, source)) for build in objects)
            sizes.append(after / before)
        rows.append([compiler, ratios(times), ratios(sizes)])
    table(
        "Building with profcc, line tables included, against the plain -O2 build",
        ["Compiler", "Time", "Code"],
        rows,
    )
