"""The benchmarks' tables, in Markdown so that they can go into docs/performance.md as they are."""

from typing import Sequence


def size(count: float) -> str:
    for unit in ("B", "KiB", "MiB"):
        if abs(count) < 1024:
            return f"{count:.{1 if abs(count) < 10 and unit != 'B' else 0}f} {unit}"
        count /= 1024
    return f"{count:.1f} GiB"


def table(title: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(heading, *rows)]
    print(f"\n{title}\n")
    for row in (heading, ["-" * width for width in widths], *rows):
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print(flush=True)
