"""Runs each program test once for each compiler. docs/testing.md describes the substitutions."""

import ctypes
import os
import re
import shutil
import signal
import sys

import lit.formats

HERE = os.path.dirname(os.path.abspath(__file__))
BUILD = os.path.abspath(lit_config.params.get("build", os.path.join(HERE, "../../build")))
PREFIX = os.path.abspath(lit_config.params.get("prefix", os.path.join(BUILD, "stage")))
COMPILER = lit_config.params.get("compiler", "clang-14")
FAMILY, VERSION = re.fullmatch(r"(clang|gcc)-(\d+)", COMPILER).groups()
CXX = {"clang": "clang++-", "gcc": "g++-"}[FAMILY] + VERSION

for program in (COMPILER, CXX):
    if not shutil.which(program):
        lit_config.fatal(f"{program} is not installed")

# nohup would pass on an ignored SIGHUP to programs that ask how it is handled.
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# mold asks for huge pages for its output. The kernel may still be gathering them after mold has
# ended, and until it is done the new program fails to start with "Text file busy".
PR_SET_THP_DISABLE = 41
if ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0))) != 0:
    lit_config.fatal("cannot turn off transparent huge pages")

config.name = COMPILER
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".f90", ".test"]
config.excludes = ["Inputs", "tools"]
config.test_source_root = HERE
config.test_exec_root = os.path.join(BUILD, "programs", COMPILER)

config.available_features.update([FAMILY, COMPILER])
# Tests of what no compiler affects ask for this, and run with the first compiler only.
if lit_config.params.get("primary", "yes") == "yes":
    config.available_features.add("primary")

config.environment.update(PROFCC=COMPILER, PROFCXX=CXX, LC_ALL="C")
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(PREFIX, "bin"),
        os.path.join(HERE, "tools"),
        os.path.dirname(sys.executable),
        os.environ["PATH"],
        os.path.dirname(os.path.realpath(shutil.which("clang"))),
    ]
)

config.substitutions += [
    ("%fresh", "rm -rf %t && mkdir -p %t && cd %t"),
    ("%cc", COMPILER),
    ("%cxx", CXX),
    ("%version", VERSION),
    ("%use_plugin", f"-fplugin={PREFIX}/lib/libprofpass.so"),
    ("%install", PREFIX),
    ("%build", BUILD),
    ("%workloads", os.path.join(HERE, "../bench/workloads")),
    ("%root", os.path.join(HERE, "../..")),
    ("%interpreter", sys.executable),
]
config.recursiveExpansionLimit = 4
