import pytest

from nesy_reason import DataError
from nesy_reason.runtime import storage
from nesy_reason.runtime.terminal import printable

pytestmark = pytest.mark.filterwarnings("error::UnicodeWarning")
WESTERN = ["é", "£5", "ÉÈÊ", "Åsa är på ön.", "Tom isn’t “René”…", "½ × ¾", "São João não é"]
OTHER = ["", "p.", "∀x (P(x) → ¬Q(x))", "Иван", "猫", "\x1b[2J", "% coding: cp1252\né"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_in_silence(encoding):
    for text in WESTERN + OTHER:
        assert storage.decode(text.encode(encoding), "it") == text


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [("cp1252", WESTERN), ("utf_16_le", ["Zoë is a cat."]), ("utf_16_be", ["Zoë is a cat."])],
)
def test_a_guess_is_named(encoding, texts):
    for text in texts:
        with pytest.warns(UnicodeWarning, match=f"read as {encoding}.*--encoding"):
            assert storage.decode(text.encode(encoding), "it") == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((name, "Иван") for name in ("windows-1251", "KOI8-R", "cp866", "ISO-8859-5")),
        *((name, "Zoë") for name in ("latin-1", "mac-roman", "cp850", "utf-16le", "utf-8-sig")),
        *((name, "東京 is a 都市。") for name in ("shift_jis", "gbk", "euc-jp")),
    ],
)
def test_a_named_encoding_is_for_all_that_is_not_unicode(monkeypatch, encoding, text):
    monkeypatch.setenv("NESY_ENCODING", encoding)
    assert storage.decode(text.encode(encoding), "it") == text
    assert storage.decode(text.encode(), "it") == text


def test_what_is_no_text_is_refused():
    with pytest.raises(DataError, match="not a text file"):
        storage.decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it")


def test_printing_keeps_lines_apart():
    text = "a\rb\r\nc\x0bd\x0ce\x1cf\x85g\u2028h"
    assert printable(text).splitlines() == text.splitlines()
