"""compare-totals.py FLAT TREE: each function has the same calls in both reports."""

import collections
import json
import sys

flat, tree = collections.Counter(), collections.Counter()
with open(sys.argv[1]) as report:
    for row in json.load(report)["rows"]:
        flat[row["name"]] += row["calls"] or 0
with open(sys.argv[2]) as report:
    pending = json.load(report)["roots"]
while pending:
    node = pending.pop()
    tree[node["name"]] += node["calls"] or 0
    pending += node["children"]

assert len(+flat) > 50, flat
wrong = {name: (flat[name], tree[name]) for name in flat | tree if flat[name] != tree[name]}
assert not wrong, wrong
