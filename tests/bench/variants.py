"""The ways to build and to run a workload."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Iterable, Mapping, Sequence

import objdump
from measure import Bench, Command, Word, execute
from objdump import OBJDUMP

WORKLOADS = Path(__file__).resolve().parent / "workloads"


@dataclass(frozen=True)
class Build:
    compiler: str
    name: str = "plain"
    flags: Sequence[str] = ()
    profiled: bool = False
    library: bool = False  # all of the program, main included, is in a shared library

    def program(self, bench: Bench, source: Path) -> Path:
        return bench.work / "programs" / f"{source.stem}-{self.compiler}-{self.name}"

    def with_flags(self, name: str, *flags: str) -> "Build":
        return replace(self, name=name, flags=(*self.flags, *flags))

    def driver(self, bench: Bench, source: Path) -> Command:
        cxx = source.suffix == ".cpp"
        compiler = {"clang": "clang++", "gcc": "g++"}[self.compiler] if cxx else self.compiler
        driver = str(bench.tool("profc++" if cxx else "profcc")) if self.profiled else compiler
        return Command([driver], {"PROFCC": compiler, "PROFCXX": compiler})

    def command(self, bench: Bench, source: Path, *more: Word) -> Command:
        driver = self.driver(bench, source)
        words: list[Word] = [*driver.words, "-O2", "-I/usr/share/duktape", source, *self.flags]
        return Command([*words, "-lm", "-pthread", *more], driver.environment)

    def make(self, bench: Bench, source: Path) -> None:
        program = self.program(bench, source)
        program.parent.mkdir(parents=True, exist_ok=True)
        driver = self.driver(bench, source)
        output = program.with_suffix(".so") if self.library else program
        flags = ("-shared", "-fPIC") if self.library else ()
        if source == OBJDUMP:
            name = str(driver.words[0])
            if self.compiler == "clang":  # valgrind cannot read all of its DWARF 5.
                name += " -fdebug-default-version=4"
            objdump.build(bench, name, (*self.flags, *flags), driver.environment, output)
        else:
            execute(self.command(bench, source, *flags, "-o", output), bench.work)
        if self.library:
            execute(Command([*driver.words, output, "-o", program], driver.environment), bench.work)


def prepare(bench: Bench, builds: Iterable[Build], sources: Sequence[Path]) -> None:
    """Builds what is missing, or older than its source, the plugin or the runtime."""
    libraries = (bench.prefix / "lib").rglob("*")
    product = max(path.stat().st_mtime for path in libraries if path.is_file())

    def update(build: Build, source: Path) -> None:
        program = build.program(bench, source)
        needed = max(source != OBJDUMP and source.stat().st_mtime, build.profiled and product)
        if not program.exists() or program.stat().st_mtime <= needed:
            build.make(bench, source)

    distinct = list(dict.fromkeys(builds))
    for source in sources:
        # The builds of objdump share one tree, and make runs each in parallel.
        with ThreadPoolExecutor(1 if source == OBJDUMP else os.cpu_count()) as pool:
            list(pool.map(update, distinct, [source] * len(distinct)))


def plain(compiler: str) -> Build:
    return Build(compiler)


def profiled(compiler: str) -> Build:
    return Build(compiler, "profpass", profiled=True)


def gprof(compiler: str) -> Build:
    return Build(compiler, "pg", ("-pg",))


XRAY = Build(
    "clang",
    "xray-recorder",
    ("-fxray-instrument", "-fxray-instruction-threshold=1", f"-include{WORKLOADS}/xray_recorder.h"),
)


@dataclass(frozen=True)
class Variant:
    name: str
    build: Build
    environment: Mapping[str, str] = field(default_factory=dict)
    launcher: Sequence[str] = ()
    countable: bool = True  # cachegrind can count all of its instructions
    takes_turns: bool = True  # not if it is so slow that the others' turns would lie far apart

    @property
    def base(self) -> Build:
        if self.build.library:
            return Build(self.build.compiler, "library", library=True)
        return plain(self.build.compiler)

    def command(self, bench: Bench, source: Path, *arguments: str) -> Command:
        arguments = objdump.ARGUMENTS if source == OBJDUMP else arguments
        program = self.build.program(bench, source)
        return Command([*self.launcher, program, *arguments], self.environment)


XRAY_RECORDING = Variant(
    "XRay, flight recorder", XRAY, {"RECORD": "1"}, countable=False, takes_turns=False
)
UFTRACE = Variant(
    "uftrace", gprof("gcc"), launcher=("uftrace", "record"), countable=False, takes_turns=False
)


def own_variants(compiler: str) -> list[Variant]:
    build = profiled(compiler)
    library = Build(compiler, "profpass-library", profiled=True, library=True)
    # Most users are refused perf, and get the timer. The benchmarks must be allowed it.
    timer = {"PROFOPTS": "engine=timer"}
    return [
        Variant("profpass", build, timer),
        Variant("profpass, with perf", build, countable=False),
        Variant("profpass, no samples", build, {"PROFOPTS": "rate=0"}, countable=False),
        Variant("profpass, wall", build, {"PROFOPTS": "engine=timer,clock=wall"}, countable=False),
        Variant("profpass, shared library", library, timer),
        Variant("profpass, heap", build, {"PROFOPTS": "engine=timer,heap"}),
        Variant("profpass, tree", build, {"PROFOPTS": "engine=timer,tree"}),
        Variant("profpass, alloc", build, {"PROFOPTS": "engine=timer,alloc"}),
        Variant("profpass, tracing", build, {**timer, "PROFTRACE": "minimal=mt,methods={*}"}),
        Variant("-pg", gprof(compiler)),
    ]


def peer_variants() -> list[Variant]:
    hooked = Build("gcc", "hooks", ("-finstrument-functions",))
    gperftools = {"LD_PRELOAD": "libprofiler.so.0", "CPUPROFILE": "profile"}
    perf = ("perf", "record", "-q", "-F", "1000", "-e", "cpu-clock:u", "-N")
    return [
        Variant("-finstrument-functions", hooked),
        Variant("XRay, dormant", XRAY),
        XRAY_RECORDING,
        UFTRACE,
        Variant("gperftools", plain("gcc"), gperftools, countable=False),
        Variant("perf record", plain("gcc"), launcher=perf, countable=False),
        Variant("heaptrack", plain("gcc"), launcher=("heaptrack",), countable=False),
    ]
