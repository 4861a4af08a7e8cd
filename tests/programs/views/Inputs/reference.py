"""The analyses, written as plainly as possible. A tree is a dictionary from paths, which are tuples
of names, to (calls, self time)."""


def add(tree, path, calls, time):
    old_calls, old_time = tree.get(path, (0, 0))
    tree[path] = (old_calls + calls, old_time + time)


def total(tree, top):
    return sum(time for path, (_, time) in tree.items() if path[:len(top)] == top)


def shown(tree):
    """(calls, total, self) by path."""
    return {path: (calls, total(tree, path), time) for path, (calls, time) in tree.items()}


def outgoing(tree, name):
    result = {}
    for path, figures in tree.items():
        if name in path:
            add(result, path[path.index(name):], *figures)
    return result


def below(tree, top):
    return {path[len(top) - 1:]: figures for path, figures in tree.items()
            if path[:len(top)] == top}


def remove(tree, name):
    return {path: figures for path, figures in tree.items() if name not in path}


def dissolve(tree, names):
    result = {}
    for path, (calls, time) in tree.items():
        kept = path[:1] + tuple(name for name in path[1:] if name not in names)
        add(result, kept, 0 if len(path) > 1 and path[-1] in names else calls, time)
    return result


def fold(tree, names):
    """Without a caller that stays, the outermost function keeps the time."""
    result = {}
    for path, (calls, time) in tree.items():
        kept = tuple(name for name in path if name not in names)
        add(result, kept or path[:1], 0 if path[-1] in names else calls, time)
    return result


def group(tree, groups, joins_neighbours):
    result = {}
    for path, (calls, time) in tree.items():
        names = [groups[name] for name in path]
        enters = [not joins_neighbours or name != above
                  for above, name in zip([None] + names, names)]
        kept = tuple(name for name, new in zip(names, enters) if new)
        add(result, kept, calls * enters[-1], time)
    return result


def subtract(tree, base):
    result = dict(tree)
    for path, (calls, time) in base.items():
        add(result, path, -calls, -time)
    changed = [path for path, figures in result.items() if figures != (0, 0)]
    return {top: figures for top, figures in result.items()
            if any(path[:len(top)] == top for path in changed)}


def folded(path):
    result = ()
    for name in path:
        result = result[:result.index(name) + 1] if name in result else result + (name,)
    return result


def call_path(path):
    """Where the collapsed tree shows the call: a placeholder, if it is recursive."""
    return folded(path[:-1]) + path[-1:]


def collapse(tree):
    result = {}
    for path, figures in tree.items():
        add(result, folded(path), *figures)
        add(result, call_path(path), 0, 0)
    return result


def foldings(tree):
    """(recursions, merged stacks) of the nodes that are no placeholders."""
    result = {}
    for path in tree:
        add(result, folded(path), folded(path) != call_path(path), 1)
    return result


def backtraces(tree, names, self_time=False, collapsed=False):
    result = {}
    for path, (calls, time) in tree.items():
        outermost = path[-1] not in path[:-1]
        if path[-1] not in names or not (outermost or self_time or collapsed):
            continue
        weight = time if self_time else total(tree, path) * outermost
        callers = (call_path(path) if collapsed else path)[::-1]
        for size in range(1, len(callers) + 1):
            old = result.get(callers[:size], (0, 0, 0))
            result[callers[:size]] = (old[0] + calls, old[1] + weight, old[2] + time)
    return result


def graph(tree):
    """(calls, total) by name and by (caller, callee)."""
    nodes, edges = {}, {}
    for path, (calls, _) in tree.items():
        weight = total(tree, path) * (path[-1] not in path[:-1])
        add(nodes, path[-1], calls, weight)
        if len(path) > 1:
            add(edges, path[-2:], calls, weight)
    return nodes, edges
