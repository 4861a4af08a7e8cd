"""generate.py SEED: prints a program for check-flow, with the call tree that a model gives it."""

import collections
import random
import sys

COUNT = 40
FUEL = 5
ROUNDS = 2

dice = random.Random(int(sys.argv[1]))
Function = collections.namedtuple("Function", "name probed catches jumps callees")


def invent(index):
    return Function(
        name=f"f{index}",
        probed=index % 5 != 4,
        catches=dice.random() < 0.15,
        jumps=dice.random() < 0.1,
        callees=[(dice.randrange(COUNT), dice.random() < 0.3) for _ in range(dice.randrange(4))],
    )


FUNCTIONS = [invent(index) for index in range(COUNT)]


def source(function):
    calls = [
        f"table[{callee}](fuel - 1);" if indirect else f"f{callee}(fuel - 1);"
        for callee, indirect in function.callees
    ]
    if function.catches:
        calls = [
            "jmp_buf own, *outer = target; target = &own;",
            f"if (!setjmp(own)) {{ {' '.join(calls)} }}",
            "target = outer;",
        ]
    elif function.jumps:
        calls.append("longjmp(*target, 1);")
    elif not function.probed or calls[-1:] == [f"{function.name}(fuel - 1);"]:
        calls.append("WORK();")  # The compiler would turn a last call of itself into a loop.
    kind = "KEPT" if function.probed else "UNPROBED"
    body = f"WORK(); if (!fuel) return; {' '.join(calls)}"
    return f"{kind} void {function.name}(int fuel) {{ {body} }}"


def run(function, fuel, path, tree):
    """Returns false if the call ends by longjmp."""
    path = f"{path}/{function.name}"
    if function.probed:
        tree[path] += 1
    if not fuel:
        return True
    for callee, _ in function.callees:
        if not run(FUNCTIONS[callee], fuel - 1, path, tree):
            return function.catches
    return function.catches or not function.jumps


def main():
    tree = collections.Counter(main=1)
    for function in FUNCTIONS * ROUNDS:
        run(function, FUEL, "main" if function.probed else "main/call_unprobed", tree)
    for path, calls in tree.items():
        print(f"// TREE: {path}={calls}")
    print('#include "flow.h"\n#include <setjmp.h>\nstatic jmp_buf *volatile target;')
    print(*(f"void {function.name}(int);" for function in FUNCTIONS), sep="\n")
    print(f"void (*table[])(int) = {{{', '.join(function.name for function in FUNCTIONS)}}};")
    print(*map(source, FUNCTIONS), sep="\n")
    print(
        f"""/* From the same instruction, it could be taken for an earlier callee's tail call. */
        UNPROBED void call_unprobed(int index) {{ table[index]({FUEL}); WORK(); }}
        int main(void) {{
            jmp_buf own;
            for (volatile int round = 0; round < {COUNT * ROUNDS}; round++) {{
                target = &own;
                if (setjmp(own))
                    continue;
                if (round % 5 != 4)
                    table[round % {COUNT}]({FUEL});
                else
                    call_unprobed(round % {COUNT});
            }}
            return 0;
        }}"""
    )


main()
