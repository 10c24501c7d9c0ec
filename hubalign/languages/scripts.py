"""Writing systems that several languages share or quote, as ranges for a regular expression's character class."""

HAN = "\u4e00-\u9fff"
KANA = "\u3040-\u30ff\uff66-\uff9f"
WIDE = "\u3001-\u9fff\uff00-\uffef"
"""Chinese and Japanese, with their punctuation and the wide forms of ASCII."""
UNSPACED = "\u0e00-\u0e7f" + WIDE
"""The same, and Thai."""


def is_han(letter: str) -> bool:
    """Whether a letter is a Chinese character."""
    return "\u4e00" <= letter <= "\u9fff"


def is_hiragana(letter: str) -> bool:
    """Whether a letter is a hiragana."""
    return "ぁ" <= letter <= "ゖ"
