"""Long work that the window hands to another process.

Each task imports its libraries there, so that the window never waits for them.
"""

from pathlib import Path

from hubalign.model import Bitext, Link, Progress, Suggestion, WordPair


def extract(project: Path, progress: Progress) -> list[Suggestion]:
    from hubalign.project import extraction

    return extraction.extract(project, progress=progress).suggestions


def realign(bitext: Bitext, glossary: list[WordPair], progress: Progress) -> list[Link]:
    from hubalign import align

    progress("Realigning", 0)
    with align.first_run_notices(progress):
        return align.realign(bitext, knowledge=align.Knowledge(glossary))
