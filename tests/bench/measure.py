"""Running commands, and measuring them fairly on a noisy machine."""

import hashlib
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Hashable, Mapping, Sequence, TypeVar, Union

Word = Union[str, Path]
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Bench:
    """Where the product is, where to work, and how often to repeat."""

    prefix: Path
    work: Path
    rounds: int

    def tool(self, name: str) -> Path:
        return self.prefix / "bin" / name


@dataclass(frozen=True)
class Command:
    words: Sequence[Word]
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    resident_bytes: int
    written_bytes: int


def execute(command: Command, directory: Path) -> str:
    """Returns what the command printed on both streams. Its failure ends the benchmark."""
    result = subprocess.run(
        command.words,
        cwd=directory,
        env={**os.environ, **command.environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if result.returncode:
        sys.exit(f"{result.stdout}failed: {' '.join(map(str, command.words))}")
    return result.stdout


def fresh(directory: Path) -> Path:
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(parents=True)
    return directory


def run_once(bench: Bench, command: Command) -> Cost:
    """Runs in an empty directory. GNU time forks the command: a child of this interpreter would
    start with the interpreter's peak of memory."""
    directory = fresh(bench.work / "run")
    report = bench.work / "time"
    settings = [f"{name}={value}" for name, value in command.environment.items()]
    words: list[Word] = ["/usr/bin/time", "-f", "%M", "-o", report, "env", *settings]
    words += command.words
    with open(bench.work / "errors", "w+", encoding="utf-8", errors="replace") as errors:
        start = time.perf_counter()
        with subprocess.Popen(
            words, cwd=directory, stdout=subprocess.DEVNULL, stderr=errors
        ) as job:
            _, status, usage = os.wait4(job.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            errors.seek(0)
            sys.exit(f"{errors.read()}failed: {' '.join(map(str, command.words))}")
    written = sum(path.stat().st_size for path in directory.rglob("*") if path.is_file())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, int(report.read_text()) * 1024, written)


@dataclass(frozen=True)
class Costs:
    """The runs of one command; its figures are medians."""

    runs: Sequence[Cost]

    @property
    def seconds(self) -> float:
        return statistics.median(run.seconds for run in self.runs)

    @property
    def cpu_seconds(self) -> float:
        return statistics.median(run.cpu_seconds for run in self.runs)

    @property
    def resident_bytes(self) -> float:
        return statistics.median(run.resident_bytes for run in self.runs)

    @property
    def written_bytes(self) -> float:
        return statistics.median(run.written_bytes for run in self.runs)


def interleave(bench: Bench, commands: Mapping[Key, Command], rounds: int) -> dict[Key, Costs]:
    """Runs every command once in each round, in a new order, so that drift hits all alike."""
    runs: dict[Key, list[Cost]] = {key: [] for key in commands}
    shuffler = random.Random(1)
    for _ in range(rounds):
        for key in shuffler.sample(list(commands), len(commands)):
            runs[key].append(run_once(bench, commands[key]))
    return {key: Costs(costs) for key, costs in runs.items()}


def count_instructions(bench: Bench, commands: Mapping[Key, Command]) -> dict[Key, int]:
    """Sampling is off: under valgrind its share would follow valgrind's slowness. A count is kept
    for as long as its program is."""

    def count(command: Command) -> int:
        identity = repr((command, Path(command.words[0]).stat().st_mtime_ns))
        kept = bench.work / "instructions" / hashlib.sha256(identity.encode()).hexdigest()
        if not kept.exists():
            options = ",".join(filter(None, [command.environment.get("PROFOPTS"), "rate=0"]))
            # Under valgrind, -pg gets a last SIGPROF after it has put back the earlier action.
            words: list[Word] = ["env", "--ignore-signal=PROF", "valgrind", "--tool=cachegrind"]
            words += ["--cache-sim=no", *command.words]
            directory = fresh(kept.with_suffix(".run"))
            output = execute(
                Command(words, {**command.environment, "PROFOPTS": options}), directory
            )
            shutil.rmtree(directory)
            kept.write_text(re.findall(r"I\s+refs:\s+([\d,]+)", output)[-1].replace(",", ""))
        return int(kept.read_text())

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(commands, pool.map(count, commands.values())))


def code_bytes(program: Path) -> int:
    sections = execute(Command(["size", "-A", program]), program.parent)
    sizes = re.findall(r"^(?:\.text\S*|profpass_text)\s+(\d+)", sections, re.MULTILINE)
    return sum(map(int, sizes))
