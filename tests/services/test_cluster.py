"""A real Dask scheduler and workers, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client

from benchmarks import invented
from hubalign.formats import ExportOptions, write_bitext
from hubalign.jobs import executors
from hubalign.lexicon.corpus import monolingual
from hubalign.model import HubalignError
from hubalign.services.files import batch_alignment
from tests.lexicon.invented import texts
from tests.services.watching import at, until, written


class Cluster:
    def __init__(self, stack, folder):
        self._stack, self._folder, self._file = stack, folder, folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0")
        assert until(lambda: self._file.exists() and self._file.read_text().endswith("}"))
        self.address = json.loads(self._file.read_text())["address"]

    def workers(self, count):
        options = "--nthreads", "1", "--no-nanny", "--local-directory", self._folder
        started = [self._start("worker", *options) for _ in range(count)]
        with Client(self.address) as client:
            client.wait_for_workers(count, timeout=60)
        return started

    def _start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", self._file]
        process = self._stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_alignments_are_the_same_though_a_worker_is_killed_half_way(cluster, tmp_path):
    (talks := tmp_path / "talks").mkdir()
    for number in range(16):
        write_bitext(invented.talk(40 + number), talks / f"{number}.json")
    batch_alignment.align_folder(talks, tmp_path / "here", batch_alignment.AlignOptions(), ExportOptions())
    doomed, _ = cluster.workers(2)
    options = batch_alignment.AlignOptions(scheduler=cluster.address)
    batch_alignment.align_folder(talks, tmp_path / "there", options, ExportOptions(), progress=at(0.5, doomed.kill))
    assert written(tmp_path / "there") == written(tmp_path / "here") and doomed.wait(10)


def test_word_pairs_are_the_same_though_a_worker_is_killed_half_way(cluster, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (source, target), pairs = texts()
    files = {"a": source, "b": target, "seeds": map("\t".join, pairs[:50]), "words": dict(pairs[50:])}
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    command = ["lexicon", "suggest", "a", "b", "--seed=seeds", "--words=words", "--source-lang=xx", "--target-lang=yy"]
    monkeypatch.setattr(monolingual, "_JOB_BYTES", 3000)
    _, here, _ = run(*command)
    (doomed, _), jobs = cluster.workers(2), monolingual._jobs

    def jobs_then_kill(sentences):
        yield from jobs(sentences)
        doomed.kill()

    monkeypatch.setattr(monolingual, "_jobs", jobs_then_kill)
    assert run(*command, "--scheduler", cluster.address)[:2] == (0, here) and doomed.wait(10)
    assert len(here.splitlines()) > 100


def test_a_cluster_with_no_workers_or_no_scheduler_is_reported(cluster, monkeypatch):
    monkeypatch.setattr(executors, "_PATIENCE", 2)
    with pytest.raises(HubalignError, match="no workers"), executors.executor(cluster.address):
        pass
    cluster.workers(1)
    with pytest.raises(HubalignError, match="gave up"), executors.executor(cluster.address) as executor:
        waiting = executor.submit(time.sleep, 60)
        cluster.scheduler.kill()
        waiting.result(60)
