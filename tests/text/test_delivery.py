import pytest

from hubalign.text.delivery import delivery


@pytest.mark.parametrize(
    ("language", "text", "spoken", "fillers"),
    [
        ("en", "(F uh) we, um, (D le) left - uh-huh", 3, 2),
        ("ja", "えーと蜂が(F あの)います。", 5, 2),
        ("de", "Äh, er kommt um drei, ähm, eh nicht", 6, 2),
        ("fr", "Euh, il est heureux", 3, 1),
        ("es", "Eh, este libro, em, he leído", 4, 2),
        ("it", "Ehm, è un tema", 3, 1),
        ("zh", "嗯，金额很大，呃，好啊", 6, 2),
        ("fi", "(F öö) hyvää päivää", None, None),
    ],
)
def test_each_language_counts_by_its_own_rules(language, text, spoken, fillers):
    assert delivery(text, language) == (spoken, fillers)
