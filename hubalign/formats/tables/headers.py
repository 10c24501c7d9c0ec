"""What a table's headings mean."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from hubalign.formats.selection.tier_selection import side_named, words_of
from hubalign.formats.tables import timecodes
from hubalign.languages import named_language
from hubalign.model import Side


class Role(StrEnum):
    """What a column is for."""

    START = "start"
    END = "end"
    DURATION = "duration"
    ID = "id"
    TIER = "tier"
    SPEAKER = "speaker"
    REMARK = "remark"
    TEXT = "text"


_Meaning = TypeVar("_Meaning")
_ROLES = {  # the first that fits counts
    Role.DURATION: r"\b(?:duration|dur|length)\b|長さ|持続|継続|時間長|所要|間隔",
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
_UNITS = {  # the first that fits counts: ss.msec is seconds
    r"\bss\b|秒 ミリ秒": 1.0,
    r"\b(?:ms|msec|millis\w*)\b|ミリ秒": 0.001,
    r"\b(?:s|secs?|seconds?)\b|秒": 1.0,
    r"\b(?:min|minutes)\b": 60.0,
}
_FRAME_RATES = {r"\bpal 50\b": timecodes.PAL_50, r"\bpal\b": timecodes.PAL, r"\bntsc\b": timecodes.NTSC}
_ABOUT_THE_UNIT = re.compile(
    r"\b(?:time|in|of|hh?|mm|ss|ff|ms|msec|s|secs?|seconds?|milliseconds?|pal|ntsc|smpte|drop|frames?|fps|\d+"
    r"|時|分|秒|ミリ秒|フレーム)\b"
)
_SENTENCE_END = re.compile(r"[。！？!?]|\w{3}\.$")


class Heading(NamedTuple):
    """What a column's heading says of it."""

    role: Role | None = None
    side: Side | None = None
    language: str | None = None
    seconds: float | None = None
    """The length of the unit that it names."""
    frame_rate: float | None = None


@lru_cache(maxsize=4096)
def heading(cell: str) -> Heading:
    """What a cell says, if it is a heading."""
    words = words_of(cell[:200])
    # A sentence may hold such a word too, but a heading is short and has no full stop.
    telling = _ABOUT_THE_UNIT.sub("", words).split()
    if len(telling) > 3 or len(" ".join(telling)) > (40 if words.isascii() else 14) or _SENTENCE_END.search(cell):
        return Heading()
    if not words and cell.strip() not in ("#", "№"):
        return Heading()
    language = next(filter(None, map(named_language, [cell, *words.split()])), None)
    side = side_named(cell)
    role = _first_fitting({pattern: role for role, pattern in _ROLES.items()}, words)
    if role is None and (language or side is not None):
        role = Role.TEXT
    return Heading(role, side, language, _first_fitting(_UNITS, words), _first_fitting(_FRAME_RATES, words))


def is_known(cell: str) -> bool:
    """Whether a cell could be a heading that gives its column a role."""
    return heading(cell).role is not None


def are_languages(cells: Sequence[str]) -> bool:
    """Whether a row is the header of a glossary: the names of several languages."""
    return len(cells) > 1 and all(map(named_language, cells))


def _first_fitting(meanings: Mapping[str, _Meaning], words: str) -> _Meaning | None:
    return next((meaning for pattern, meaning in meanings.items() if re.search(pattern, words)), None)
