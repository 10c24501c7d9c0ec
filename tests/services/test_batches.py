import os
import shutil
import subprocess
import sys

import psutil
import pytest

from benchmarks import invented
from hubalign.formats import ExportOptions, ReadOptions, write_bitext
from hubalign.formats.pairing import file_pairing
from hubalign.jobs import executors
from hubalign.model import HubalignError
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.files import batch_alignment, imports
from hubalign.storage.project import Project
from tests.services.watching import at, until, written

NAMES = [f"talk {k}" for k in range(8)]


@pytest.fixture(scope="module")
def _corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("会議 corpus")
    for name in NAMES:
        write_bitext(invented.talk(40, name), folder / f"{name}.json")
    batch_alignment.align_folder(
        folder, folder.parent / "aligned here", batch_alignment.AlignOptions(), ExportOptions()
    )
    return folder


@pytest.fixture
def corpus(_corpus, tmp_path):
    return shutil.copytree(_corpus, tmp_path / "in")


@pytest.fixture
def expected(_corpus):
    return written(_corpus.parent / "aligned here")


def interrupt():
    raise KeyboardInterrupt


def test_a_batch_goes_on_past_bad_files_and_lists_them_at_the_end(run, corpus, expected, tmp_path):
    (corpus / "a.json").write_text('{"source": [')
    (corpus / "z.eaf").write_text("<ANNOTATION_DOCUMENT>")
    for command in (["align", corpus, "-o", tmp_path / "out"], ["import", tmp_path / "p.hubalign", corpus]):
        status, _, error = run(*command)
        assert status == 1 and all("cut off" in line for line in error.splitlines()[-2:])
    with Project(tmp_path / "p.hubalign") as project:
        assert written(tmp_path / "out") == expected and [talk.name for talk in talks.listed(project)] == NAMES


def test_an_interrupted_batch_resumes_but_redoes_what_has_changed(corpus, expected, tmp_path):
    arguments = corpus, tmp_path / "out", batch_alignment.AlignOptions(), ExportOptions()
    with pytest.raises(KeyboardInterrupt):
        batch_alignment.align_folder(*arguments, progress=at(0.5, interrupt))
    os.utime(corpus / "talk 1.json", (0, 0))
    outcome = batch_alignment.align_folder(*arguments)
    assert (outcome.skipped, outcome.done) == (["talk 0", "talk 2"], ["talk 1", *NAMES[3:]])
    assert written(tmp_path / "out") == expected
    assert batch_alignment.align_folder(*arguments).done == NAMES


def test_a_batch_with_other_options_starts_afresh(corpus, expected, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        batch_alignment.align_folder(
            corpus, tmp_path / "out", batch_alignment.AlignOptions("naive"), ExportOptions(), None, at(0.5, interrupt)
        )
    batch_alignment.align_folder(corpus, tmp_path / "out", batch_alignment.AlignOptions(), ExportOptions())
    assert written(tmp_path / "out") == expected


def test_an_interrupted_import_resumes_and_leaves_corrected_work_alone(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(imports, "_PATIENCE", -1)
    path, found = tmp_path / "p.hubalign", file_pairing.find([corpus], ReadOptions())
    with pytest.raises(KeyboardInterrupt):
        imports.import_talks(path, found, progress=at(0.5, interrupt))
    with Project(path) as project:
        (first, *_) = talks.listed(project)
        Editor(project, first.id).confirm(range(5))
        assert imports.import_talks(path, found).done == NAMES[3:]
        write_bitext(invented.talk(80, "Another talk"), corpus / "talk 0.json")
        assert imports.import_talks(path, found).done == ["talk 0 (2)"]
        assert Editor(project, first.id).confirmed == 5


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_file_name_that_is_not_unicode_is_imported(run, corpus, tmp_path):
    path = (corpus / "talk 0.json").rename(corpus / os.fsdecode("会議1.json".encode("cp932")))
    assert run("import", tmp_path / "p.hubalign", path)[0] == 0


needs_cores = pytest.mark.skipif(executors.cores() < 2, reason="one core runs no pool")


@needs_cores
def test_the_local_pool_gives_the_same_files(corpus, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(batch_alignment, "_LARGE", 0)
    children = []
    watch = at(0.5, lambda: children.extend(psutil.Process().children()))
    batch_alignment.align_folder(
        corpus, tmp_path / "out", batch_alignment.AlignOptions(), ExportOptions(), progress=watch
    )
    assert written(tmp_path / "out") == expected and sum(not each.is_running() for each in children) > 1


@needs_cores
def test_a_killed_worker_is_reported():
    with pytest.raises(HubalignError, match="worker process was killed"), executors.executor() as pool:
        pool.submit(os._exit, 1).result()


@needs_cores
def test_no_worker_outlives_a_killed_parent():
    script = """import os, time
from hubalign.jobs import executors as batch
with batch.executor() as pool:
    print(pool.submit(os.getpid).result(), flush=True)
    time.sleep(60)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    assert until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
