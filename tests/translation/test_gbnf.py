"""The compiler of grammar nodes, and the reader of a language's `decoding` table."""

import pytest
from grammar_support import accepts

from nesy_reason import UsageError
from nesy_reason.translation.constrained import gbnf
from nesy_reason.translation.constrained.nodes import ROOT, choice, optional, separated, series


def test_brackets_are_written_where_they_are_needed():
    root = series(optional("-"), separated(choice(["a", 'b"']), "\n", 3))
    written = gbnf.compile_grammar({ROOT: root})
    assert written == 'root ::= "-"{0,1} ("a" | "b\\"") ("\\n" ("a" | "b\\"")){0,2}\n'


@pytest.mark.parametrize(
    ("snippet", "taken", "refused"),
    [
        (r'"\x41\u00e9\t\"\\"', 'Aé\t"\\', "A"),
        (r"[a-c\]]+ [^a]?", "ab]z", ""),
        ('"a"{2} "b"{1,} "c"{ 0, 1 }', "aabbbc", "abc"),
        ('("a" | ) . # any character', "é", "abc"),
        ('"a" "b" | "c"*', "ccc", "ac"),
    ],
)
def test_a_snippet_keeps_its_meaning(snippet, taken, refused):
    grammar = gbnf.compile_grammar({ROOT: gbnf.read(snippet)})
    assert accepts(grammar, taken) and not accepts(grammar, refused)


def test_a_broken_snippet_is_named():
    with pytest.raises(UsageError, match="is not GBNF"):
        gbnf.read('("a" | "b"')
