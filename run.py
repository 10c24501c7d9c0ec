#!/usr/bin/env python3
"""Set up hubalign in .venv beside this file, then run it.

python3 run.py              open the window on the demo talk
python3 run.py test [ARGS]  run the tests; with no ARGS, on all cores
python3 run.py lint         run ruff, mypy and import-linter
python3 run.py ARGS         run `hubalign ARGS`
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)


def missing_wheels(version: "tuple[int, int]", platform: str, free_threaded: bool = False) -> "str | None":
    """Which Python to use instead, where the dependencies have no wheels for this one. Platforms are sysconfig's."""
    intel_mac = platform.startswith("macosx") and platform.endswith("x86_64")
    newest = (3, 13) if intel_mac else (3, 14)  # numba sets the first limit, and fugashi the second
    if platform in ("win32", "win-arm64"):
        wanted, found = "the 64-bit (x86-64) build of Python", f"the {platform} build"
    elif free_threaded:
        wanted, found = "the standard build of Python", "a free-threaded build"
    elif not OLDEST_PYTHON <= version <= newest:
        wanted, found = "Python", f"{version[0]}.{version[1]}"
    else:
        return None
    return (
        f"hubalign's libraries are built for {wanted} 3.{OLDEST_PYTHON[1]} to 3.{newest[1]}, and this is {found}. "
        "Install one of those, and run this script with it."
    )


def check_python() -> None:
    """Stop before anything is downloaded, if pip would have to compile the dependencies."""
    # A Mac's Python is often built for both processors, so the one that it runs on is asked.
    platform = f"macosx-{os.uname().machine}" if sys.platform == "darwin" else sysconfig.get_platform()
    version = (sys.version_info.major, sys.version_info.minor)
    if problem := missing_wheels(version, platform, bool(sysconfig.get_config_var("Py_GIL_DISABLED"))):
        sys.exit(problem)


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
    print(f"Setting up {VENV}. The first time, this downloads several hundred MB.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=not shutil.which(PYTHON))
    if subprocess.run([PYTHON, "-m", "pip", "install", "-e", "." + extras], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The set-up failed; pip gave the reason above. Run this again to retry.")
    stamp.write_text(wanted + extras)


def main(arguments: "list[str]") -> int:
    """Set up what the command needs, run it, and give its status."""
    check_python()
    command = arguments[0] if arguments else "demo"
    if command in ("demo", "open", "test") or not VENV.exists():
        set_up_linux()
    set_up_python("[dev]" if command in ("test", "lint") else "")
    if command == "test":
        return subprocess.run([PYTHON, "-m", "pytest", *(arguments[1:] or ["-n", "auto"])], cwd=ROOT).returncode
    if command == "lint":
        checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
        return max(subprocess.run([PROGRAMS / name, *rest], cwd=ROOT).returncode for name, *rest in checks)
    return subprocess.run([PYTHON, "-m", "hubalign", *(arguments or ["demo"])]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
