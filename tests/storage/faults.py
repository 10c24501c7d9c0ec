"""Ways to harm a project file."""

import os

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="the fault is set up with POSIX calls")


def overwrite(path, at, length):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\xa5" * length)
