"""Real worker processes."""

import contextlib
import os
import subprocess
import sys
import time

import psutil
import pytest

from editor.workspace.jobs.job import Job
from editor.workspace.jobs.worker import ProcessWorker
from editor.workspace.jobs.worker_pool import WorkerPool
from tests.corpus import ROOT
from tests.waiting import until


def endless(pulse):
    yield "started"
    while True:
        time.sleep(0.001)
        pulse()


def echo(value, pulse):
    return value


def crash(pulse):
    os._exit(1)


def fail(pulse):
    raise RuntimeError("broken")


@pytest.fixture
def worker():
    worker = ProcessWorker()
    yield worker
    worker.close()


def job_on(worker):
    return Job(WorkerPool(lambda: worker))


def result(job):
    until(lambda: job.update(0) or job.fresh or job.error)
    return job.value


def test_the_newest_request_interrupts_an_older_one_whose_result_is_outdated(worker):
    job = job_on(worker)
    job.want(endless)
    assert result(job) == "started"
    for value in range(1, 50):
        job.want(echo, value)
    assert (job.latest, job.value) == ("started", None)
    assert result(job) == 49


def test_a_killed_worker_is_replaced(worker):
    job = job_on(worker)
    job.want(endless)
    result(job)
    killed = worker._child.process.pid
    psutil.Process(killed).kill()
    until(lambda: job.update(0) or (worker._child and worker._child.process.pid != killed))
    job.want(echo, 1)
    assert result(job) == 1


@pytest.mark.parametrize(("task", "error"), [(crash, "stopped twice"), (fail, "broken")])
def test_a_failing_task_is_reported_and_the_next_one_runs(worker, task, error):
    job = job_on(worker)
    job.want(task)
    result(job)
    assert error in job.error
    job.want(echo, 1)
    assert result(job) == 1


def test_no_worker_outlives_a_killed_parent():
    script = (
        "from tests.workspace.jobs.test_worker import *\n"
        "worker = ProcessWorker(); job = job_on(worker); job.want(endless); result(job)\n"
        "print(worker._child.process.pid, flush=True); time.sleep(60)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE
    ) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


def priority(pulse):
    policy = os.sched_getscheduler(0) if sys.platform == "linux" else None
    return psutil.Process().nice(), policy


@pytest.mark.parametrize(("background", "lowered_by"), [(False, 0), (True, 3)])
def test_a_worker_keeps_a_fair_share_of_a_busy_core(background, lowered_by):
    own = psutil.Process().nice()
    with contextlib.closing(ProcessWorker(background)) as worker:
        job = job_on(worker)
        job.want(priority)
        niceness, policy = result(job)
    assert niceness == (own if os.name == "nt" else min(19, own + lowered_by))
    assert policy == getattr(os, "SCHED_BATCH", None)


def test_a_large_task_is_handed_over_while_the_worker_is_not_reading(worker):
    job = job_on(worker)
    job.want(echo, 1)
    result(job)
    psutil.Process(worker._child.process.pid).suspend()
    job.want(echo, large := bytes(5_000_000))
    psutil.Process(worker._child.process.pid).resume()
    assert result(job) == large


def test_a_reply_that_was_already_on_its_way_is_not_taken_for_the_next_request(worker):
    job = job_on(worker)
    job.want(echo, "old")
    worker.wait(30)  # Until the reply is in the pipe, unread.
    job.want(echo, "new")
    assert result(job) == "new"
