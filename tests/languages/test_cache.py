import pytest

from hubalign.languages.dictionaries.cache import CachedTable

ENTRIES = {f"key {number}": "value " * 20 for number in range(500)}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:50],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-100],
        lambda data: b"no database" * 500,
        lambda data: data[:-4096] + bytes(4096),
    ],
)
def test_a_damaged_table_is_built_again(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("HUBALIGN_CACHE", str(tmp_path))
    path = CachedTable("table-1", lambda: ENTRIES).prepare()
    path.write_bytes(damage(path.read_bytes()))
    assert dict(CachedTable("table-1", lambda: ENTRIES)) == ENTRIES
    assert dict(CachedTable("table-1", lambda: pytest.fail("a whole table was built again"))) == ENTRIES
