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
_BULLET = re.compile(r"\s*(?:>\s+)*(?:(?:[-*+•–]|\d{1,3}[.)]|\(\d{1,3}\))\s+)*")
_EMPHASIS = re.compile(
    r"(?<![\w)*])(\*\*|__(?=.*__))(?=\S)(.+?)\1|^\s*\*(?=[^\s*])([^*]+)\*(?=\W*$|\s*:)"
)


def _padded(new: str, old: str) -> str:
    return new.ljust(len(old))


def clean(line: str) -> tuple[str, bool]:
    """The line without markup, and whether a plain dash was taken off it as a bullet."""
    if not _HAS_MARKUP.search(line):
        return line, False
    dashed = re.match(r"\s*- +[^`*\s$]", line) is not None
    line = line.translate(_PLAIN)
    for _ in range(2):  # a bullet may stand outside the emphasis or inside it
        bullet = _BULLET.match(line)
        line = _padded("", bullet[0]) + line[bullet.end() :] if bullet else line
        line = _EMPHASIS.sub(lambda m: f"  {m[2]}  " if m[1] else m[0].replace("*", " "), line)
    if "\\" in line:
        line = _without_latex(line)
    if "$" in line:
        line = re.sub(r"(?<=[(,\s])(\$[a-z]\w*)\$(?=\s*[,)])", r"\1 ", line)
        line = re.sub(r"^(\s*)(\$\$?)(?!\w+\s*[,)])(.*?)\$+(?=\s*(?:$|[:.]))", _unwrapped, line)
    return line, dashed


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
