"""Runs prof for the tests that are written in Python."""

import json
import subprocess


def run(*arguments, status=0, program="prof"):
    done = subprocess.run([program, *arguments], capture_output=True, text=True, timeout=300)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done


def view(*arguments, **options):
    return json.loads(run("--format=json", *arguments, **options).stdout)


def milliseconds(seconds):
    return round(seconds * 1000)


def flat(*arguments, **options):
    """Each row's name with its milliseconds and calls."""
    rows = view(*arguments, **options)["rows"]
    found = {row["name"]: (milliseconds(row["seconds"]), row["calls"]) for row in rows}
    assert len(found) == len(rows), rows
    return found


def paths(*arguments, **options):
    """Each node of a tree view by its path, such as "main/work"."""
    found = {}
    pending = [("", node) for node in view(*arguments, **options)["roots"]]
    while pending:
        prefix, node = pending.pop()
        path = prefix + node["name"]
        assert path not in found, path
        found[path] = node
        pending += [(path + "/", child) for child in node["children"]]
    return found


def expect(actual, expected, context=""):
    assert actual == expected, f"{context}\n  actual: {actual}\nexpected: {expected}"


def expect_message(text, *arguments, status=0):
    done = run(*arguments, status=status)
    assert text in done.stderr, (text, done.stderr)
    return done
