"""Data files as people save them, benchmarks by name, and the generator."""

import csv
import functools
import hashlib
import io
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import nesy

from nesy_reason import DataError, UsageError, convert, run_program, solve
from nesy_reason.experiments import Item, catalogue, generate, load_data
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.conversion import transcribe

THREE = ("A) True", "B) False", "C) Unknown")
ROWS = [
    ["p1", 'Zoë is a cat; she is "old", too.\nCats purr.', "Zoë purrs.", "True"],
    ["p2", "Al is a dog.", "Al purrs.", "Unknown"],
]
HEADER = ["id", "context", "question", "answer"]
ITEMS = [Item(*row[:3], THREE, letter) for row, letter in zip(ROWS, "AC", strict=True)]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(header=HEADER, rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


VARIANTS = {
    "plain.csv": table(),
    "semicolons.csv": "sep=;\n" + table(delimiter=";"),
    "tabs.tsv": table(delimiter="\t").encode("utf-16"),
    "bom.csv": table().encode("utf-8-sig"),
    "windows.csv": table().encode("cp1252"),
    "title.csv": "[My problems], 2026,,\n,,,\n" + table(rows=[ROWS[0], [], [""] * 4, ROWS[1]]),
    "names.csv": table([" ID", "Premises", "CONCLUSION ", "Label"]),
    "labels.csv": table(rows=[[*ROWS[0][:3], "TRUE"], [*ROWS[1][:3], " uncertain"]]),
    "nli.csv": table(rows=[[*ROWS[0][:3], "entailment"], [*ROWS[1][:3], "neutral"]]),
    "list.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"version": 2, "data": RECORDS}),
    "pasted.json": f"```json\n{json.dumps({'data': RECORDS})}\n```\n",
    "nan.json": json.dumps([{**record, "weight": float("nan")} for record in RECORDS]),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)),
    "boolean.jsonl": json.dumps({**RECORDS[0], "answer": True}) + "\n" + json.dumps(RECORDS[1]),
    "letters.json": json.dumps([vars(item) for item in ITEMS]),
}


def loaded(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_data(tmp_path / name)


@pytest.mark.parametrize("name", VARIANTS)
def test_an_ordinary_variant_gives_the_same_problems(tmp_path, name):
    assert loaded(tmp_path, name, VARIANTS[name]) == ITEMS


def test_a_depth_has_one_spelling():
    records = [{**RECORDS[0], "id": depth, "depth": depth} for depth in ("2", "2,0", "2E+00")]
    assert {item.level for item in load_data(records)} == {"2"}


@pytest.mark.parametrize("cell", ["red|blue", "['red', 'blue']", "A) red B) blue", "red\nblue"])
@pytest.mark.parametrize("label", ["B", "(b)", "Blue", "B) blue"])
def test_options_in_one_cell(tmp_path, cell, label):
    text = table([*HEADER, "choices"], [["1", "It is blue.", "Which?", label, cell]])
    (item,) = loaded(tmp_path, "a.csv", text)
    assert (item.options, item.answer) == (("A) red", "B) blue"), "B")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(rows=[ROWS[0], [*ROWS[1][:3], "perhaps so"]]), "row 3: the answer 'perhaps so'"),
        (table(rows=[ROWS[1], ROWS[1]]), "row 3: the id 'p2' is taken"),
        (table(rows=[[*ROWS[1][:3], "A"]]), "row 2: the answer 'A'"),
        (table(rows=[[*ROWS[1][:3], ""]]), "row 2: there is no answer"),
        (table([*HEADER, "label"], [[*ROWS[1], "False"]]), "row 2: answer and label"),
        (table([*HEADER, "options"], [[*ROWS[1][:3], "1", "yes|no"]]), "row 2: the answer '1'"),
        ("context,question,answer\nAl is big, red.,Al is red.,True", "row 2 has 4 cells"),
        ('context,question,answer\n"Al is red.,Al is red.,True\n', "row 2: a quotation mark"),
        ("name,age\nAl,3\n", "no header row"),
        (table(rows=[]), "holds no problems"),
        ("", "is empty"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_row_and_the_cause(tmp_path, text, cause):
    with pytest.raises(DataError, match=cause):
        loaded(tmp_path, "a.csv", text)


def test_broken_json_names_its_line(tmp_path):
    with pytest.raises(DataError, match="line 2: not JSON"):
        loaded(tmp_path, "a.jsonl", json.dumps(RECORDS[0]) + "\n{oops")


def test_a_benchmark_loads_by_name_and_is_checked(tmp_path, monkeypatch):
    file = tmp_path / "FOLIO" / "dev.json"
    file.parent.mkdir()
    file.write_text(VARIANTS["list.json"])
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        for source in (address, tmp_path):
            with pytest.raises(DataError, match="checksum"):
                load_data("FOLIO", data_source=source)
        with pytest.raises(DataError, match="Cannot download ProntoQA"):
            load_data("ProntoQA", data_source=address)
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        monkeypatch.setitem(catalogue.CHECKSUMS, "FOLIO", digest)
        assert load_data("folio", data_source=address) == ITEMS
        server.shutdown()
    assert load_data("FOLIO", data_source=address) == ITEMS  # from the cache
    assert load_data("FOLIO", data_source=tmp_path) == ITEMS


def test_the_published_files_have_the_pinned_checksums(shared):
    sizes = [len(load_data(n, data_source=shared / "benchmarks")) for n in catalogue.CHECKSUMS]
    assert sizes == [500, 600, 204, 300, 231]


@pytest.mark.parametrize("words", ["real", "made-up"])
@pytest.mark.parametrize("depth", [0, 1, 5])
def test_generated_problems_have_their_answer_and_depth(words, depth):
    items = generate(12, depth, words, seed=3)
    assert items == generate(12, depth, words, seed=3) != generate(12, depth, words, seed=4)
    fol = LANGUAGES.get("fol")
    for item in items:
        result = solve(
            item.context,
            item.question,
            options=item.options,
            language="logic-lm",
            model=lambda _, item=item: item.reply,
        )
        assert result.choice == item.answer, result.explain()
        assert sum(">>>" in step.text for step in result.proof) == depth * (item.answer != "C")
        classical = fol.render(transcribe(LANGUAGES.get("logic-lm").parse(item.reply), fol))
        assert run_program(classical, "fol").answer == result.answer
        assert run_program(convert(item.reply, "logic-lm", "asp"), "asp").answer == result.answer


def test_the_generator_by_name_and_as_a_command(tmp_path):
    nesy("generate", "-n", 4, "--depth", 2, "--words", "made-up", "--out", tmp_path / "a.jsonl")
    expected = generate(4, 2, "made-up")
    assert load_data(tmp_path / "a.jsonl") == expected
    assert load_data("generated:n=4,depth=2,words=made-up") == expected
    with pytest.raises(UsageError, match="Did you mean 'depth'"):
        load_data("generated:dept=2")
