import pytest

import run


@pytest.mark.parametrize(
    ("version", "platform", "advice"),
    [
        ((3, 10), "linux-x86_64", "Python 3.11 to 3.14, and this is 3.10"),
        ((3, 15), "win-amd64", "Python 3.11 to 3.14, and this is 3.15"),
        ((3, 14), "macosx-x86_64", "Python 3.11 to 3.13, and this is 3.14"),
        ((3, 12), "win-arm64", "64-bit (x86-64) build of Python 3.11 to 3.14"),
    ],
)
def test_a_python_without_wheels_is_told_which_have_them(version, platform, advice):
    assert advice in run.missing_wheels(version, platform)


@pytest.mark.parametrize("platform", ["linux-x86_64", "linux-aarch64", "win-amd64", "macosx-arm64"])
def test_a_python_with_wheels_is_accepted(platform):
    assert run.missing_wheels((3, 11), platform) is None and run.missing_wheels((3, 14), platform) is None


def test_nothing_is_installed_for_a_python_without_wheels(monkeypatch):
    monkeypatch.setattr(run.sysconfig, "get_config_var", {"Py_GIL_DISABLED": 1}.get)
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: "linux-x86_64")
    for step in ("set_up_linux", "set_up_python"):
        monkeypatch.setattr(run, step, lambda *_: pytest.fail("the set-up began"))
    with pytest.raises(SystemExit, match="free-threaded"):
        run.main([])
