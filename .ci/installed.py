"""Install hubalign as a user would, outside the checkout and under a Japanese path with a space, and run it.

python .ci/installed.py [--from wheel|sdist|editable|git] [--with pip|uv] [--python PYTHON] [SOURCE TARGET]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
DEMO = [ROOT / "resources" / "demo" / name for name in ("speaker.tsv", "interpreter.tsv")]


def call(*command: object, **environment: str) -> None:
    """Run a command that must succeed."""
    subprocess.run([str(word) for word in command], check=True, env=os.environ | environment)


def requirement(origin: str, home: Path) -> list[object]:
    """What the installer is given, built first if need be."""
    if origin == "git":
        return [f"git+{ROOT.as_uri()}"]
    if origin == "editable":
        return ["-e", ROOT]
    only = ["--wheel"] if origin == "wheel" else []  # otherwise the wheel is built from the sdist
    call(sys.executable, "-m", "build", *only, "--outdir", home, ROOT)
    return list(home.glob("*.whl"))


def install(options: argparse.Namespace, home: Path) -> Path:
    """Install the program, and give the folder that holds its commands and its Python."""
    package = requirement(options.origin, home)
    if options.installer == "uv":
        folders = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "bin")}
        call("uv", "tool", "install", "-q", "--python", options.python, *package, **folders)
        return home / "tools" / "hubalign" / PROGRAMS
    call(options.python, "-m", "venv", home / "venv")
    programs = home / "venv" / PROGRAMS
    call(programs / "python", "-m", "pip", "install", "-q", "--no-compile", *package)
    return programs


def check_resources(programs: Path) -> None:
    """The installed package must find each file of the checkout's resources, unchanged."""
    script = "import json, hubalign; print(json.dumps(str(hubalign.RESOURCES)))"
    installed = Path(json.loads(subprocess.check_output([programs / "python", "-c", script])))
    for original in (ROOT / "resources").rglob("*"):
        copy = installed / original.relative_to(ROOT / "resources")
        if original.is_file() and not (copy.is_file() and copy.read_bytes() == original.read_bytes()):
            sys.exit(f"The installed program lacks {copy}, or has another file there.")


def without_network() -> list[str]:
    """A prefix for commands, where Linux allows it."""
    prefix = ["unshare", "--net", "--map-root-user"]
    return prefix if shutil.which("unshare") and not subprocess.run([*prefix, "true"]).returncode else []


def check_window(command: list[object], ready: Callable[[], object]) -> None:
    """The window must start, get ready and stay up."""
    with subprocess.Popen([str(word) for word in command]) as process:
        try:
            deadline = time.monotonic() + 180
            while not ready() and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
            time.sleep(2)
            if not ready() or process.poll() is not None:
                sys.exit(f"The window did not come up: {command}")
        finally:
            process.kill()


def check_commands(programs: Path, home: Path, talk: list[Path]) -> None:
    """Align, import, export and report, and open the window."""
    os.environ |= {f"XDG_{name}_HOME": str(home / name) for name in ("CACHE", "CONFIG", "DATA", "STATE")}
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    offline = without_network()
    hubalign = [*offline, programs / "hubalign"]
    call(*hubalign, "align", *talk, "-o", "講演 1.json")
    call(*hubalign, "import", "私の project.hubalign", "講演 1.json", "--corrected")
    for ending in ("xlsx", "eaf", "html"):
        call(*hubalign, "export", "私の project.hubalign", "-o", f"出力 1.{ending}")
    call(*hubalign, "report", "私の project.hubalign", "-o", "report.html")
    call(*hubalign, "export", "出力 1.xlsx", "-o", "back.json")
    first, back = (json.loads(Path(name).read_bytes())["links"] for name in ("講演 1.json", "back.json"))
    if first != back:
        sys.exit("The links changed on their way through a project and a workbook.")
    if sys.platform == "linux":  # elsewhere the window would write to the user's real folders
        check_window([*hubalign, "demo"], lambda: list(home.glob("DATA/hubalign/*.hubalign")))
        check_window([*offline, programs / "hubalign-window", "私の project.hubalign"], lambda: True)
    print("The installed program works" + (", with the network cut off." if offline else "."))


def main() -> None:
    """Install and check in a temporary folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--from", dest="origin", choices=("wheel", "sdist", "editable", "git"), default="wheel")
    parser.add_argument("--with", dest="installer", choices=("pip", "uv"), default="pip")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("talk", nargs="*", type=Path, default=DEMO)
    options = parser.parse_args()
    talk = [path.absolute() for path in options.talk]
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory(prefix="通訳 コーパス ", ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        programs = install(options, Path(folder))
        check_resources(programs)
        check_commands(programs, Path(folder), talk)


if __name__ == "__main__":
    main()
