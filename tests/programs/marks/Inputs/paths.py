"""paths.py [--only-paths] PATH=WEIGHT...: checks the paths of `prof --tree --format=json`.

Paths end above the function `work`, and the time below it must be split as the weights are.
"""

import json
import sys


def times(nodes, path):
    for node in nodes:
        if node["name"] == "work":
            yield "/".join(path), node["total_seconds"]
        else:
            yield from times(node.get("children", []), [*path, node["name"]])


found = dict(times(json.load(sys.stdin)["roots"], []))
pairs = (word.split("=") for word in sys.argv[1:] if "=" in word)
wanted = {path: int(weight) for path, weight in pairs}
if "--only-paths" in sys.argv:
    assert set(found) == set(wanted), sorted(found)
    sys.exit()
unit = sum(found.values()) / sum(wanted.values())
shares = {path: found.get(path, 0) / unit for path in {*found, *wanted}}
# A unit that went astray would halve or double some share at least.
wrong = [path for path, share in shares.items()
         if not (0.55 < share / wanted[path] < 1.8 if path in wanted else share < 0.5)]
assert not wrong, json.dumps(shares, indent=1, sort_keys=True)
