"""The ways to build and to run a workload."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Mapping, Sequence

from measure import Bench, Command, Word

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

    def commands(self, bench: Bench, source: Path) -> list[Command]:
        program = self.program(bench, source)
        program.parent.mkdir(parents=True, exist_ok=True)
        cxx = source.suffix == ".cpp"
        compiler = {"clang": "clang++", "gcc": "g++"}[self.compiler] if cxx else self.compiler
        driver = str(bench.tool("profc++" if cxx else "profcc")) if self.profiled else compiler
        environment = {"PROFCC": compiler, "PROFCXX": compiler}
        words: list[Word] = [driver, "-O2", "-I/usr/share/duktape", source, *self.flags]
        words += ["-lm", "-pthread"]
        if not self.library:
            return [Command([*words, "-o", program], environment)]
        library = program.with_suffix(".so")
        return [
            Command([*words, "-shared", "-fPIC", "-o", library], environment),
            Command([driver, library, "-o", program], environment),
        ]


def plain(compiler: str) -> Build:
    return Build(compiler)


def profiled(compiler: str) -> Build:
    return Build(compiler, "profpass", profiled=True)


def gprof(compiler: str) -> Build:
    return Build(compiler, "pg", ("-pg",))


@dataclass(frozen=True)
class Variant:
    name: str
    build: Build
    environment: Mapping[str, str] = field(default_factory=dict)
    launcher: Sequence[str] = ()
    countable: bool = True  # cachegrind can count all of its instructions

    @property
    def base(self) -> Build:
        if self.build.library:
            return Build(self.build.compiler, "library", library=True)
        return plain(self.build.compiler)

    def command(self, bench: Bench, source: Path) -> Command:
        return Command([*self.launcher, self.build.program(bench, source)], self.environment)


def own_variants(compiler: str) -> list[Variant]:
    build = profiled(compiler)
    library = Build(compiler, "profpass-library", profiled=True, library=True)
    return [
        Variant("profpass", build),
        Variant("profpass, shared library", library),
        Variant("profpass, tree", build, {"PROFOPTS": "tree"}),
        Variant("profpass, alloc", build, {"PROFOPTS": "alloc"}),
        Variant("profpass, tracing", build, {"PROFTRACE": "minimal=mt,methods={*}"}),
        Variant("-pg", gprof(compiler)),
    ]


def peer_variants() -> list[Variant]:
    xray = Build("clang", "xray", ("-fxray-instrument", "-fxray-instruction-threshold=1"))
    recording = {"XRAY_OPTIONS": "patch_premain=true xray_mode=xray-basic"}
    hooked = Build("gcc", "hooks", ("-finstrument-functions",))
    gperftools = {"LD_PRELOAD": "libprofiler.so.0", "CPUPROFILE": "profile"}
    perf = ("perf", "record", "-q", "-F", "1000", "-e", "cpu-clock:u", "-N")
    return [
        Variant("-finstrument-functions", hooked),
        Variant("XRay, dormant", xray),
        Variant("XRay, basic mode", xray, recording, countable=False),
        Variant("uftrace", gprof("gcc"), launcher=("uftrace", "record"), countable=False),
        Variant("gperftools", plain("gcc"), gperftools, countable=False),
        Variant("perf record", plain("gcc"), launcher=perf, countable=False),
        Variant("heaptrack", plain("gcc"), launcher=("heaptrack",), countable=False),
    ]
