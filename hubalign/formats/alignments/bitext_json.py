"""Bitext JSON: both sides' final sentences, and their links."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from hubalign.formats.document import new_sentence, new_unit
from hubalign.languages import code, detect
from hubalign.model import (
    Bitext,
    FileError,
    Link,
    Metadata,
    Origin,
    Recording,
    RowState,
    Sentence,
    Side,
    Span,
    SpanKind,
    Transcript,
    Unit,
    chain,
)
from hubalign.model.origins import unanchored
from hubalign.model.transcript import FieldValue

T = TypeVar("T")
_ANNOTATIONS = frozenset({"labels", "note", "spans"})
_SURROGATE = re.compile("[\ud800-\udfff]")


class Malformed(ValueError):
    """A value is not what the format asks for. The caller adds the file and the place."""


def read(data: bytes | str, path: Path) -> Bitext:
    """The bitext in a file's content. `path` names the file in errors."""
    return bitext(parsed(data, path), path)


def parsed(data: bytes | str, path: Path) -> Any:
    """Any JSON. It is Unicode by its specification, so its encoding is never guessed."""
    try:
        return json.loads(data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(path, "JSON must be in UTF-8; save it again as that", f"line {line}") from error
    except json.JSONDecodeError as error:
        raise FileError(path, f"the JSON is broken or cut off ({error.msg})", f"line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise FileError(path, "the JSON is nested too deeply, or holds an endless number") from error


def bitext(document: Any, path: Path) -> Bitext:
    """The bitext in parsed JSON."""
    if not isinstance(document, dict) or not {"source", "target"} <= document.keys():
        raise FileError(path, 'this is not a bitext file: it needs "source" and "target", or Whisper\'s "segments"')

    def each(key: str, parse: Callable[[Any], T]) -> list[T]:
        items = document.get(key)
        if items is not None and not isinstance(items, list):
            raise FileError(path, "this must be a list", key)
        found: list[T] = []
        try:
            for item in items or ():
                found.append(parse(item))
        except Malformed as error:
            raise FileError(path, str(error), f"{key}[{len(found)}]") from error
        return found

    def transcript(side: str) -> Transcript:
        sentences, named = each(side, sentence), document.get(f"{side}_lang")
        if named is not None and not isinstance(named, str):
            raise FileError(path, 'this must be a language code such as "ja"', f"{side}_lang")
        found = code(named) if named else detect(s.text for s in sentences)
        units, covered = each(f"{side}_units", unit), (0, 0)
        for index, origin in enumerate(s.origin for s in sentences):
            if origin and units and not (covered <= origin[:2] <= origin[2:] and origin.last_unit < len(units)):
                raise FileError(path, '"origin" must lie within the units, after the one before', f"{side}[{index}]")
            covered = origin[2:] if origin else covered
        recordings = each(f"{side}_recordings", recording)
        return Transcript(found, sentences, units or (), recordings[0] if recordings else None)

    source, target = transcript("source"), transcript("target")
    try:
        offset = time(document, "offset")
    except Malformed as error:
        raise FileError(path, str(error)) from error
    unaligned = Bitext(source, target, offset=offset, metadata=_metadata(document.get("metadata")))
    if document.get("links") is None:
        return unaligned
    links = _links(each("links", _indices), (len(source.sentences), len(target.sentences)), path)

    def for_links(key: str, parse: Callable[[Any], T]) -> list[T]:
        values = each(key, parse)
        if values and len(values) != len(links):
            raise FileError(path, f"there are {len(values)} values for {len(links)} links", key)
        return values

    for state in (RowState.ACCEPTED, RowState.CONFIRMED):
        if flags := for_links(state.name.lower(), _flag):
            links = [link._replace(state=state) if flag else link for link, flag in zip(links, flags, strict=True)]
    if confidences := for_links("confidence", probability) or for_links("some_confidence", probability):
        links = [link._replace(confidence=value) for link, value in zip(links, confidences, strict=True)]
    return unaligned.with_links(links)


def write(bitext: Bitext, extra: Mapping[str, list[Any]] | None = None) -> bytes:
    """The file, with any `extra` lists. It has one item a line, so that it can be read and compared as text."""
    bitext = replace(bitext, source=unanchored(bitext.source), target=unanchored(bitext.target))
    lists: dict[str, list[Any]] = {
        side.name.lower(): list(map(sentence_object, bitext.on(side).sentences)) for side in Side
    }
    if bitext.links is not None:
        lists["links"] = [[list(link.source), list(link.target)] for link in bitext.links]
        confidence = [link.confidence for link in bitext.links]
        if any(each is not None for each in confidence):  # "confidence" promises a number for every link
            lists["some_confidence" if None in confidence else "confidence"] = confidence
        for state in (RowState.CONFIRMED, RowState.ACCEPTED):
            if any(flags := [link.state is state for link in bitext.links]):
                lists[state.name.lower()] = flags
    lists |= {f"{side.name.lower()}_units": objects(bitext.on(side).units) for side in Side if bitext.on(side).units}
    lists |= {
        f"{side.name.lower()}_recordings": objects([found]) for side in Side if (found := bitext.on(side).recording)
    }
    lists |= extra or {}
    encode = json.JSONEncoder(ensure_ascii=False).encode
    members = [f'"{side.name.lower()}_lang": {encode(bitext.on(side).language)}' for side in Side]
    members += [] if bitext.offset is None else [f'"offset": {encode(bitext.offset)}']
    if metadata := {owner: dict(fields) for owner, fields in vars(bitext.metadata).items() if fields}:
        members.append(f'"metadata": {encode(metadata)}')
    members += [
        f'"{key}": [' + ",".join(f"\n  {encode(item)}" for item in items) + "\n ]" for key, items in lists.items()
    ]
    return ("{\n " + ",\n ".join(members) + "\n}\n").encode()


def objects(values: Iterable[Unit | Recording | Span]) -> list[dict[str, Any]]:
    """Named tuples as JSON objects, without their empty fields."""
    return [
        {key: value for key, value in each._asdict().items() if value not in (None, "", ()) or key in ("id", "text")}
        for each in values
    ]


def unit(item: Any) -> Unit:
    """A unit from its JSON object."""
    if not isinstance(item, dict) or not isinstance(text := item.get("text"), str):
        raise Malformed('this must be an object with a "text"')
    id_, start, end, speaker = item.get("id", ""), item.get("start"), item.get("end"), item.get("speaker", "")
    # Most values are as hubalign wrote them, and a corpus has millions.
    if not (type(start) is float and type(end) is float and 0 <= start <= end < 1e12):
        start, end = time(item, "start"), time(item, "end")
        if start is not None and end is not None and end < start:
            raise Malformed("it ends before it starts")
    if not (type(id_) is str and type(speaker) is str and (id_ + text + speaker).isprintable()):
        id_, text, speaker = _text(id_), _text(text), _text(speaker)
    return new_unit((id_, text, start, end, speaker or None))


def sentence(item: Any) -> Sentence:
    """A sentence from its JSON object."""
    id_, text, start, end, speaker = unit(item)
    origin, estimated = item.get("origin"), item.get("estimated") or ()
    if origin is not None and not (_is_indices(origin) and len(origin) == len(Origin._fields)):
        raise Malformed('"origin" must be four whole numbers')
    if estimated and not isinstance(estimated, list):
        raise Malformed('"estimated" must be a list of "start" and "end"')
    origin = Origin(*origin) if origin else None
    found = new_sentence((text, start, end, speaker, origin, (), id_, "start" in estimated, "end" in estimated))
    return found if _ANNOTATIONS.isdisjoint(item) else _annotated(found, item)


def sentence_object(sentence: Sentence) -> dict[str, Any]:
    """A sentence as JSON. "labels" and "note" sum up its spans, which are listed only where that is not all."""
    text, start, end, speaker, origin, spans, id_, start_estimated, end_estimated = sentence
    found: dict[str, Any] = {"text": text}
    for key, value in (("start", start), ("end", end), ("speaker", speaker or None), ("id", id_ or None)):
        if value is not None:
            found[key] = value
    if origin:
        found["origin"] = list(origin)
    if start_estimated or end_estimated:
        found["estimated"] = ["start"] * start_estimated + ["end"] * end_estimated
    if spans:
        found |= {key: value for key, value in (("labels", list(sentence.labels)), ("note", sentence.note)) if value}
        if Sentence(text).with_labels(sentence.labels).with_note(sentence.note).spans != spans:
            found["spans"] = objects(spans)
    return found


def _annotated(bare: Sentence, item: dict[str, Any]) -> Sentence:
    """Somebody may have changed the text, "labels" or "note" by hand. Those hold, and the spans where they agree."""
    labels, spans = item.get("labels") or [], item.get("spans") or []
    if not (isinstance(labels, list) and isinstance(spans, list)):
        raise Malformed('"labels" and "spans" must be lists')
    labels = [_text(label) for label in labels]
    found = bare._replace(spans=tuple(span for span in map(_span, spans) if span.stop <= len(bare.text)))
    for label in set(found.labels).difference(labels) if "labels" in item else ():
        found = found.without_label(label)
    found = found.with_labels(label for label in labels if label not in found.labels)
    return found.with_note(_text(item["note"])) if "note" in item else found


def _span(item: Any) -> Span:
    match item:
        case {"start": int(start), "stop": int(stop), "kind": str(kind)} if 0 <= start <= stop and kind in list(
            SpanKind
        ):
            return Span(start, stop, SpanKind(kind), _text(item.get("value")), _text(item.get("group")))
    raise Malformed(f'a span must have a "start", a "stop" and a "kind", one of: {", ".join(SpanKind)}')


def _metadata(item: Any) -> Metadata:
    """Fields under "speech", "talk" and "interpreter" are theirs, and any others are the talk's."""

    def fields(given: Any) -> dict[str, FieldValue]:
        listed = given.items() if isinstance(given, dict) else ()
        return {
            name: value
            for name, value in listed
            if isinstance(value, FieldValue) and not _SURROGATE.search(f"{name}{value}")
        }

    if not isinstance(item, dict):
        return Metadata()
    return Metadata(
        fields(item) | fields(item.get("talk")), fields(item.get("speech")), fields(item.get("interpreter"))
    )


def recording(item: Any) -> Recording:
    """A recording from its JSON object."""
    if not isinstance(item, dict) or not isinstance(item.get("path"), str) or item.get("channel") not in (None, 0, 1):
        raise Malformed('this must be an object with a "path", and perhaps a "channel" of 0 or 1')
    if not _is_indices([track := item.get("track", 0)]):
        raise Malformed('"track" must be a whole number, counted from 0')
    return Recording(_text(item["path"]), item.get("channel"), time(item, "offset") or 0, track)


def _text(value: Any) -> str:
    text = "" if value is None else str(value)
    if _SURROGATE.search(text):
        raise Malformed("the text holds half of a character")
    return text


def time(item: dict[str, Any], key: str) -> float | None:
    """The seconds under a key, if it is there."""
    value = item.get(key)
    if value is None:
        return None
    if type(value) not in (int, float) or not abs(value) < 1e12:
        raise Malformed(f'"{key}" must be a number of seconds, not {str(value)[:40]!r}')
    return float(value)


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Malformed("this must be true or false")
    return value


def probability(value: Any) -> float | None:
    """The value, if it is a probability or None."""
    if value is not None and (type(value) not in (int, float) or not 0 <= value <= 1):
        raise Malformed("this must be a number from 0 to 1")
    return None if value is None else float(value)


def _is_indices(value: Any) -> bool:
    return isinstance(value, list) and all(type(index) is int and 0 <= index < 2**31 for index in value)


def _indices(item: Any) -> list[list[int]]:
    if not (isinstance(item, list) and len(item) == 2 and all(map(_is_indices, item)) and any(item)):
        raise Malformed("a link must be [source indices, target indices], with at least one index")
    return item


def _links(listed: list[list[list[int]]], totals: tuple[int, int], path: Path) -> list[Link]:
    links = chain(map(len, each) for each in listed)
    for side in Side:
        name = side.name.lower()
        for number, (link, each) in enumerate(zip(links, listed, strict=True)):
            if each[side] != list(link.on(side)):
                cause = f"links must hold each sentence once, in order; {name} sentence {link.on(side).start} is next"
                raise FileError(path, cause, f"links[{number}]")
        held = links[-1].on(side).stop if links else 0
        if held != totals[side]:
            raise FileError(path, f"the links hold {held} {name} sentences, but there are {totals[side]}", "links")
    return links
