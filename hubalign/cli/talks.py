"""The commands that list a project's talks, and change a talk as a whole."""

import math
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

from hubalign.cli import common
from hubalign.cli.common import say
from hubalign.model import HubalignError, Side

PATTERNS = "names, or patterns such as '*IA01'"
SETTABLE = "status", "assignee", "interpreter", "offset"


def add(commands: common.Commands) -> None:
    """Add these commands to the parser."""
    listing = common.command(commands, "talks", list_talks, "list a project's talks, or set their status and the like")
    common.add_project(listing)
    listing.add_argument("talks", metavar="TALK", nargs="*", help=PATTERNS)
    listing.add_argument(
        "--status", help="to do, in progress, corrected, checked or sent back; '' follows the progress"
    )
    listing.add_argument("--assignee", metavar="NAME", help="who is to correct them")
    listing.add_argument("--interpreter", metavar="NAME", help="whom the report files them under")
    listing.add_argument(
        "--offset", type=_seconds, metavar="SECONDS", help="the interpreter's clock less the speaker's"
    )
    listing.add_argument("--removed", action="store_true", help="list the talks that have been removed")

    renaming = common.command(commands, "rename", rename, "give a talk another name")
    common.add_project(renaming)
    renaming.add_argument("talk", metavar="TALK")
    renaming.add_argument("name", metavar="NAME")

    swapping = common.command(commands, "swap-sides", swap_sides, "swap the speaker and the interpreter of talks")
    removing = common.command(commands, "remove", remove, "take talks out of a project, until they are restored")
    restoring = common.command(commands, "restore", restore, "bring removed talks back")
    for each in (swapping, removing, restoring):
        common.add_project(each)
        each.add_argument("talks", metavar="TALK", nargs="+", help=PATTERNS)

    replacing = common.command(commands, "replace", replace, "put a corrected file in the place of a talk's transcript")
    common.add_project(replacing)
    replacing.add_argument("talk", metavar="TALK")
    replacing.add_argument("--source", type=Path, metavar="FILE", help="the speaker's, for all talks of the speech")
    replacing.add_argument("--target", type=Path, metavar="FILE", help="the interpreter's")
    common.add_choice(replacing)
    for each in (listing, swapping, replacing):
        add_author(each)


def add_author(parser: common.Parser) -> None:
    """Add the option that names who makes a change."""
    parser.add_argument("--by", default="", metavar="NAME", help="your name, which is stored with the change")


def list_talks(options: Namespace) -> None:
    """Run `hubalign talks`."""
    from hubalign.services import talks, teams
    from hubalign.storage.decisions import Topic
    from hubalign.storage.project import Project

    changes = {Topic(name): getattr(options, name) for name in SETTABLE if getattr(options, name) is not None}
    if changes and not options.talks:
        raise HubalignError("Name the talks to change, or '*' for all of them.")
    with Project(options.project) as project:
        chosen = {version.id for version in talks.matching(project, options.talks, options.removed)}
        if changes:
            teams.decide(project, chosen, changes, options.by)
        listed = [each for each in talks.listed(project, options.removed) if each.id in chosen or not options.talks]
    lines = ([each.name, each.status, each.assignee, str(each.confirmed), str(each.rows)] for each in listed)
    common.print_table([["Talk", "Status", "Assignee", "Confirmed", "Rows"], *lines])


def rename(options: Namespace) -> None:
    """Run `hubalign rename`."""
    from hubalign.services import talk_changes, talks
    from hubalign.storage.project import Project

    with Project(options.project) as project:
        talk_changes.rename(project, talks.named(project, [options.talk])[0].id, options.name)


def swap_sides(options: Namespace) -> None:
    """Run `hubalign swap-sides`."""
    from hubalign.services import talk_changes, talks
    from hubalign.storage.project import Project

    with Project(options.project) as project, project.transaction():
        chosen = talks.by_talk(talks.matching(project, options.talks))
        for versions in chosen:
            talk_changes.swap_sides(project, versions[0].id, options.by)
    say(f"Talks whose sides were swapped: {len(chosen)}")


def remove(options: Namespace) -> None:
    """Run `hubalign remove`."""
    from hubalign.services import talk_changes, talks
    from hubalign.storage.project import Project

    with Project(options.project) as project, project.transaction():
        names = [
            name for each in talks.matching(project, options.talks) for name in talk_changes.remove(project, each.id)
        ]
    say(f"Removed: {', '.join(names)}. `hubalign restore` brings them back.")


def restore(options: Namespace) -> None:
    """Run `hubalign restore`."""
    from hubalign.services import talk_changes, talks
    from hubalign.storage.project import Project

    with Project(options.project) as project, project.transaction():
        chosen = talks.matching(project, options.talks, removed=True)
        names = [name for each in chosen for name in talk_changes.restore(project, each.id)]
    say(f"Restored: {', '.join(names)}")


def replace(options: Namespace) -> None:
    """Run `hubalign replace`."""
    from hubalign.services import talk_changes, talks
    from hubalign.storage.project import Project

    files = {side: file for side, file in zip(Side, (options.source, options.target), strict=True) if file}
    if not files:
        raise HubalignError("Name the corrected file with --source or --target.")
    with Project(options.project) as project:
        (version,) = talks.named(project, [options.talk])
    result = talk_changes.replace_transcripts(options.project, version.id, files, options.by, common.choice(options))
    for note in result.notes():
        say(note)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(seconds := float(text)):
            return seconds
    raise ArgumentTypeError(f"{text!r} is not a number of seconds")
