"""Scoring aligners and their files against corrected talks."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from hubalign.effort import Effort, positions, score
from hubalign.formats import input, read_aligned, read_document
from hubalign.formats.alignments import ladder
from hubalign.formats.output import paths_in
from hubalign.jobs import parallel
from hubalign.model import AlignedBitext, FileError, HubalignError, Progress, Side, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.model.link import in_order
from hubalign.model.methods import default_method
from hubalign.services import talks
from hubalign.services.open_version import OpenVersion
from hubalign.services.talks import Status
from hubalign.storage import settings
from hubalign.storage.project import ENDING, Project

_ENDINGS = ".json", ".ladder", ".tmx", ".eaf", ".xlsx", ".tsv", ".csv", ".xml"  # of two with one name, the first counts


def compare(alignment: Path, reference: Path, texts: Sequence[Path] = ()) -> Effort:
    """The effort between two files, or between two folders whose files are paired by name and summed.

    A ladder numbers the lines of `texts` or, with none given, the other file's sentences.
    """
    if not (alignment.is_dir() and reference.is_dir()):
        if not texts and _rungs(reference):
            ours = read_aligned(alignment)
            return score(ours.links, _read_against(reference, ours).links)
        theirs = read_aligned(reference, texts=texts)
        return _file_scored(alignment, theirs, str(reference), texts)
    given, wanted = _aligned_files(alignment), _aligned_files(reference)
    for folder, present, other in ((alignment, given, wanted), (reference, wanted, given)):
        if lacking := sorted(other.keys() - present.keys()):
            raise FileError(folder, f"it has no counterpart of {other[lacking[0]]}")
    return sum((compare(given[name], wanted[name], texts) for name in wanted), Effort())


def references(path: Path) -> dict[str, AlignedBitext]:
    """The corrected talks by name: a project's in the version that counts, a folder's aligned files, or one such file.

    A talk with accepted rows is none, whatever its status: those rows are the aligner's own, and nobody has read them.
    """
    if path.suffix.lower() != ENDING:
        found = _aligned_files(path) if path.is_dir() else {path.stem: path}
        return {name: read_aligned(file) for name, file in found.items()}
    with Project(path) as project:
        done = [
            version
            for version in talks.counting(talks.listed(project))
            if version.status in (Status.CORRECTED, Status.CHECKED) and not version.accepted
        ]
        if not done:
            raise FileError(path, "no talk is corrected yet; confirm all of a talk's rows first")
        return {version.name: OpenVersion(project, version.id).bitext for version in done}


def input_files(paths: Iterable[Path]) -> list[Path]:
    """The files behind these paths: each itself, those in a folder, and those that a project was made from."""
    files = []
    for path in paths:
        files.append(path)
        if path.is_dir():
            with translate_os_errors(path):
                files += path.iterdir()
        elif path.suffix.lower() == ENDING:
            with Project(path) as project:
                files += settings.source_files(project)
    return files


def scores(
    corrected: Mapping[str, AlignedBitext],
    others: Mapping[str, Path],
    methods: Sequence[str] = (),
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> dict[str, list[Effort]]:
    """The effort left in each talk by `naive`, by the other methods, and by each other tool's file or folder.

    The methods run as they come. A project's word pairs and weights were learnt from these very talks.
    """
    from hubalign.align import first_run_notices  # slow to import, and `compare` does not need it

    if not methods:
        timed = any(default_method(talk) == "timed" for talk in corrected.values())
        methods = ["length", "lexical", "timed"] if timed else ["length", "lexical"]
    methods = list(dict.fromkeys(["naive", *methods]))
    if taken := sorted(others.keys() & set(methods)):
        raise HubalignError(f"{taken[0]!r} is the name of a built-in method. Give the other tool another name.")
    # The other tools come first, so that a bad file is named before the long work starts.
    theirs = {name: _of_tool(Path(path), corrected) for name, path in others.items()}
    ours: dict[str, list[Effort]] = {method: [] for method in methods}
    with first_run_notices(progress):
        progress("Aligning", 0)
        found = parallel.ordered_map(
            executor or parallel.InlineExecutor(), partial(_of_methods, methods), corrected.values()
        )
        for number, efforts in enumerate(found, 1):
            progress("Aligning", number / len(corrected))
            for method, each in zip(methods, efforts, strict=True):
                ours[method].append(each)
    return ours | theirs


def _of_methods(methods: Iterable[str], talk: AlignedBitext) -> list[Effort]:
    from hubalign.align import align

    naive, bare = in_order(len(talk.source.sentences), len(talk.target.sentences)), talk.without_links()
    return [score(naive if method == "naive" else align(bare, method).links, talk.links) for method in methods]


def _of_tool(path: Path, corrected: Mapping[str, AlignedBitext]) -> list[Effort]:
    if not path.is_dir():
        if len(corrected) > 1 and path.exists():
            raise FileError(path, f"there are {len(corrected)} talks, so this must be a folder with a file for each")
        return [_file_scored(path, talk, name) for name, talk in corrected.items()]
    given, efforts = _aligned_files(path), []
    for (name, talk), exported in zip(corrected.items(), paths_in(path, corrected, ""), strict=True):
        if not (file := given.get(name) or given.get(exported.name)):
            raise FileError(path, f"it has no file for the talk {name!r}; every aligner is scored on the same talks")
        efforts.append(_file_scored(file, talk, name))
    return efforts


def _aligned_files(folder: Path) -> dict[str, Path]:
    """By name. Ladders are often saved as .txt, so those count where there is nothing else."""
    with translate_os_errors(folder):
        paths = sorted(filter(_may_be_aligned, folder.iterdir()))
    for endings in (_ENDINGS, (".txt",)):
        found: dict[str, Path] = {}
        for ending in reversed(endings):
            found |= {path.stem: path for path in paths if path.suffix.lower() == ending}
        if found:
            return dict(sorted(found.items()))
    raise FileError(folder, "there are no aligned files here")


def _may_be_aligned(path: Path) -> bool:
    """InterText keeps its two texts beside the file of links."""
    if not path.is_file() or path.name.startswith((".", "~$")):
        return False
    return path.suffix.lower() != ".xml" or "<linkGrp" in input.InputFile(path).text


def _rungs(path: Path) -> Sequence[tuple[int, int]]:
    """Empty unless this is a ladder. A corpus of JSON files is spared a second reading."""
    return () if path.suffix.lower() == ".json" else read_document(path).rungs


def _read_against(path: Path, other: AlignedBitext, texts: Sequence[Path] = ()) -> AlignedBitext:
    if not texts and (rungs := _rungs(path)):
        return other.with_links(ladder.links(rungs, len(other.source.sentences), len(other.target.sentences), path))
    return read_aligned(path, texts=texts)


def _file_scored(path: Path, reference: AlignedBitext, name: str, texts: Sequence[Path] = ()) -> Effort:
    ours = _read_against(path, reference, texts)
    try:
        return scored(ours, reference)
    except HubalignError as error:
        raise FileError(path, f"it cannot be compared with {name}. {error}") from error


def scored(ours: AlignedBitext, reference: AlignedBitext) -> Effort:
    """The effort from one alignment to a reference, which may be cut into sentences differently."""
    if all(_texts(ours, side) == _texts(reference, side) for side in Side):
        return score(ours.links, reference.links)
    with suppress(HubalignError):
        return positions.compare(ours, reference).effort
    # Another tool was given the sentences as they read now, and knows nothing of units.
    return positions.compare(_as_worded(ours), _as_worded(reference)).effort


def _texts(bitext: AlignedBitext, side: Side) -> list[str]:
    return [sentence.text for sentence in bitext.on(side).sentences]


def _as_worded(bitext: AlignedBitext) -> AlignedBitext:
    return replace(bitext, source=replace(bitext.source, units=()), target=replace(bitext.target, units=()))
