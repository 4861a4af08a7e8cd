"""Writes the profiles that the viewer's tests read, in the current directory."""

import itertools
import json
import os
import random
import subprocess

from profile_writer import ALLOC, ALLOCATIONS, LOSSES, STATIC, TREE, Profile, addresses

NAMES = ["main", "f1", "f2", "f3", "f4", "f5", "huge"]
FILES = {"f1": "a/one.c", "f2": "a/one.c", "f3": "a/two.c", "f4": "/usr/include/system.h"}
HOSTILE = [
    "</script><script>alert(1)</script>",
    "<!--<script>",
    "<img src=x onerror=alert(2)>",
    "\"'`${alert(3)}\\",
    "@DATA@",
    "__proto__",
    "=1+2,é漢",
]


def build_program():
    """Samples need addresses, and these need a program. f5 is its static function."""
    with open("program.c", "w") as source:
        for name in NAMES:
            source.write(f"{'static ' if name == 'f5' else ''}int {name}(void) {{ return 0; }}\n")
        source.write("int (*keep)(void) = f5;\n")
    subprocess.run(["profcc", "-O0", "program.c", "-o", "program"], check=True)
    return {name: found[0] for name, found in addresses("program").items()}


class Run(Profile):
    """A profile of the program, in which every call has its counts and its time."""

    def __init__(self, recording=TREE):
        super().__init__(recording)
        self.program = self.module("program")
        self.known = {name: (self.program, index) for index, name in enumerate(NAMES, 1)}
        self.calls = dict.fromkeys(NAMES, 0)

    def call(self, parent, name, calls, ms=0, thread=1):
        node = self.node(parent, self.known[name], calls, thread)
        self.calls[name] += calls
        if ms:
            self.sample(self.program, ADDRESSES[name], ms, node, thread=thread)
        return node

    def save(self, path):
        for name, calls in self.calls.items():
            self.function(name, calls, self.program, FILES.get(name, os.path.abspath("program.c")),
                          STATIC * (name == "f5"))
        self.write(path)


def write_random(path, seed):
    """Few functions in many nodes give direct, mutual and nested recursion."""
    chance = random.Random(seed)
    run = Run(TREE | ALLOC)
    for thread in 1, run.thread("worker"):
        nodes = [run.call(0, "main", 1, 1, thread)]
        for _ in range(45):
            nodes.append(run.call(chance.choice(nodes), chance.choice(NAMES[1:6]),
                                  chance.randint(1, 999), chance.randint(0, 9), thread))
        for node in chance.sample(nodes, 25):
            count, size = chance.randint(1, 50), chance.randint(1, 4000)
            live = chance.randint(0, count)
            run.add(ALLOCATIONS, thread, node, chance.choice(["node", "char[]", ""]),
                    count, count * size, live, live * size)
    run.call(1, "huge", 2**62 + 1)
    run.save(path)


def write_small():
    run = Run()
    main = run.call(0, "main", 1)
    run.call(run.call(main, "f1", 2, 10), "f2", 6, 50)
    run.call(main, "f3", 1, 40)
    run.save("small.out")


def write_types():
    run = Run(TREE | ALLOC)
    main = run.call(0, "main", 1, 1)
    first, second = run.call(main, "f1", 2, 10), run.call(main, "f2", 4, 20)
    for node, name, size in [(first, "apple", 10), (second, "pear", 20),
                             (run.call(first, "f3", 1, 5), "apple", 30),
                             (run.call(second, "f3", 8, 40), "pear", 40)]:
        run.add(ALLOCATIONS, 1, node, name, 1, size, 0, 0)
    run.save("types.out")


def write_pool():
    """Two threads only wait, and together for longer than the one that works."""
    frames, stacks, recorded_stacks, recorded_waits = 25, 26, 16, 1 << 17
    profile = Profile(recorded_stacks | recorded_waits, clock=1)
    profile.chunks.update({frames: [], stacks: []})
    program = profile.module("program")
    for frame, name in enumerate(["main", "f1"], 1):
        profile.function(name, 1, program, os.path.abspath("program.c"))
        profile.add(frames, frame, 0, 0, program, ADDRESSES[name])
    profile.add(stacks, 1, 1, 100, 10**8, 0, 0, 0)
    for _ in range(2):
        profile.add(stacks, profile.thread("pool"), 2, 100, 10**8, 0, 10**8, 0)
    profile.write("pool.out", version=2)


def write_flat():
    profile = Profile()
    profile.function("main", 1)
    profile.add(LOSSES, 1, 3, "samples were dropped")
    profile.write("flat.out")


def write_templates():
    """Names that agree in hundreds of characters, and differ at one place each."""
    types = [f"std::map<std::string, std::vector<{item}>>" for item in ("int", "long", "char *")]
    with open("templates.cc", "w") as source:
        source.write("""#include <map>
            #include <string>
            #include <vector>
            namespace outer { inline namespace v3 { namespace detail {
            template <class A, class B> struct lexer { void scan(A &, B &) {} };
            }}}
            """)
        for pair in itertools.product(types, repeat=2):
            source.write(f"template struct outer::detail::lexer<{', '.join(pair)}>;\n")
    subprocess.run(["c++", "-c", "templates.cc"], check=True)
    profile = Profile(TREE)
    node = profile.node(0, profile.function("main", 1), 1)
    for name in addresses("templates.o"):
        node = profile.node(node, profile.function(name, 1), 1)
    profile.write("templates.out")


def write_hostile():
    profile = Profile(TREE | ALLOC)
    thread = profile.thread(HOSTILE[0])
    for name in [*HOSTILE, b"\x1b[31m\xff"]:
        node = profile.node(0, profile.function(name, 1, file=name), 1, thread)
        profile.add(ALLOCATIONS, thread, node, name, 1, 8, 1, 8)
    profile.add(LOSSES, 0, 0, HOSTILE[2])
    profile.write("hostile.out")
    with open("hostile.json", "w") as file:
        json.dump([*HOSTILE, r"\x1b[31m\xff"], file)


def write_wide():
    """Node N calls those from 8N - 6 to 8N + 1."""
    profile = Profile(TREE)
    functions = [profile.function(f"g{number}", 1) for number in range(1000)]
    profile.node(0, profile.function("main", 1), 1)
    for node in range(2, 200_000):
        profile.node((node + 6) // 8, functions[node % 1000], node)
    profile.node(199_999, profile.function("needle", 1), 1)
    profile.write("wide.out")


def write_deep():
    run = Run()
    node = run.call(0, "main", 1)
    for level in range(1, 100_001):
        node = run.call(node, "f1", 1, ms=int(level % 10_000 == 0))
    run.save("deep.out")


ADDRESSES = build_program()
write_random("random.out", seed=7)
write_random("other.out", seed=8)
write_small()
write_types()
write_pool()
write_flat()
write_hostile()
write_wide()
write_deep()
write_templates()
