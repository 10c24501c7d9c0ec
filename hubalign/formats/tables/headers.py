"""What a table's headings mean, in English and in Japanese."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from hubalign.formats.tier_selection import side_named, words_of
from hubalign.languages import named_language
from hubalign.model import Side


class Role(StrEnum):
    START = "start"
    END = "end"
    DURATION = "duration"
    ID = "id"
    TIER = "tier"
    SPEAKER = "speaker"
    REMARK = "remark"
    TEXT = "text"


_ROLES = {  # the first that fits counts
    Role.DURATION: r"\b(?:duration|dur|length)\b|長さ|持続|継続|時間長|所要",
    Role.END: r"\b(?:end(?:time)?|stop|offset|finish|[tx]max|t 1)\b|^(?:to|out)\b|終了|終点|終わり",
    Role.START: r"\b(?:start(?:time)?|begin(?:ning|time)?|onset|[tx]min|t 0|time(?:stamp|code)?)\b"
    r"|^(?:from|in)\b|開始|始点|始まり|時刻|時間|タイム",
    Role.TIER: r"^(?:tier|layer)(?: (?:name|id))?$|層",
    Role.SPEAKER: r"^(?:speaker|spk|participant|who|role|name|voice)(?: (?:name|id))?$"
    r"|^(?:発?話者|発言者|話し手|参加者|役割)(?:名| id)?$",
    Role.ID: r"^(?:\w+ )?(?:id|no|nr|number|index)$|^(?:n|line|row|)$|番号",
    Role.REMARK: r"\b(?:notes?|comments?|remarks?|file|filename|path|confidence|score|pos|reading)\b"
    r"|備考|メモ|コメント|ファイル|品詞|読み",
    Role.TEXT: r"\b(?:text|transcript(?:ion)?|utterance|annotation|sentence|content|speech|subtitle|terms?|label"
    r"|value)\b|テキスト|本文|発話|発言|起こし|内容|転記|注釈|字幕|用語|^文$",
}
_UNITS = {r"\b(?:ms|msec|millis\w*)\b|ミリ秒": 0.001, r"\b(?:s|secs?|seconds?)\b|秒": 1.0, r"\b(?:min|minutes)\b": 60.0}
_FILLERS = r"\b(?:time|in|of|hh?|mm|ss|ms|msec|s|secs?|seconds?|milliseconds?|\d+)\b"


class Heading(NamedTuple):
    role: Role | None = None
    side: Side | None = None
    language: str | None = None
    seconds: float | None = None
    """The length of the unit that it names."""


@lru_cache(maxsize=4096)
def heading(cell: str) -> Heading:
    words = words_of(cell)
    # A sentence may hold such a word too, but a heading is short and has no full stop.
    if (
        len(re.sub(_FILLERS, "", words).split()) > 3
        or len(words) > (40 if words.isascii() else 14)
        or re.search(r"[。！？!?]|\w{3}\.$", cell)
    ):
        return Heading()
    if not words and cell.strip() not in ("#", "№"):
        return Heading()
    language = next(filter(None, map(named_language, [cell, *words.split()])), None)
    role = next((role for role, pattern in _ROLES.items() if re.search(pattern, words)), None)
    side = side_named(cell)
    unit = next((length for pattern, length in _UNITS.items() if re.search(pattern, words)), None)
    unit = 1.0 if re.search(r"\bss\b", words) else unit
    return Heading(role or (Role.TEXT if language or side is not None else None), side, language, unit)


def is_known(cell: str) -> bool:
    return heading(cell).role is not None


def are_languages(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and all(map(named_language, cells))
