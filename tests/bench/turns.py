"""Comparing times to within a percent, on a machine whose speed changes by the second.

The commands of a comparison run together on one processor and take turns of some milliseconds,
in proportion to their lengths. So all meet the same changes of speed."""

import os
import select
import signal
import subprocess
import sys
from typing import Mapping, Optional

from measure import Bench, Command, Key, fresh

TURNS = 32


class Runner:
    """A command that runs only when it has its turn."""

    def __init__(self, bench: Bench, number: int, command: Command) -> None:
        self.command = command
        self.job = subprocess.Popen(
            ["sh", "-c", 'kill -STOP $$; exec "$@"', "sh", *command.words],
            cwd=fresh(bench.work / "run" / str(number)),
            env={**os.environ, **command.environment},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.waitpid(self.job.pid, os.WUNTRACED)
        os.sched_setaffinity(self.job.pid, {max(os.sched_getaffinity(0))})
        self.descriptor = os.pidfd_open(self.job.pid)

    def take_turn(self, seconds: float) -> Optional[float]:
        """Returns the CPU time of the command and its children, once it has ended."""
        os.killpg(self.job.pid, signal.SIGCONT)
        if not select.select([self.descriptor], [], [], seconds)[0]:
            os.killpg(self.job.pid, signal.SIGSTOP)
            return None
        _, self.job.returncode, usage = os.wait4(self.job.pid, 0)
        if self.job.returncode:
            sys.exit(f"failed: {' '.join(map(str, self.command.words))}")
        return float(usage.ru_utime + usage.ru_stime)

    def close(self) -> None:
        os.close(self.descriptor)
        if self.job.returncode is None:
            os.killpg(self.job.pid, signal.SIGKILL)
            self.job.wait()


def run_in_turns(
    bench: Bench, commands: Mapping[Key, Command], expected: Mapping[Key, float]
) -> dict[Key, float]:
    """Gives each command's CPU time. `expected` has a rough idea of it."""
    runners = {key: Runner(bench, number, commands[key]) for number, key in enumerate(commands)}
    seconds: dict[Key, float] = {}
    try:
        while len(seconds) < len(runners):
            for key in [key for key in runners if key not in seconds]:
                used = runners[key].take_turn(expected[key] / TURNS)
                if used is not None:
                    seconds[key] = used
    finally:
        for runner in runners.values():
            runner.close()
    return seconds


def rounds_in_turns(
    bench: Bench, commands: Mapping[Key, Command], expected: Mapping[Key, float]
) -> list[dict[Key, float]]:
    rounds = []
    for _ in range(bench.rounds):
        expected = run_in_turns(bench, commands, expected)
        rounds.append(expected)
    return rounds
