"""`dicepress watch --preview` as a process, and requests to it."""

import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

PATIENCE = 120  # seconds; only a failing test waits so long


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value


def ask(address, target, method="GET", hosts=None):
    """The target and the Host headers are sent exactly as they are given."""
    own = urlsplit(address)
    with closing(HTTPConnection(own.hostname, own.port, timeout=PATIENCE)) as connection:
        connection.putrequest(method, target, skip_host=True)
        for host in [own.netloc] if hosts is None else hosts:
            connection.putheader("Host", host)
        connection.endheaders()
        reply = connection.getresponse()
        reply.body = reply.read()
    return reply


class Watch:
    def __init__(self, folder, *options):
        self._command = [sys.executable, "-m", "dicepress", "watch", "--preview", *options]
        self._folder, self._log = folder, folder.with_suffix(".log")

    def start(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder, stdout=subprocess.PIPE, stderr=log
            )
        line = self.process.stdout.readline().decode()
        found = re.fullmatch(r"Preview: (http://127\.0\.0\.1:\d+/)\n", line)
        assert found, self.stderr
        self.address = found[1]
        return self

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=PATIENCE)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def stderr(self):
        return self._log.read_text(encoding="utf-8")
