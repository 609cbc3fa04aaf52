"""Runs jobs on every core: in this process, and in worker processes once they have started.

A worker is a fresh interpreter. It is not forked, which is unsafe beside threads, and it is not
started by multiprocessing, which would run the user's script again.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from threading import Condition, Thread
from typing import IO, Any, Generic, Self, TypeVar, cast

from dicepress.errors import InputError, faults_explained, is_runaway

T = TypeVar("T")

_MOST_CORES = 8  # each worker costs 100 MB, and no build keeps more of them busy
_OWN, _NOBODYS, _OTHERS = range(3)  # whose tags a job has, in the order of preference
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_START = "import sys; sys.path[:] = sys.argv[2:]; import dicepress.workers as w; w.serve()"


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # a container may show more cores than it may use
        quota, period = map(int, _CPU_QUOTA.read_bytes().split())
        cores = min(cores or 1, -(-quota // period))
    return cores or 1


@dataclass(eq=False)
class Job(Generic[T]):
    function: Callable[..., T]  # gets the shared value, and then `args`
    args: tuple[Any, ...] = ()
    tags: Collection[str] = ()  # jobs that share a tag are best run by one process
    urgent: bool = False  # other work waits for it, so no process leaves it to another
    value: T | None = None
    error: InputError | None = None  # raised only to whoever asks for its result
    done: bool = False
    local: bool = False  # it failed in a worker, so this process is to run it


class Workers:
    """Use it in a `with` block: no worker outlives that. Until `start`, there are none."""

    def __init__(self, cores: int, *preload: str, most: int = _MOST_CORES) -> None:
        """Each worker imports the modules in `preload` before it takes a job."""
        self._count, self._preload = min(cores, most) - 1, preload
        self._running: list[tuple[subprocess.Popen[bytes], Thread]] = []
        self._waiting: list[Job[Any]] = []
        self._owners: dict[str, object] = {}  # the process that first ran a job with each tag
        self._changed = Condition()
        self._shared: object = None
        self._pickled: bytes | None = None
        self._error: InputError | None = None  # one that stops all the jobs
        self._closed = False
        self._interval = sys.getswitchinterval()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process, _thread in self._running:
            process.kill()
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for _process, thread in self._running:
            thread.join()
        sys.setswitchinterval(self._interval)

    def start(self) -> None:
        """If the system refuses, this process does all the work."""
        command = [sys.executable, "-P", "-c", _START, " ".join(self._preload), *map(str, sys.path)]
        with suppress(OSError):
            while len(self._running) < self._count and not hasattr(sys, "frozen"):
                # In a session of its own, a worker leaves Ctrl-C to this process.
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
                thread = Thread(target=self._feed, args=(process,), daemon=True)
                thread.start()
                self._running.append((process, thread))
                sys.setswitchinterval(0.0002)  # or a worker idles while its thread awaits a turn

    def share(self, shared: object) -> None:
        """Sets every job's first argument. Call it once, before submitting any."""
        self._shared = shared
        with suppress(pickle.PicklingError, TypeError, AttributeError):  # then no job is sent
            self._pickled = pickle.dumps(shared)

    def submit(self, job: Job[T], first: bool = False) -> Job[T]:
        with self._changed:
            job.urgent |= first
            self._waiting.insert(0 if first else len(self._waiting), job)
            self._changed.notify_all()
        return job

    def result(self, job: Job[T]) -> T:
        """Runs the job here unless a worker has it. Until that one finishes, it runs others."""
        while not job.done:
            with self._changed:
                if self._error:
                    raise self._error
                # Another's job would take longer here, and hold up whatever follows `job`.
                free = [each for each in self._waiting if self._rank(each, self) < _OTHERS]
                jobs = [each for each in self._waiting if each.urgent] or free
                if job in free or (job in self._waiting and not jobs):
                    jobs = [job]
                if not jobs:
                    self._changed.wait_for(lambda: job.done or self._error, 0.05)
                    continue
                own = self._take(jobs, self)
            try:
                with faults_explained():
                    self._finish(own, "done", own.function(self._shared, *own.args))
            except InputError as error:
                self._finish(own, "refused", error)
        if job.error:
            raise job.error
        return cast(T, job.value)

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        """Hands one worker its jobs, until it or the pool is gone."""
        job, first = None, True
        with suppress(Exception), process:
            assert process.stdin and process.stdout
            pickle.load(process.stdout)  # it is ready
            while job := self._next(process):
                call = pickle.dumps((job.function, job.args))
                pickle.dump((self._pickled if first else None, call), process.stdin)
                process.stdin.flush()
                first = False
                while (reply := pickle.load(process.stdout))[0] == "progress":
                    logging.getLogger(__name__).info("%s", reply[1])
                self._finish(job, *reply)
        if job and not job.done:
            job.local = True
            self.submit(job)

    def _next(self, process: object) -> Job[Any] | None:
        with self._changed:
            while not (self._closed or self._error):
                if self._pickled and (jobs := [job for job in self._waiting if not job.local]):
                    return self._take(jobs, process)
                self._changed.wait()
        return None

    def _rank(self, job: Job[Any], process: object) -> int:
        owners = {self._owners[tag] for tag in job.tags if tag in self._owners}
        return _OTHERS if owners - {process} else _OWN if owners else _NOBODYS

    def _take(self, jobs: list[Job[Any]], process: object) -> Job[Any]:
        job = min(jobs, key=lambda job: (not job.urgent, self._rank(job, process)))
        self._waiting.remove(job)
        self._owners = dict.fromkeys(job.tags, process) | self._owners
        return job

    def _finish(self, job: Job[Any], outcome: str, value: Any) -> None:
        with self._changed:
            if outcome == "done":
                job.value = value
            else:
                job.error = value
                self._error = self._error or (value if is_runaway(value) else None)
            job.done = True
            self._changed.notify_all()


def serve() -> None:
    """A worker's whole life. It ends as soon as its input closes, as when its parent is killed."""
    gc.set_threshold(2_000_000)
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # whatever a plugin prints must stay out of the replies
    inbox: SimpleQueue[tuple[bytes | None, bytes]] = SimpleQueue()
    Thread(target=_listen, args=(orders, inbox), daemon=True).start()

    def reply(outcome: str, value: object = None) -> None:
        with suppress(OSError):  # the parent is gone, and `_listen` is about to end this
            replies.write(pickle.dumps((outcome, value)))
            replies.flush()

    class Progress(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.levelno < logging.WARNING:  # warnings travel with a job's result
                reply("progress", record.getMessage())

    logging.getLogger("dicepress").addHandler(Progress())
    logging.getLogger("dicepress").setLevel(logging.INFO)
    for module in sys.argv[1].split():
        import_module(module)
    reply("ready")
    shared = None
    while True:
        first, call = inbox.get()
        try:
            with faults_explained():
                shared = pickle.loads(first) if first else shared
                function, args = pickle.loads(call)
                reply("done", function(shared, *args))
        except InputError as error:
            reply("refused", error)
        except Exception:  # the parent takes the job over, and shows any fault with its traceback
            os._exit(0)


def _listen(orders: IO[bytes], inbox: "SimpleQueue[tuple[bytes | None, bytes]]") -> None:
    with suppress(Exception):
        while True:
            inbox.put(pickle.load(orders))
    os._exit(0)
