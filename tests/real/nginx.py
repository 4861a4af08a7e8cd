"""nginx.py PROGRAM: loads an nginx of three workers on loopback, and profiles an interval."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading

WORKERS = 3
CLIENTS = 4
BODY = b"profiled"
CONFIGURATION = """
daemon off; worker_processes {workers}; error_log stderr; pid pid;
events {{}}
http {{ access_log off; server {{ listen 127.0.0.1:{port} reuseport; root {root}; }} }}
"""


class Load:
    """Each request has a connection of its own, so that all the workers get some."""

    def __init__(self, port):
        self.port = port
        self.answered = []
        self.dropped = []
        self.stopping = threading.Event()
        self.clients = [threading.Thread(target=self.run) for _ in range(CLIENTS)]

    def ask(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", "/page")
            return connection.getresponse().read()
        except (OSError, http.client.HTTPException) as error:
            return error
        finally:
            connection.close()

    def run(self):
        while not self.stopping.wait(0.001):
            answer = self.ask()
            (self.answered if answer == BODY else self.dropped).append(answer)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def prof(master, *words):
    command = ["prof", f"--pid={master.pid}", "--children", *words]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def requests(master, *words):
    rows = json.loads(prof(master, "-g", "--format=json", *words))["rows"]
    return sum(row["calls"] for row in rows if row["name"] == "ngx_http_process_request")


def observe(master, load):
    before = len(load.answered)
    counted = requests(master, "--for=3s")
    made = len(load.answered) - before
    print(f"{counted} requests in the interval, of {made} while prof ran")
    assert made / 2 < counted <= made + CLIENTS
    processes = json.loads(prof(master, "--for=2s", "--processes", "--format=json"))["processes"]
    assert len(processes) == 1 + WORKERS, processes
    assert sum(process["calls"] > 1000 for process in processes) == WORKERS, processes
    print(prof(master, "--for=3s", "--hotspots", "--depth=2", "--min-percent=5"))
    prof(master, "--set=clock=wall")
    waiting = prof(master, "--for=2s", "--waiting", "--hotspots", "--depth=2", "--min-percent=5")
    print(waiting)
    assert "ngx_epoll_process_events" in waiting


def check(master, load):
    while load.ask() != BODY:
        assert master.poll() is None, "nginx has ended"
        load.stopping.wait(0.05)
    for client in load.clients:
        client.start()
    try:
        observe(master, load)
    finally:
        load.stopping.set()
        for client in load.clients:
            client.join()
    print(f"{len(load.answered)} requests answered, {len(load.dropped)} dropped")
    assert not load.dropped, load.dropped[:5]
    assert requests(master) == 1 + len(load.answered)


def main(program):
    with tempfile.TemporaryDirectory() as root:
        os.chmod(root, 0o777)
        port = free_port()
        with open(f"{root}/page", "wb") as page:
            page.write(BODY)
        with open(f"{root}/conf", "w", encoding="utf-8") as conf:
            conf.write(CONFIGURATION.format(workers=WORKERS, port=port, root=root))
        command = [os.path.abspath(program), "-p", root, "-c", "conf", "-e", "stderr"]
        with subprocess.Popen(command, cwd=root, env={**os.environ, "PROFOPTS": "live"}) as master:
            try:
                check(master, Load(port))
            finally:
                master.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
