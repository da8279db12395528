import pytest

from domain.fold import fold


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bayern München", "bayern munchen"),
        ("Head-to-head", "HEAD TO HEAD"),
        ("Bodø/Glimt", "bodo glimt"),
        ("Nott'm Forest F.C.", "nottm forest fc"),
        ("İstanbul Başakşehir", "istanbul basaksehir"),
        ("Schalke ٠٤", "Ｓｃｈａｌｋｅ 04"),
        ("كركوك", "کرکوک"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert fold(one) == fold(other) == fold(fold(one))


@pytest.mark.parametrize(
    ("one", "other"), [("皇馬", "曼聯"), ("ガンバ", "カンハ"), ("दिल", "दाल"), ("🔥", "⚽"), ("?", "!")]
)
def test_different_names_keep_different_keys(one, other):
    assert "" != fold(one) != fold(other) != ""
