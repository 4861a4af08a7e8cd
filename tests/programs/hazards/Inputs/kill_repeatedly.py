"""kill_repeatedly.py COUNT PROGRAM: kills it at random moments after its first flush."""

import json
import os
import random
import subprocess
import sys
import time

# PROFOPTS and PROFTRACE.
MODES = [("", ""), ("engine=timer", ""), ("tree", ""), ("alloc", ""), ("", "maximal=mt,methods=*")]


def kill_once(program, options, tracing, delay):
    variables = {"PROFOPTS": f"flush=0.001,{options}", "PROFTRACE": tracing}
    process = subprocess.Popen([program], env={**os.environ, **variables})
    try:
        deadline = time.monotonic() + 120
        while not os.path.exists("mon.out"):
            assert process.poll() is None and time.monotonic() < deadline, "no first flush"
            time.sleep(0.002)
        time.sleep(delay)
    finally:
        process.kill()
    assert process.wait() == -9
    report = subprocess.run(["prof", "-g", "--format=json", program], capture_output=True)
    assert report.returncode == 0 and b"mon.out" not in report.stderr, report.stderr
    assert "rows" in json.loads(report.stdout)
    os.remove("mon.out")


def main():
    generator = random.Random(1)
    for turn in range(int(sys.argv[1])):
        kill_once(sys.argv[2], *MODES[turn % len(MODES)], generator.random() / 50)


main()
