"""The commands for working as a team."""

import math
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

from hubalign.cli import common
from hubalign.cli.common import say
from hubalign.model import HubalignError, Side

_TALKS = "names, or patterns such as '*IA01'"


def add(commands: common.Commands) -> None:
    listing = common.command(commands, "talks", list_talks, "list a project's talks, or set their status and the like")
    common.add_project(listing)
    listing.add_argument("talks", metavar="TALK", nargs="*", help=_TALKS)
    listing.add_argument(
        "--status", help="to do, in progress, corrected, checked or sent back; '' follows the progress"
    )
    listing.add_argument("--assignee", metavar="NAME", help="who is to correct them")
    listing.add_argument("--interpreter", metavar="NAME", help="whom the report files them under")
    listing.add_argument(
        "--offset", type=_seconds, metavar="SECONDS", help="the interpreter's clock less the speaker's"
    )

    hand = common.command(commands, "hand-out", hand_out, "write some talks as a project for somebody to correct")
    common.add_project(hand)
    hand.add_argument("talks", metavar="TALK", nargs="*", help=f"{_TALKS} (default: those assigned to NAME)")
    hand.add_argument("--to", metavar="NAME", required=True, help="the assignee")
    common.add_output(hand, "a new .hubalign file")

    back = common.command(commands, "merge", merge, "merge projects that have come back")
    common.add_project(back)
    back.add_argument("others", type=Path, metavar="FILE", nargs="+", help="these are only read")

    clash = common.command(commands, "conflicts", conflicts, "list decisions that conflict, or settle them")
    common.add_project(clash)
    clash.add_argument("--keep", metavar="NAME", help="keep this person's decision wherever they made one")

    look = common.command(commands, "diff", diff, "list where two alignments of a talk differ")
    common.add_project(look)
    look.add_argument("talk", metavar="TALK")
    look.add_argument("other", metavar="VERSION", nargs="?", help="another talk (default: the automatic alignment)")
    for each in (listing, hand, clash):
        each.add_argument("--by", default="", metavar="NAME", help="your name, which is stored with the decision")


def list_talks(options: Namespace) -> None:
    from hubalign.services import talks, teams
    from hubalign.storage.decisions import Topic
    from hubalign.storage.project import Project

    changes = {topic: getattr(options, topic) for topic in Topic if getattr(options, topic, None) is not None}
    if changes and not options.talks:
        raise HubalignError("Name the talks to change, or '*' for all of them.")
    with Project(options.project) as project:
        chosen = {talk.id for talk in teams.matching(project, options.talks)}
        if changes:
            teams.decide(project, chosen, changes, options.by)
        listed = [talk for talk in talks.listed(project) if talk.id in chosen or not options.talks]
    lines = ([talk.name, talk.status, talk.assignee, str(talk.confirmed), str(talk.rows)] for talk in listed)
    common.print_table([["Talk", "Status", "Assignee", "Confirmed", "Rows"], *lines])


def hand_out(options: Namespace) -> None:
    from hubalign.services import talks, teams
    from hubalign.storage.project import Project

    with Project(options.project) as project:
        assigned = [talk for talk in talks.listed(project) if talk.assignee == options.to]
        chosen = [talk.id for talk in teams.matching(project, options.talks) or assigned]
    if not chosen:
        raise HubalignError(f"No talk is assigned to {options.to!r}. Name the talks to hand out.")
    teams.hand_out(options.project, chosen, options.output, options.to, options.by, common.progress())
    say(f"Talks in {options.output}: {len(chosen)}")


def merge(options: Namespace) -> None:
    from hubalign.services import teams

    *names, clashes = teams.merge(options.project, options.others, common.progress())
    outcomes = zip(("added", "updated", "kept as another version"), names, strict=True)
    common.print_table([[name, outcome] for outcome, listed in outcomes for name in listed])
    if not any(names):
        say("No talk changed.")
    if clashes:
        say(f"Decisions that conflict: {clashes}. `hubalign conflicts` lists them.")


def conflicts(options: Namespace) -> None:
    from hubalign.services import teams
    from hubalign.storage.project import Project

    with Project(options.project) as project:
        if options.keep is not None:
            say(f"Conflicts settled: {teams.side_with(project, options.keep, options.by)}")
        lines = [
            [each.topic, each.about, str(choice.value), choice.annotator, choice.time[:16].replace("T", " ")]
            for each in teams.conflicts(project)
            for choice in each.choices
        ]
    common.print_table([["Topic", "About", "Decision", "By", "Time (UTC)"], *lines])


def diff(options: Namespace) -> None:
    from hubalign.effort import positions
    from hubalign.services import talks
    from hubalign.services.editor import Editor
    from hubalign.storage.project import Project

    with Project(options.project) as project:
        one, *other = (
            Editor(project, x.id) for x in talks.named(project, [options.talk, options.other or options.talk])
        )
    both = one.bitext, other[0].bitext if options.other else one.start
    found, lines = positions.compare(*both), []
    for number, difference in enumerate(found.differences, 1):
        for name, bitext, rows in zip((options.talk, options.other or "automatic"), both, difference[:2], strict=True):
            for row in rows:
                texts = (" ¶ ".join(s.text for s in bitext.sentences((bitext.links or ())[row], side)) for side in Side)
                lines.append([str(number), name, str(row + 1), *texts])
    common.print_table([["Difference", "Version", "Row", "Speaker", "Interpreter"], *lines])
    agreement = f"link F1: {found.effort.matches.f1:.3f}; minimum moves: {found.effort.minimum}"
    say(f"Differences: {len(found.differences)}; {agreement}")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(seconds := float(text)):
            return seconds
    raise ArgumentTypeError(f"{text!r} is not a number of seconds")
