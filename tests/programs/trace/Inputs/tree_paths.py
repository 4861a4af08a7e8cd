"""Lists the paths of the tree on standard input that have calls, with their counts."""

import json
import sys

sys.setrecursionlimit(100000)
pending = [("", root) for root in json.load(sys.stdin)["roots"]]
lines = []
while pending:
    above, node = pending.pop()
    path = f"{above}/{node['name']}"
    if node["calls"]:
        lines.append(f"{path} {node['calls']}")
    pending += [(path, child) for child in node["children"]]
print("\n".join(sorted(lines)))
