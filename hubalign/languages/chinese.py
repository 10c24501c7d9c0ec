"""Chinese. Each character is taken for a word."""

from hubalign.languages.language import Language


class Chinese(Language):
    """The rules of Mandarin, in either script."""

    code = "zh"
    names = ("cn", "zho", "chi", "cmn", "chinese", "中文", "中国語")
    spaced = False
    never_in_terms = Language.never_in_terms | {"等", "達"}
