"""Bytes to text, in whichever encoding an editor or a web server left them."""

import codecs
import re
from contextlib import suppress

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
# As in browsers, these labels stand for the larger encoding that is really in use.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_CHARSET = re.compile(r"cp\d+|iso8859-\d+|gb18030|euc_\w+|koi8-\w|mac-\w+|big5hkscs|tis-620")
_GUESSES = [
    *("gb18030", "cp932", "euc_jp", "cp949", "cp950", "koi8_r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256"),
]
# What other encodings look like when they are read as Windows-1252.
_NOT_WESTERN = re.compile(r"[À-ÿ]{4}|[¡-ÿ]{5}|[¡¨][¡-¿]|[a-z][¡£¥¹³¼¾¿Œ][a-zà-ÿ]|[\ufffdƒ¤¦¨¬¯¸]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_IDEOGRAPH = re.compile("[\u3040-\u9fff\ue000-\uf8ff]")
_SAMPLE = 65_536


def decode(data: bytes, declared: str | None = None) -> str:
    """Return the text, trusting a byte order mark, then valid UTF-8, then `declared`, then a guess.

    It never fails: a byte that fits nothing becomes U+FFFD. Line ends stay as they are.
    """
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(encoding, "replace")
    if encoding := _unmarked_utf16(data[:_SAMPLE]):
        return data.decode(encoding, "replace")
    text = data.decode("utf-8", "replace")
    # A few broken bytes among many good sequences are damage, not another encoding.
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if not broken or len(_NOT_ASCII.findall(text)) > 4 * broken:
        return text
    return data.decode(_charset(declared) or _guess(data), "replace")


def _unmarked_utf16(data: bytes) -> str | None:
    """Tell UTF-16 by its zero bytes, which fall on one side of each pair."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) < max(2, len(data) // 20) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _charset(label: str | None) -> str | None:
    """Return the legacy encoding that a label names; Python's other codecs are no charsets."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(label or "").name
        name = _SUPERSETS.get(name, name)
        return name if _CHARSET.fullmatch(name) else None
    return None


def _guess(data: bytes) -> str:
    # Detectors misread short Western text, so it is recognised first.
    western = data.decode("cp1252", "replace")
    if len(_NOT_WESTERN.findall(western)) * 50 <= len(_NOT_ASCII.findall(western)):
        return "cp1252"
    if _is_gb18030(data):
        return "gb18030"
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_GUESSES, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"


def _is_gb18030(data: bytes) -> bool:
    """Recognise simplified Chinese, or Latin text saved on a Chinese system, however short."""
    try:
        text = data.decode("gb18030")
    except UnicodeDecodeError:
        return False
    # GB2312 has the common characters in rows B0 to D7. Korean would fill only those up to C8.
    rows = [found.encode("gb2312", "replace")[0] for found in _IDEOGRAPH.findall(text, 0, _SAMPLE)]
    common = sum(0xB0 <= row <= 0xD7 for row in rows)
    past_korean = sum(0xC8 < row <= 0xD7 for row in rows)
    return common >= 0.9 * len(rows) and past_korean >= 0.1 * len(rows)
