"""`nesy policy decide`, `audit`, `schema` and `test`."""

import csv
import json

import pytest
from support import FIXTURES

POLICY = str(FIXTURES.parents[1] / "examples" / "returns.yaml")
HEADER = "id,bought,returned,price,membership,state"
ROW = "a,2026-03-01,2026-03-20,1250.5,plus,opened"


@pytest.fixture
def nesy(tmp_path, monkeypatch, nesy_here):
    monkeypatch.chdir(tmp_path)

    def run(*words, **files):
        for suffix, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / f"in.{suffix}").write_bytes(data)
        return nesy_here("policy", *words)

    return run


def decided(nesy, text, *more):
    code, out, err = nesy("decide", POLICY, "in.csv", "-q", "find refund", *more, csv=text)
    return code, list(csv.DictReader(out.splitlines(keepends=True))), err


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n{ROW}",
        f"{HEADER}\r\n{ROW}\r\n,,,,,\r\n".replace(",", "\t").encode("utf-16"),
        f"\ufeffReturns, March\n\n{HEADER.title()},On Sale\n{ROW},N/A\n",
        f"sep=;\n{HEADER.replace(',', ';')}\na;13.03.2026;20.03.2026;1.250,50 €;Plus;Opened\n",
        f'{HEADER},remark\na,3/13/2026,"Mar 20, 2026","$1,250.50",plus,opened,"two\nlines"\n',
    ],
)
def test_a_table_as_spreadsheets_save_it(nesy, text):
    code, rows, _ = decided(nesy, text)
    assert (code, [row["refund"] for row in rows]) == (0, ["1225.5"])


def test_a_bad_row_loses_no_other(nesy):
    bad = [
        ROW.replace("plus", "plos"),
        f'"{ROW}',
        f"{ROW},1",
        ROW.replace("2026-03-01", "01/03/2026"),
    ]
    code, rows, err = decided(nesy, "\n".join([HEADER, *bad, ROW]))
    assert code == 1 and "4 of 5 cases" in err
    assert [(row["line"], row["refund"]) for row in rows] == [
        *((n, "") for n in "2345"),
        ("6", "1225.5"),
    ]
    causes = ["Did you mean plus?", "quotation mark", "7 cells", "--dates dmy"]
    assert all(cause in row["error"] for cause, row in zip(causes, rows, strict=False))


def test_an_ambiguity_is_settled_by_an_option(nesy):
    text = f'{HEADER}\na,01/03/2026,02/03/2026,"1,250",plus,opened'
    assert decided(nesy, text, "--dates", "dmy", "--decimal", ".")[1][0]["refund"] == "1225"


def test_a_date_follows_the_others_in_its_file(nesy):
    first, second = "a,01/03/2026,02/03/2026,8,plus,faulty", "b,01/03/2026,13/03/2026,9,plus,faulty"
    _, rows, _ = decided(nesy, "\n".join([HEADER, first, second]))
    assert [row["refund"] for row in rows] == ["8", "9"]
    _, rows, _ = decided(nesy, "\n".join([HEADER, first, second, second.replace("13/03", "03/13")]))
    assert "day or the month first" in rows[0]["error"]


def test_a_misspelt_column_stops_the_file(nesy):
    text = f"{HEADER},on_sal\n{ROW},yes"
    code, _, err = decided(nesy, text)
    assert code == 2 and "Did you mean on_sale?" in err
    assert decided(nesy, text, "--keep", "on_sal")[1][0]["on_sal"] == "yes"


def test_text_never_becomes_a_formula(nesy):
    _, (row,), _ = decided(nesy, f"{HEADER},@note,refund\n=1+1{ROW[1:]},-2+3,-5")
    assert (row["id"], row["'@note"], row["given_refund"]) == ("'=1+1", "'-2+3", "-5")


def test_json_lines(nesy, tmp_path):
    lines = '{"id": 7, "membership": "plus"}\n{oops\n{"record": {}}\n{"membrship": "plus"}\n'
    words = ("decide", POLICY, "in.jsonl", "-q", "find window", "--out")
    assert nesy(*words, "out.jsonl", jsonl=lines)[0] == 1
    good, broken, unknown, misspelt = map(
        json.loads, (tmp_path / "out.jsonl").read_text().splitlines()
    )
    assert good == {"line": 1, "id": 7, "status": "ok", "values": {"window": 60}}
    assert "not JSON" in broken["error"] and "membership?" in misspelt["error"]
    assert (unknown["answer"], unknown["depends_on"]) == ("Unknown", ["membership"])
    assert nesy(*words, "in.jsonl")[0] == 2 and (tmp_path / "in.jsonl").read_text() == lines


def test_a_list_in_a_table(nesy):
    rules = "Declarations:\nBag = ...\nkg(Bag): Int\n"
    table = 'Bag,kg(a),kg(b)\na|b,1,2\n"[{""kg"": 5}]",,\nnone,,\n'
    _, out, _ = nesy(
        "decide",
        "in.typed",
        "in.csv",
        "-q",
        "find sum(kg(b) for b in Bag)",
        "--json",
        typed=rules,
        csv=table,
    )
    assert [list(json.loads(line)["values"].values()) for line in out.splitlines()] == [
        [3],
        [5],
        [0],
    ]


def test_audit_schema_and_test(nesy):
    clash = "Declarations:\nvip: Bool\nfee: Int\nRules:\nfee = 1\nfee = 2 when vip\n"
    code, out, _ = nesy("audit", "in.typed", "--json", typed=clash)
    assert code == 1 and [found["case"] for found in json.loads(out)] == [{"vip": True}]
    assert list(json.loads(nesy("schema", "in.typed")[1])["properties"]) == ["vip"]
    assert nesy("test", POLICY)[:2] == (0, "4 of 4 cases pass.\n")
    case = '{"id": "x", "record": {"vip": false}, "query": "find fee", "values": [2]}'
    code, out, _ = nesy("test", "in.typed", "in.jsonl", jsonl=case)
    assert code == 1 and "x: Expected [2]; got fee = 1" in out
