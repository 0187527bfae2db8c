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


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"Tom is a cat.\0", "猫、犬。".encode("shift_jis")]
)
def test_what_cannot_be_read_is_not_taken_for_utf_16(data):
    with pytest.raises(DataError, match=r"not a text file.*--encoding"):
        storage.decode(data, "it")


def test_every_systems_line_end_is_a_newline():
    assert storage.decode(b"a\rb\r\nc\n", "it") == "a\nb\nc\n"


def test_a_file_that_was_pasted_from_a_chat(tmp_path):
    (tmp_path / "it").write_text("```toml\nlimit =\xa02\n```\n", "utf-8")
    assert storage.read_structured(tmp_path / "it") == "\nlimit = 2\n"


def test_printing_keeps_lines_apart():
    text = "a\rb\r\nc\x0bd\x0ce\x1cf\x85g\u2028h"
    assert printable(text).splitlines() == text.splitlines()
