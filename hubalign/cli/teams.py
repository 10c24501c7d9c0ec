"""The commands for working as a team."""

from argparse import Namespace
from pathlib import Path

from hubalign.cli import common
from hubalign.cli.common import say
from hubalign.cli.talks import PATTERNS, add_author
from hubalign.model import HubalignError, Side


def add(commands: common.Commands) -> None:
    """Add these commands to the parser."""
    hand = common.command(commands, "hand-out", hand_out, "write some talks as a project for somebody to correct")
    common.add_project(hand)
    hand.add_argument("talks", metavar="TALK", nargs="*", help=f"{PATTERNS} (default: those assigned to NAME)")
    hand.add_argument("--to", metavar="NAME", required=True, help="the assignee")
    common.add_output(hand, "a new .hubalign file")

    back = common.command(commands, "merge", merge, "merge projects that have come back")
    common.add_project(back)
    back.add_argument("others", type=Path, metavar="FILE", nargs="+", help="these are only read")

    clash = common.command(
        commands, "conflicts", conflicts, "list decisions and corrections that conflict, or settle them"
    )
    common.add_project(clash)
    clash.add_argument("--keep", metavar="NAME", help="keep this person's decision wherever they made one")

    look = common.command(commands, "diff", diff, "list where two alignments of a talk differ")
    common.add_project(look)
    look.add_argument("talk", metavar="TALK")
    look.add_argument("other", metavar="VERSION", nargs="?", help="another talk (default: the automatic alignment)")
    for each in (hand, clash):
        add_author(each)


def hand_out(options: Namespace) -> None:
    """Run `hubalign hand-out`."""
    from hubalign.services import talks, teams
    from hubalign.storage.project import Project

    with Project(options.project) as project:
        assigned = [talk for talk in talks.listed(project) if talk.assignee == options.to]
        chosen = [talk.id for talk in talks.matching(project, options.talks) or assigned]
    if not chosen:
        raise HubalignError(f"No talk is assigned to {options.to!r}. Name the talks to hand out.")
    teams.hand_out(options.project, chosen, options.output, options.to, options.by, common.progress())
    say(f"Talks in {options.output}: {len(chosen)}")


def merge(options: Namespace) -> None:
    """Run `hubalign merge`."""
    from hubalign.services import teams

    merged = teams.merge(options.project, options.others, common.progress())
    outcomes = {
        "added": merged.added,
        "updated": merged.updated,
        "kept as another version": merged.versions,
        "took over a correction": merged.corrected,
    }
    common.print_table([[name, outcome] for outcome, names in outcomes.items() for name in names])
    if not any(outcomes.values()):
        say("No talk changed.")
    for note in merged.notes:
        say(note)
    if merged.conflicts:
        say(f"Decisions that conflict: {merged.conflicts}. `hubalign conflicts` lists them.")


def conflicts(options: Namespace) -> None:
    """Run `hubalign conflicts`."""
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
    """Run `hubalign diff`."""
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
        for name, bitext, rows in zip(
            (options.talk, options.other or "automatic"), both, (difference.ours, difference.theirs), strict=True
        ):
            for row in rows:
                texts = (" ¶ ".join(s.text for s in bitext.sentences(bitext.links[row], side)) for side in Side)
                lines.append([str(number), name, str(row + 1), *texts])
    common.print_table([["Difference", "Version", "Row", "Speaker", "Interpreter"], *lines])
    say(f"Differences: {len(found.differences)}; minimum moves: {found.effort.minimum}")
