"""Times as people read and type them."""

import re
import unicodedata

_SECONDS = re.compile(r"-?\d{1,12}(?:\.\d*)?", re.ASCII)
_CLOCK = re.compile(r"(?:\d{1,5}:){0,2}(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?")
_THOUSANDTHS = re.compile(r"((?:\d+:){1,2}\d\d):(\d{3})")
GROUPED = re.compile(r"[1-9]\d{0,2}([,.\s])\d{3}(?:\1\d{3}){0,2}")
"""A whole number with its thousands set off. With one comma or point, it may be a decimal instead."""
_WORDS = re.compile(r"(?:(\d{1,5}) ?(?:h|時間) ?)?(?:(\d{1,5}) ?(?:m|min|分) ?)?(?:([\d.,]{1,12}) ?(ms|s|sec|秒))?")


def parse(text: str) -> float | None:
    """Seconds, from 90.5, 1:30.5, 0:01:30,5, 1:30:500 or 1分30秒, with digits of either width."""
    if _SECONDS.fullmatch(text):
        return float(text)
    if len(text) > 40:
        return None
    text = unicodedata.normalize("NFKC", text).strip()
    sign, text, scale = -1 if text[:1] == "-" else 1, text.removeprefix("-"), 1
    if (found := GROUPED.fullmatch(text)) and (found[1] == " " or text.count(found[1]) > 1):
        text = text.replace(found[1], "")
    elif found := _THOUSANDTHS.fullmatch(text):
        text = f"{found[1]}.{found[2]}"
    elif text and (found := _WORDS.fullmatch(text)):
        text, scale = ":".join(part or "0" for part in found.groups()[:3]), 1000 if found[4] == "ms" else 1
    if not _CLOCK.fullmatch(text):
        return None
    *larger, last = text.replace(",", ".").split(":")
    if not larger:
        return sign * float(last) if float(last) < 1e12 else None
    seconds = float(last) / scale + sum(int(part) * 60**place for place, part in enumerate(reversed(larger), 1))
    return sign * round(seconds, 6) if seconds < 1e12 else None


def to_text(seconds: float, decimals: int = 0) -> str:
    """Seconds as m:ss or h:mm:ss."""
    whole, fraction = divmod(round(abs(seconds) * 10**decimals) if decimals else int(abs(seconds)), 10**decimals)
    minutes = f"{whole // 3600}:{whole // 60 % 60:02}" if whole >= 3600 else str(whole // 60)
    return f"{'-' * (seconds < 0)}{minutes}:{whole % 60:02}" + (f".{fraction:0{decimals}}" if decimals else "")
