import pytest

from hubalign.formats import ReadOptions, file_pairing
from tests.formats.samples import saved


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        ("t1_ja t1_en t2_ja t2_en t3_en", "t1_ja+t1_en t2_ja+t2_en"),
        ("bees.en bees.A.ja bees.B.ja ants.en ants.A.ja", "ants.en+ants.A.ja bees.en+bees.A.ja bees.en+bees.B.ja"),
        ("src/7en src/8en interp/7ja interp/8ja", "src/7en+interp/7ja src/8en+interp/8ja"),
        ("a/en a/SI-ja b/en b/SI-ja", "a/en+a/SI-ja b/en+b/SI-ja"),
        ("subtitles_en subtitles_ja SI-A-ja SI-B-ja", "subtitles_en+SI-A-ja subtitles_en+SI-B-ja"),
    ],
)
def test_a_folder_is_paired_by_file_name(tmp_path, names, pairs):
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        saved(tmp_path, f"{name}.txt", "こんにちは。" if name.endswith("ja") else "Hello.")
    found = file_pairing.find([tmp_path], ReadOptions())
    assert [
        "+".join(p.relative_to(tmp_path).as_posix()[:-4] for p in each.paths) for each in found.sources
    ] == pairs.split()
    assert [path.stem for path in found.unpaired] == [name for name in names.split() if name not in pairs]
