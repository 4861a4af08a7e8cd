"""fail_in_turn.py MODES PLAIN PROFILED: see faults.c."""

import itertools
import os
import pathlib
import subprocess
import sys

MODES = {
    "flat": {"PROFOPTS": "engine=perf"},
    "tree": {"PROFOPTS": "tree"},
    "alloc": {"PROFOPTS": "alloc"},
    "trace": {"PROFTRACE": "maximal=all,methods={*},output={trace.out}"},
}
PROFILE = pathlib.Path("mon.out")


def run(program, **variables):
    result = subprocess.run(
        [program], env={**os.environ, **variables}, capture_output=True, timeout=120
    )
    assert all(line.startswith(b"profpass: ") for line in result.stderr.splitlines()), result
    return result.returncode, result.stdout


def fail_in_turn(program, variables, expected, earlier, span):
    """Returns how many calls could be made to fail."""
    for turn in itertools.count():
        PROFILE.write_bytes(earlier)
        found = run(program, FAIL_FIRST=str(turn), FAIL_LAST=str(turn + span), **variables)
        assert found == expected, (variables, turn, span, found)
        if PROFILE.read_bytes() != earlier:
            report = subprocess.run(["prof", "-g", program], capture_output=True)
            assert report.returncode == 0 and b"mon.out" not in report.stderr, (turn, report)
        assert not [name for name in os.listdir() if name.startswith(".")], (turn, span)
        if not os.path.exists("failed"):
            return turn
        os.remove("failed")


def main():
    modes, plain, profiled = sys.argv[1:]
    expected = run(plain, PROFDIR="")
    assert expected == run(profiled) == (7, b"errno 33\ndone\n")
    earlier = PROFILE.read_bytes()
    for mode, span in itertools.product(modes.split(","), (0, 1000000)):
        count = fail_in_turn(profiled, MODES[mode], expected, earlier, span)
        print(f"{mode}: {count} calls")
        assert count >= 20


main()
