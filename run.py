#!/usr/bin/env python3
"""Set up hubalign in .venv beside this file, then run it.

python3 run.py              open the window on the demo talk
python3 run.py test [ARGS]  run the tests
python3 run.py lint         run ruff, mypy and import-linter
python3 run.py ARGS         run `hubalign ARGS`
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def set_up_linux() -> None:
    """Install what the system lacks if that takes no password, and otherwise say how."""
    from hubalign.gui import linux

    def lacking() -> "tuple[list[str], bool, bool]":
        importlib.invalidate_caches()
        return linux.missing_libraries(), linux.lacks_japanese_font(), importlib.util.find_spec("ensurepip") is None

    if sys.platform != "linux" or not any(needs := lacking()):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not sudo or (shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0):
        for command in linux.install_commands(*needs):
            subprocess.run([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command])
    libraries, font, no_venv = lacking()
    if libraries or font or no_venv:
        print(linux.advice(libraries, font, no_venv), file=sys.stderr)
    if libraries or no_venv:
        sys.exit(1)


def set_up_python(extras: str) -> None:
    """Install once, and again when the requirements change or the folder has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() in (wanted + extras, wanted + "[dev]") and shutil.which(PYTHON):
        return
    print(f"Setting up {VENV}. The first time, this downloads about 500 MB.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=not shutil.which(PYTHON))
    if subprocess.run([PYTHON, "-m", "pip", "install", "-e", "." + extras], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The set-up failed; pip gave the reason above. Run this again to retry.")
    stamp.write_text(wanted + extras)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"hubalign needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else "demo"
    if command in ("demo", "open", "test") or not VENV.exists():
        set_up_linux()
    set_up_python("[dev]" if command in ("test", "lint") else "")
    if command == "test":
        return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode
    if command == "lint":
        checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
        return max(subprocess.run([PROGRAMS / name, *rest], cwd=ROOT).returncode for name, *rest in checks)
    return subprocess.run([PYTHON, "-m", "hubalign", *(arguments or ["demo"])]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
