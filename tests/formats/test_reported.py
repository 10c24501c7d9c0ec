import json
from pathlib import Path

import pytest

_EXPECTED = Path(__file__).parents[3] / "shared" / "reported" / "expected.json"
CASES = json.loads(_EXPECTED.read_text("utf-8")) if _EXPECTED.is_file() else {}
REFUSED_AS = {"chat.cha": "CHAT"}


def bare(text):
    """A pause mark may go with either sentence, and a broken byte may leave its mark."""
    return " ".join(text.replace("•", "").replace("\ufffd", "").split())


@pytest.mark.parametrize("name", CASES)
def test_a_reported_file_gives_its_right_result(run, shared, tmp_path, monkeypatch, name):
    case, output = CASES[name], tmp_path / "out.json"
    monkeypatch.chdir(shared / "reported")
    command = case.get("command", "align")
    method = ["--method", "length"] if command == "align" else []
    status, _, messages = run(command, *case["arguments"], "-o", output, *method)
    if name in REFUSED_AS:
        assert "or" in case and status == 1 and REFUSED_AS[name] in messages
        return
    assert status == 0, messages
    written = json.loads(output.read_text("utf-8"))
    for key in case.keys() & {"source_lang", "links"}:
        assert written[key] == case[key]
    for side in case.keys() & {"source", "target"}:
        assert [bare(each["text"]) for each in written[side]] == [bare(each["text"]) for each in case[side]]
        for found, wanted in zip(written[side], case[side], strict=True):
            if name != "stray-byte.vtt":  # whose broken byte is a cue with times of its own
                assert all(found.get(key) == wanted[key] for key in wanted.keys() - {"text"})
