"""The command that links words."""

from argparse import Namespace
from pathlib import Path

from hubalign.cli import common


def add(commands: common.Commands) -> None:
    """Add `hubalign words`."""
    parser = common.command(commands, "words", link_words, "link the words of an aligned file, or of a folder of them")
    parser.add_argument("input", type=Path, metavar="INPUT")
    common.add_output(parser, "a file that ends in .json or .pharaoh; a folder for a folder")
    parser.add_argument("--format", choices=("json", "pharaoh"), help="(default: by OUT's ending; for a folder, json)")
    parser.add_argument("--glossary", type=Path, metavar="FILE", help="word pairs to use beside the dictionary")
    common.add_choice(parser)


def link_words(options: Namespace) -> None:
    """Run `hubalign words`."""
    from hubalign.services import word_links

    link = word_links.link_folder if options.input.is_dir() else word_links.link_file
    how = word_links.WordLinkOptions(common.choice(options), options.glossary, options.format)
    link(options.input, options.output, how, common.progress(), common.say)
