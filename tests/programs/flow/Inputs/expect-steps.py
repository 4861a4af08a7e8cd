"""expect-steps.py STEPS: the graph on standard input has that many calls of the handler."""

import json
import sys

edges = json.load(sys.stdin)["edges"]
steps = int(sys.argv[1])
assert steps > 1000, steps
assert sum(edge["calls"] for edge in edges if edge["callee"] == "handler") == steps, edges
below = [(edge["callee"], edge["calls"]) for edge in edges if edge["caller"] == "handler"]
assert below == [("count_step", steps)], below
