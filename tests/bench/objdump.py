"""GNU objdump as a workload: a real program of many files, from Debian's binutils-source."""

import os
import shutil
import sys
from pathlib import Path
from typing import Mapping, Sequence

from measure import Bench, Command, execute, fresh

OBJDUMP = Path("objdump")
ARGUMENTS = ("-d", "/usr/lib/x86_64-linux-gnu/libc.so.6")

DIRECTORIES = ("libiberty", "libsframe", "bfd", "opcodes", "binutils")
CONFIGURE = """--quiet --disable-nls --disable-werror --disable-libctf --disable-dependency-tracking
    --with-system-zlib --without-debuginfod --without-zstd --without-msgpack CFLAGS=-O0""".split()
MAKE = ("make", "--quiet", f"-j{os.cpu_count()}", "MAKEINFO=true")


def configured_tree(bench: Bench) -> Path:
    """Configures and builds once, which also makes the generated sources."""
    tree = bench.work / "binutils" / "build"
    if (tree / "complete").exists():
        return tree
    archives = sorted(Path("/usr/src/binutils").glob("binutils-*.tar.xz"))
    if not archives:
        sys.exit("install binutils-source")
    source = fresh(tree.with_name("source"))
    unwanted = ("testsuite/*/*", "gas", "gold", "ld", "gprof", "gprofng")
    options = ["--strip-components=1", *(f"--exclude={name}" for name in unwanted)]
    execute(Command(["tar", "-xf", archives[-1], *options]), source)
    execute(Command([source / "configure", *CONFIGURE]), fresh(tree))
    execute(Command([*MAKE, "all-binutils", "TARGET-binutils=objdump"]), tree)
    (tree / "complete").touch()
    return tree


def build(
    bench: Bench, driver: str, flags: Sequence[str], environment: Mapping[str, str], output: Path
) -> None:
    """With -shared among the flags, the output is a library that holds main."""
    tree = configured_tree(bench)
    for pattern in ("*.o", "*.lo", "*.a", "*.la", "objdump"):
        for path in tree.rglob(pattern):
            if not path.name.startswith(("sys", "chew")):  # These generate sources.
                path.unlink()
    # libtool would drop or act on the flags of a link.
    compiler = " ".join([driver, *(flag for flag in flags if flag != "-shared")])
    linking = " ".join(f"-Wc,{flag}" for flag in flags)
    words = [*MAKE, f"CC={compiler}", "CFLAGS=-O2", f"LDFLAGS={linking}"]
    for directory in DIRECTORIES:
        goal = "objdump" if directory == "binutils" else "all"
        if (tree / directory).exists():
            execute(Command([*words, goal], environment), tree / directory)
    shutil.copy(tree / "binutils" / "objdump", output)
