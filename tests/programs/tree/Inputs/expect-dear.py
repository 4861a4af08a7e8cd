"""Checks the graph of dear-caller.c, on standard input."""

import json
import sys

edges = {edge["caller"]: edge for edge in json.load(sys.stdin)["edges"] if edge["callee"] == "work"}
assert (edges["cheap"]["calls"], edges["dear"]["calls"]) == (99, 1), edges
assert edges["dear"]["total_seconds"] > 4 * edges["cheap"]["total_seconds"], edges
