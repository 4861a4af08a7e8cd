"""What the checks on the workloads share: building a workload twice, and running things."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent.parent / "bench" / "workloads"


@dataclass
class Workload:
    compiler: str
    source: Path
    directory: Path

    def run(self, *words: object, **environment: str) -> str:
        return subprocess.run(
            [str(word) for word in words],
            cwd=self.directory,
            env={**os.environ, **environment},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    def build(self, level: str) -> None:
        """Leaves ./plain and ./profiled. valgrind cannot read all of Clang's DWARF 5."""
        self.directory.mkdir(parents=True, exist_ok=True)
        cxx = self.compiler.replace("clang", "clang++").replace("gcc", "g++")
        drivers = (cxx, "profc++") if self.source.suffix == ".cpp" else (self.compiler, "profcc")
        words = [level, "-g0", "-w", "-I/usr/share/duktape", self.source, "-lm"]
        for driver, program in zip(drivers, ("plain", "profiled")):
            self.run(driver, *words, "-o", program, PROFCC=self.compiler, PROFCXX=cxx)


def from_arguments(usage: str, check: str, defaults: list[str]) -> list[Workload]:
    if len(sys.argv) < 3 or not re.fullmatch(r"(clang|gcc)-\d+", sys.argv[1]):
        print(usage, file=sys.stderr)
        sys.exit(2)
    sources = [Path(name).resolve() for name in sys.argv[3:]] or [WORKLOADS / n for n in defaults]
    base = Path(sys.argv[2]).resolve() / check / sys.argv[1]
    return [Workload(sys.argv[1], source, base / source.stem) for source in sources]
