"""The files of a git repository at one commit."""

import subprocess
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Snapshot:
    """One commit of a clone. Labels are sentence indices, so they fit that commit's text and no other."""

    clone: Path
    commit: str

    def paths(self, pattern: str) -> list[str]:
        """The files whose paths match a shell pattern."""
        return [path for path in self._paths if fnmatchcase(path, pattern)]

    def read(self, path: str) -> bytes:
        """A file's bytes."""
        return self._git("cat-file", "blob", f"{self.commit}:{path}")

    def text(self, pattern: str) -> str:
        """The text of the first file that matches."""
        return self.read(self.paths(pattern)[0]).decode("utf-8-sig").replace("\r\n", "\n")

    @cached_property
    def _paths(self) -> list[str]:
        return self._git("ls-tree", "-rz", "--name-only", self.commit).decode().split("\0")

    def _git(self, *arguments: str) -> bytes:
        result = subprocess.run(["git", "-C", self.clone, *arguments], capture_output=True)
        if result.returncode:
            raise SystemExit(f"{self.clone}: commit {self.commit} cannot be read: {result.stderr.decode().strip()}")
        return result.stdout
