import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphresearcher.agents.documents.encoding import decode

CHINESE = "这条电车线路于二零二三年九月开通，总造价为四亿欧元。"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_decides_and_is_dropped(encoding):
    assert decode(f"\ufeffé {CHINESE}".encode(encoding)) == f"é {CHINESE}"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("MODEL=café\r\n", "utf-16-le"),
        ("MODEL=café\r\n", "utf-16-be"),
        ("café", "cp1252"),
        ("“It cost €4m – or £3½m”, she said…", "cp1252"),
        ("Größe der Brücke: 12 m²", "cp1252"),
        ("¿Cuánto costó? ¡Muchísimo! A ligação é útil.", "cp1252"),
        (CHINESE, "gb18030"),
        ("电车何时开通？", "gb18030"),
        ("路面電車は二〇二三年九月に開業しました。建設費は四億ユーロでした。", "cp932"),
        ("전차 노선은 지난해 구월에 개통되었으며 건설 비용은 예산을 크게 넘었습니다.", "cp949"),
        ("Трамвайная линия открылась в сентябре, и она стоила очень дорого.", "cp1251"),
    ],
)
def test_an_unmarked_encoding_is_recognised(text, encoding):
    assert decode(text.encode(encoding)) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary())
def test_any_bytes_give_text_that_can_be_stored(data):
    text = decode(data)
    assert text.encode().decode() == text
