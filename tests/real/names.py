"""Compares the first rows of each text view of mon.out with the same rows under --mangled."""

import re
import subprocess

ROWS = 50
WIDTH = 120
NOTES = re.compile(r"(  \[[^][]*\]| \.\.\.)+$")
BRANCHES = re.compile(r"^(\[\+\d+\] )?([|`]  |   |[|`]- |  <- |  -> )*")


def prof(*words):
    return subprocess.run(["prof", *words], stdout=subprocess.PIPE, text=True, check=True).stdout


def rows(*words):
    """Each row's line and name."""
    lines = prof(*words).splitlines()
    heading = next(line for line in lines if line.endswith(("  Name", "  Function")))
    start = heading.rindex(" ") + 1
    below = [line for line in lines[lines.index(heading) + 1:] if line][:ROWS]
    return [(line, NOTES.sub("", BRANCHES.sub("", line[start:]))) for line in below]


def main():
    functions, looks = {}, {}
    # Rows that tie are in the order of their names, which --mangled changes.
    for view in "-g", "-gc":
        assert len({shown for _, shown in rows(view)}) == ROWS, view
        assert all(len(line) <= WIDTH for line, _ in rows(view)), view
        for _, shown in rows(view):
            assert prof(f"--graph={shown}", "-h").count("\n\n") == 0, shown
    for view in "--tree", "--hotspots", "--graph", "--backtraces=malloc", "--collapse":
        for (line, shown), (_, linkage) in zip(rows(view), rows(view, "--mangled")):
            if linkage.startswith("_Z"):
                visible = shown[:WIDTH - line.index(shown)]
                assert looks.setdefault(visible, linkage) == linkage, (view, visible)
                assert functions.setdefault(shown, linkage) == linkage, (view, shown)
    for shown, linkage in functions.items():
        first = prof(f"--graph={shown}", "--mangled", "-h").split("\n\n")
        found = [part.splitlines()[0].split()[-1] for part in first if part]
        assert found == [linkage], (shown, found)
    print(f"{len(functions)} names are each one function's, and find it")


if __name__ == "__main__":
    main()
