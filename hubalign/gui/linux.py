"""What Qt needs from a Linux system, whose own message does not say. The set-up script uses this too."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple


class _Packages(NamedTuple):
    """The packages that hold a library. RPM systems install by the library's own name."""

    debian: str
    arch: str


_LIBRARIES = {
    "libEGL.so.1": _Packages("libegl1", "libglvnd"),
    "libGL.so.1": _Packages("libgl1", "libglvnd"),
    "libX11-xcb.so.1": _Packages("libx11-xcb1", "libx11"),
    "libdbus-1.so.3": _Packages("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": _Packages("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": _Packages("libglib2.0-0", "glib2"),
    "libxcb-cursor.so.0": _Packages("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": _Packages("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": _Packages("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": _Packages("libxcb-randr0", "libxcb"),
    "libxcb-shape.so.0": _Packages("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": _Packages("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": _Packages("libxcb-xfixes0", "libxcb"),
    "libxkbcommon-x11.so.0": _Packages("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def missing_libraries() -> list[str]:
    """The system libraries that Qt needs and cannot load."""
    return [name for name in _LIBRARIES if sys.platform == "linux" and not _loads(name)]


def lacks_japanese_font() -> bool:
    """Whether this is a Linux system with no font for Japanese."""
    if sys.platform != "linux":
        return False
    return not shutil.which("fc-list") or not subprocess.run(["fc-list", ":lang=ja"], capture_output=True).stdout


def install_commands(libraries: list[str], font: bool, venv: bool = False) -> list[list[str]]:
    """The commands, for root, that install these libraries, a font and venv. Empty for an unknown package manager."""
    debian = sorted({_LIBRARIES[name].debian for name in libraries})
    arch = sorted({_LIBRARIES[name].arch for name in libraries})
    rpm = [f"{name}()(64bit)" for name in libraries]
    if venv:  # only Debian ships it apart from Python
        debian.append(f"python3.{sys.version_info.minor}-venv")
    for install, packages, font_package in (
        (["apt-get", "install", "-y"], debian, "fonts-noto-cjk"),
        (["dnf", "install", "-y"], rpm, "google-noto-sans-cjk-fonts"),
        (["zypper", "install", "-y"], rpm, "google-noto-sans-jp-fonts"),
        (["pacman", "-S", "--needed", "--noconfirm"], arch, "noto-fonts-cjk"),
    ):
        manager = install[0]
        if shutil.which(manager):
            fonts = ["fontconfig", font_package] if font else []
            refresh = [["apt-get", "update"]] if manager == "apt-get" else []
            return [*refresh, [*install, *packages, *fonts]]
    return []


def advice(libraries: list[str], font: bool, venv: bool = False) -> str:
    """A message that says what the system lacks, and how to install it."""
    lacking = list(libraries)
    if font:
        lacking.append("a Japanese font")
    if venv:
        lacking.append("Python's venv module")
    message = f"This system lacks {', '.join(lacking)}."
    line = " && ".join(f"sudo {shlex.join(command)}" for command in install_commands(libraries, font, venv))
    return f"{message} To install what is missing, run:\n\n    {line}\n" if line else message


def problem() -> str | None:
    """Why the window cannot open, if it cannot."""
    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return None
    if libraries := missing_libraries():
        return advice(libraries, lacks_japanese_font())
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "There is no screen to open the window on: DISPLAY is not set. The other commands work without one."
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
