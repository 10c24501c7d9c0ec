"""Times as people read and type them."""

import re
import unicodedata

SPELLING = re.compile(r"-?(?:\d{1,5}:){0,2}(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d)?")


def parse(text: str) -> float | None:
    """Seconds, from seconds, mm:ss.s or h:mm:ss, with a decimal point or comma and digits of either width."""
    text = unicodedata.normalize("NFKC", text).strip()
    if not SPELLING.fullmatch(text):
        return None
    parts = text.removeprefix("-").replace(",", ".").split(":")
    seconds = round(sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts))), 6)
    return -seconds if text[0] == "-" else seconds


def spell(seconds: float, decimals: int = 0) -> str:
    """As m:ss or h:mm:ss."""
    whole, fraction = divmod(round(abs(seconds) * 10**decimals) if decimals else int(abs(seconds)), 10**decimals)
    minutes = f"{whole // 3600}:{whole // 60 % 60:02}" if whole >= 3600 else str(whole // 60)
    return f"{'-' * (seconds < 0)}{minutes}:{whole % 60:02}" + (f".{fraction:0{decimals}}" if decimals else "")
