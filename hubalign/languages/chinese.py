"""Chinese. Each character is taken for a word."""

import re

from hubalign.languages.language import Language, RateUnit


class Chinese(Language):
    """The rules of Mandarin, in either script."""

    code = "zh"
    names = ("cn", "zho", "chi", "cmn", "chinese", "中文", "中国語")
    spaced = False
    full_stop = "。"
    rate_unit = RateUnit.CHARACTERS
    fillers = re.compile(r"呃+(?!逆)|嗯+|\b[额額啊唔]+\b")  # the last four are words too, unless they stand alone
    never_in_terms = Language.never_in_terms | {"等", "達"}
