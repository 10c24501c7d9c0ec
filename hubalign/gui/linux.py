"""What Qt needs from a Linux system, whose own message does not say. The set-up script uses this too."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

_LIBRARIES = {  # the packages that hold each, on Debian and on Arch; RPM systems install by the library's name
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def missing_libraries() -> list[str]:
    return [name for name in _LIBRARIES if sys.platform == "linux" and not _loads(name)]


def lacks_japanese_font() -> bool:
    if sys.platform != "linux":
        return False
    return not shutil.which("fc-list") or not subprocess.run(["fc-list", ":lang=ja"], capture_output=True).stdout


def install_commands(libraries: list[str], font: bool, venv: bool = False) -> list[list[str]]:
    """To be run as root. Empty where the package manager is unknown."""
    by_name = [f"{name}()(64bit)" for name in libraries]
    debian, arch = (sorted({_LIBRARIES[name][column] for name in libraries}) for column in (0, 1))
    debian += [f"python3.{sys.version_info.minor}-venv"] * venv
    if shutil.which("apt-get"):
        return [["apt-get", "update"], ["apt-get", "install", "-y", *debian, *["fontconfig", "fonts-noto-cjk"] * font]]
    for command, packages, noto in (
        (["dnf", "install", "-y"], by_name, "google-noto-sans-cjk-fonts"),
        (["zypper", "install", "-y"], by_name, "google-noto-sans-jp-fonts"),
        (["pacman", "-S", "--needed", "--noconfirm"], arch, "noto-fonts-cjk"),
    ):
        if shutil.which(command[0]):
            return [[*command, *packages, *["fontconfig", noto] * font]]
    return []


def advice(libraries: list[str], font: bool, venv: bool = False) -> str:
    lacking = ", ".join([*libraries, *["a Japanese font"] * font, *["Python's venv module"] * venv])
    line = " && ".join(f"sudo {shlex.join(command)}" for command in install_commands(libraries, font, venv))
    return f"This system lacks {lacking}." + (f" To install what is missing, run:\n\n    {line}\n" if line else "")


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
