"""How soon the language server answers an editor."""

import json
import statistics
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from measure import Bench, execute, fresh
from objdump import OBJDUMP
from report import table
from variants import Variant, prepare, profiled

GRAPH = "prof --graph"


class Editor:
    """Times each request up to the last byte of its answer."""

    def __init__(self, prof: Path, directory: Path, times: dict[str, list[float]]) -> None:
        self.start, self.times = time.perf_counter(), times
        self.server = subprocess.Popen(
            [prof, "--lsp"], cwd=directory, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def ask(self, row: str, method: str, start: float = 0, **params: Any) -> Any:
        assert self.server.stdout
        start = start or time.perf_counter()
        self.send(id=1, method=method, params=params)
        size = int(self.server.stdout.readline().split()[1])
        body = self.server.stdout.read(size + len("\r\n"))
        if row:
            self.times[row].append(time.perf_counter() - start)
        result = json.loads(body)["result"]
        assert result or not row, f"{method} gave nothing"
        return result


def visit(editor: Editor, source: Path, text: str) -> None:
    document = {"uri": source.as_uri()}
    editor.ask("", "initialize", capabilities={})
    editor.send(method="textDocument/didOpen", params={"textDocument": {**document, "text": text}})
    lenses = editor.ask("first lens", "textDocument/codeLens", editor.start, textDocument=document)
    editor.ask("lenses again", "textDocument/codeLens", textDocument=document)
    shares = [lens for lens in lenses if "% " in lens["command"]["title"]]
    hottest = max(shares, key=lambda lens: float(lens["command"]["title"].split("%")[0]))
    place = {"textDocument": document, "position": hottest["range"]["start"]}
    top, end = ({"line": line, "character": 0} for line in (0, text.count("\n")))
    editor.ask("hints", "textDocument/inlayHint", textDocument=document,
               range={"start": top, "end": end})
    editor.ask("hover", "textDocument/hover", **place)
    [item] = editor.ask("", "textDocument/prepareCallHierarchy", **place)
    editor.ask("outgoing calls", "callHierarchy/outgoingCalls", item=item)
    start, change = time.perf_counter(), {"range": {"start": top, "end": top}, "text": "\n"}
    editor.send(method="textDocument/didChange",
                params={"textDocument": document, "contentChanges": [change]})
    editor.ask("an edit, and lenses", "textDocument/codeLens", start, textDocument=document)
    editor.server.communicate()


def measure(prof: Path, directory: Path, source: Path, rounds: int) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    text = source.read_text(encoding="utf-8")
    for _ in range(rounds):
        start = time.perf_counter()
        subprocess.run([prof, "--graph"], cwd=directory, stdout=subprocess.DEVNULL, check=True)
        times[GRAPH].append(time.perf_counter() - start)
        visit(Editor(prof, directory, times), source, text)
    medians = {row: statistics.median(seconds) for row, seconds in times.items()}
    rows = [[row, f"{seconds * 1e3:.1f} ms", f"{seconds / medians[GRAPH]:.3f}"]
            for row, seconds in medians.items()]
    table(f"objdump's profile, with {source.name} in the editor", ["Step", "Time", "Ratio"], rows)


def editor(bench: Bench) -> None:
    """the language server on objdump, beside prof --graph"""
    build = profiled("gcc")
    prepare(bench, [build], [OBJDUMP])
    directory = fresh(bench.work / "editor")
    execute(Variant("editor", build).command(bench, OBJDUMP), directory)
    source = bench.work / "binutils" / "source" / "opcodes" / "i386-dis.c"
    measure(bench.tool("prof"), directory, source, 3 * bench.rounds)
