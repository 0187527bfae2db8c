"""Blank out Markdown and LaTeX. Every change keeps the line's length, and so its columns."""

import re

_LATEX = {
    **{"forall": "∀", "exists": "∃", "oplus": "⊕", "neq": "≠", "ne": "≠"},
    **dict.fromkeys(("neg", "lnot"), "¬"),
    **dict.fromkeys(("land", "wedge"), "∧"),
    **dict.fromkeys(("lor", "vee"), "∨"),
    **dict.fromkeys(("to", "rightarrow", "Rightarrow", "implies"), "→"),
    **dict.fromkeys(("leftrightarrow", "Leftrightarrow", "iff"), "↔"),
    **{"leq": "<=", "le": "<=", "geq": ">=", "ge": ">=", "left": "", "right": "", "quad": ""},
}
_PLAIN = str.maketrans("“”„‘’\u00a0\u202f\u2009\u200b−`", '"""\'\'    - ')
_HAS_MARKUP = re.compile(r"[^\w(),:&>.$ -]|^\s*(?:[->_]|\d+[.)]|\(\d)|\$(?!\w+\s*[,)])")
_BULLET = re.compile(
    r"\s*(?:>\s+)*(?:(?:[-*+•–]|\d{1,3}[.)]|\(\d{1,3}\)(?!\s+[<>!]?=|\s+[<>]))\s+)*"
)
_EMPHASIS = re.compile(
    r"(?<![\w)*])(\*\*|__(?=.*__))(?=\S)(.+?)\1|^\s*\*(?=[^\s*])([^*]+)\*(?=\W*$|\s*:)"
)
_DASH_BULLET = re.compile(r"\s*- +[^`*\s$]")
_OPERAND_END = re.compile(r"[\w)|] *$")
_OPERAND_START = re.compile(r" *[\w(|-]")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"?')
_MASK = "\ue000"
"""A character of private use, which stands in for quoted text while markup is removed."""
_MASKED = re.compile(f"{_MASK}+")


def _padded(new: str, old: str) -> str:
    return new.ljust(len(old))


def clean(line: str, *, continues: bool = False) -> tuple[str, bool]:
    """The line without markup, and whether a plain dash was taken off it as a bullet.

    What is quoted stays as it is. On a line that `continues` a statement, `-`, `+`, `*` and `>` are
    operators.
    """
    if not _HAS_MARKUP.search(line):
        return line, False
    quotations: list[str] = []

    def masked(found: re.Match[str]) -> str:
        if not found[1] or found.end(1) == found.end():  # empty, or never closed
            return found[0]
        quotations.append(found[1])
        return f'"{_MASK * len(found[1])}"'

    hidden = _QUOTED.sub(masked, line) if '"' in line and _MASK not in line else line
    cleaned = hidden.translate(_PLAIN) if continues else _without_markup(hidden)
    is_dashed = not continues and _DASH_BULLET.match(line) is not None
    if quotations:
        cleaned = _MASKED.sub(lambda _: quotations.pop(0), cleaned)
    return cleaned, is_dashed


def _without_emphasis(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0].replace("*", " ")
    line = found.string
    before, after = line[max(found.start() - 2, 0) : found.start()], line[found.end() :]
    are_powers = found[1] == "**" and _OPERAND_END.search(before) and _OPERAND_START.match(after)
    start_names = found[1] == "__" and after[:1].isalnum()
    return found[0] if are_powers or start_names else f"  {found[2]}  "


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return _padded("", bullet[0]) + line[bullet.end() :] if bullet else line


def _without_markup(line: str) -> str:
    line = _without_bullet(line if line.isascii() and "`" not in line else line.translate(_PLAIN))
    if "*" in line or "__" in line:  # a bullet may stand outside the emphasis or inside it
        line = _without_bullet(_EMPHASIS.sub(_without_emphasis, line))
        line = _EMPHASIS.sub(_without_emphasis, line)
    if "\\" in line:
        line = _without_latex(line)
    if "$" in line:
        line = re.sub(r"(?<=[(,\s])(\$[a-z]\w*)\$(?=\s*[,)])", r"\1 ", line)
        line = re.sub(r"^(\s*)(\$\$?)(?!\w+\s*[,)])(.*?)\$+(?=\s*(?:$|[:.]))", _unwrapped, line)
    return line


def _unwrapped(found: re.Match[str]) -> str:
    return _padded(found[1] + " " * len(found[2]) + found[3], found[0])


def _without_latex(line: str) -> str:
    line = re.sub(
        r"\\(?:text\w*|math\w+|operatorname)\{([^{}]*)\}", lambda m: m[1].rjust(len(m[0])), line
    )
    line = re.sub(r"\\([a-zA-Z]+)", lambda m: _LATEX.get(m[1], m[0]).rjust(len(m[0])), line)
    line = re.sub(
        r"[\w$]*(?:\\[_$&][\w$]*)+", lambda m: m[0].replace("\\", "").rjust(len(m[0])), line
    )
    return re.sub(r"^\s*\\[(\[]|\\[)\]](?=\s*(?:$|:))|\\[,;]", lambda m: _padded("", m[0]), line)
