"""Jobs in other processes. The functions come from the standard library, which a worker has."""

import operator
import os
import threading

import pytest

from dicepress.errors import InputError
from dicepress.storage.files import Files
from dicepress.workers import Job, Workers, usable_cores


def in_a_worker(workers, job):
    """Leaves the job to the worker, and waits until it is finished or handed back."""
    workers.start()
    workers.submit(job)
    with workers._changed:
        assert workers._changed.wait_for(lambda: job.done or job.local or workers._error, 60)
    return job


def test_a_job_gets_the_shared_value_in_another_process():
    with Workers(2) as workers:
        workers.share(os.getpid)
        assert workers.result(in_a_worker(workers, Job(operator.call))) != os.getpid()


def test_bad_input_in_a_worker_keeps_its_place():
    with Workers(2) as workers, pytest.raises(InputError, match=r"^a\.md:3: there is no file"):
        workers.share(Files())
        workers.result(in_a_worker(workers, Job(Files.read_text, ("missing", "a.md:3"))))


def test_a_fault_in_a_worker_is_met_again_here_with_its_traceback():
    with Workers(2) as workers, pytest.raises(ZeroDivisionError):
        workers.share(1)
        workers.result(in_a_worker(workers, Job(operator.truediv, (0,))))


def test_a_result_that_cannot_be_sent_is_made_here():
    with Workers(2) as workers:
        workers.share(threading.Event)
        assert not workers.result(in_a_worker(workers, Job(operator.call))).is_set()


def test_the_job_of_a_worker_that_dies_is_done_here():
    with Workers(2) as workers:
        workers.share(
            f"os.getpid() == {os.getpid()} or os._exit(1)".replace("os", "__import__('os')")
        )
        assert workers.result(in_a_worker(workers, Job(eval, ({},)))) is True


def test_all_is_done_here_if_no_worker_can_start(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    with Workers(4) as workers:
        workers.share(10)
        workers.start()
        jobs = [workers.submit(Job(operator.add, (number,))) for number in range(3)]
        assert list(map(workers.result, jobs)) == [10, 11, 12]


def test_an_urgent_job_goes_first_even_if_its_art_is_with_another_process():
    with Workers(1) as workers:
        workers.share(order := [])
        workers._owners = {"theirs": object()}
        workers.submit(Job(list.append, ("spare",)))
        workers.submit(Job(list.append, ("urgent",), ["theirs"]), first=True)
        workers.result(workers.submit(Job(list.append, ("awaited",), ["theirs"])))
        assert order == ["urgent", "spare", "awaited"]


@pytest.mark.parametrize(("quota", "cores"), [("150000 100000", 2), ("max 100000", 16)])
def test_a_containers_quota_limits_the_cores(monkeypatch, tmp_path, quota, cores):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr("dicepress.workers._CPU_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    assert usable_cores() == cores
