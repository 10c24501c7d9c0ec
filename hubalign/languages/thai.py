"""Thai."""

from hubalign.languages.language import Language


class Thai(Language):
    """The rules of Thai, of which only its spacing is known."""

    code = "th"
    names = ("tha", "thai")
    spaced = False
    full_stop = ""
