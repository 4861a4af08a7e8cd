"""The benchmarks. Every figure is a median of interleaved runs; run nothing else meanwhile."""

import argparse
import os
from pathlib import Path

import editing
import footprint
import overhead
import scaling
import tracing
from measure import Bench

PARTS = {
    part.__name__: part
    for part in (
        overhead.own,
        overhead.peers,
        overhead.server,
        overhead.building,
        overhead.reporting,
        editing.editor,
        tracing.calls,
        tracing.formatting,
        footprint.threads,
        footprint.idle,
        footprint.empty,
        scaling.life,
        scaling.functions,
        scaling.trees,
        scaling.summing,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:10} {PARTS[name].__doc__}" for name in PARTS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command (5)")
    parser.add_argument("parts", nargs="*", metavar="PART", help="what to measure (all)")
    arguments = parser.parse_args()
    for name in arguments.parts:
        if name not in PARTS:
            parser.error(f"there is no part '{name}'; choose from {', '.join(PARTS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    for variable in ("PROFDIR", "PROFOPTS", "PROFTRACE", "PROFCC", "PROFCXX"):
        os.environ.pop(variable, None)
    build = arguments.build.resolve()
    bench = Bench(build / "stage", build / "bench", arguments.rounds)
    bench.work.mkdir(exist_ok=True)
    for name in arguments.parts or [name for name in PARTS if name != "own"]:
        PARTS[name](bench)


if __name__ == "__main__":
    main()
