import errno
import sys
import tempfile
from importlib.util import module_from_spec, spec_from_file_location

import numba
import pytest

SOURCE = """
from hubalign.jit import compiled

@compiled
def double(number):
    return 2 * number
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives a compiled function as a new run of the program would find it."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "loops.py").write_text(SOURCE)

    def load():
        spec = spec_from_file_location("loops", tmp_path / "loops.py")
        module = module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "loops", module)
        spec.loader.exec_module(module)
        return module.double

    return load


def comes_from_the_cache(double):
    assert double(21) == 42
    return bool(double.stats.cache_hits)


def test_compiled_code_is_kept_for_the_next_run(load):
    assert [comes_from_the_cache(load()) for _ in range(2)] == [False, True]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_cache_is_rebuilt(load, tmp_path, ending, share):
    load()(1)
    (path,) = tmp_path.glob(f"__pycache__/*.{ending}")
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    assert [comes_from_the_cache(load()) for _ in range(2)] == [False, True]


def refuse(*_arguments, **_options):
    raise OSError(errno.EROFS, "Read-only file system")


def test_code_runs_where_no_folder_can_be_written(load, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)  # Numba's test of a folder; permissions do not bind root
    assert [comes_from_the_cache(load()) for _ in range(2)] == [False, False]


def test_code_runs_when_it_cannot_be_saved(load, monkeypatch):
    double = load()
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    assert double(21) == 42
