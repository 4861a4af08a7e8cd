"""An editor's side of the Language Server Protocol, for the tests and the benchmark."""

import json
import os
import pathlib
import select
import subprocess

CAPABILITIES = {
    "workspace": {"codeLens": {"refreshSupport": True}, "inlayHint": {"refreshSupport": True}},
    "window": {"showDocument": {"support": True}},
}


def uri_of(path):
    return pathlib.Path(path).absolute().as_uri()


def point(line, character=0):
    return {"line": line, "character": character}


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Editor:
    def __init__(self, *arguments, root=".", program="prof", start=True):
        self.server = subprocess.Popen([program, "--lsp", *arguments], stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE)
        self.received, self.last_id, self.heard = b"", 0, []
        if start:
            self.offered = self.ask("initialize", rootUri=uri_of(root), capabilities=CAPABILITIES)
            self.tell("initialized")

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, **message):
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))

    def receive(self):
        while True:
            header, found, rest = self.received.partition(b"\r\n\r\n")
            if found and len(rest) >= (size := int(header.split()[1])):
                self.received = rest[size:]
                return json.loads(rest[:size].decode())
            assert select.select([self.server.stdout], [], [], 120)[0], "the server is silent"
            more = os.read(self.server.stdout.fileno(), 1 << 20)
            assert more, "the server has gone"
            self.received += more

    def next_reply(self):
        """Keeps what the server says of its own accord."""
        while "method" in (message := self.receive()):
            self.heard.append(message)
        return message

    def tell(self, method, **params):
        self.send(method=method, params=params)

    def reply_to(self, method, **params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        reply = self.next_reply()
        assert reply["id"] == self.last_id, reply
        return reply

    def ask(self, method, **params):
        reply = self.reply_to(method, **params)
        assert "result" in reply, reply
        return reply["result"]

    def about(self, path, method, **params):
        return self.ask(f"textDocument/{method}", textDocument={"uri": uri_of(path)}, **params)

    def wait_for(self, method):
        while (message := self.receive()).get("method") != method:
            self.heard.append(message)
        return message

    def take_heard(self, method):
        taken = [message.get("params") for message in self.heard if message["method"] == method]
        self.heard = [message for message in self.heard if message["method"] != method]
        return taken

    def messages(self):
        """Those shown to the user since the last call."""
        return [params["message"] for params in self.take_heard("window/showMessage")]

    def open(self, path, text=None):
        text = pathlib.Path(path).read_bytes().decode() if text is None else text
        self.tell("textDocument/didOpen",
                  textDocument={"uri": uri_of(path), "languageId": "c", "version": 1, "text": text})

    def change(self, path, text, start=None, end=None):
        place = {"range": {"start": start, "end": end or start}} if start else {}
        self.tell("textDocument/didChange", textDocument={"uri": uri_of(path), "version": 2},
                  contentChanges=[{"text": text, **place}])

    def lenses(self, path):
        """Each line's commands."""
        found = {}
        for lens in self.about(path, "codeLens") or []:
            found.setdefault(lens["range"]["start"]["line"], []).append(lens["command"])
        return found

    def titles(self, path):
        """Each line's first."""
        return {line: commands[0]["title"] for line, commands in self.lenses(path).items()}

    def hints(self, path):
        hints = self.about(path, "inlayHint", range={"start": point(0), "end": point(10**6)})
        return {hint["position"]["line"]: hint for hint in hints or []}

    def close(self):
        self.ask("shutdown")
        self.tell("exit")
        assert self.server.wait() == 0
