"""Split prose into sentences, and find the statement in a question."""

import re
import unicodedata

_TITLES = set(
    "dr mr mrs ms mx prof st mt ft sr jr rev hon gen col capt lt sgt gov sen rep pres "
    "vs cf e.g i.e approx dept".split()
)
_BEFORE_NUMBERS = set(
    "no nos fig art sec vol ch p pp rm jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_OPENERS = set(
    "a an the all any anyone anything each either every everyone everything if it he she they we "
    "no nobody none neither only some someone something there this that these those unless when "
    "whenever whoever is are does do so therefore hence thus next now moreover".split()
)
_LABELS = set(
    "vitamin plan room gate type class group team option grade level section building block zone "
    "area point server machine model track line box wing than is and or to of".split()
)
_BULLET = re.compile(r"^(?:[-*+•‣◦–]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+")
_BOUNDARY = re.compile(r"""[.!?]+["'”’)\]]*\s+""")
_ENDED = re.compile(r"""[.!?:;]["'”’)\]*]*$""")
_UNFINISHED = re.compile(
    r"\b(?:(?:if|when|unless|must|that)(?: \w+){0,5}|for|to|of|with|by|from|are|is|includes?|needs?"
    r"|requires?):$"
)
_VERBS = frozenset({"is", "are", "has", "have", "if", "must", "not", "when", "unless"})
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[|:\s-]+")
_VERDICT = r"(?:true|false|unknown|uncertain|yes|no)"
_VERDICTS = rf"{_VERDICT}(?:(?:\s*[,/]\s*(?:or )?| or ){_VERDICT})+"
_FRAME = re.compile(
    rf"^(?:[^.?!]*\b{_VERDICTS}\s*[?:]|(?:question|query|conclusion|statement|claim|q)\s*:"
    r"|(?:is it true|is it the case|does it follow|can we conclude"
    r"|does (?:this|that|it) (?:imply|entail|mean)) that\b)\s*",
    re.IGNORECASE,
)
_TRAILING_FRAME = re.compile(rf"(?<=[.?!])\s+(?:is (?:this|that|it) )?{_VERDICTS}\s*\??$", re.I)
_OPEN_QUESTION = re.compile(r"(?:who|whom|whose|what|which|where|when|why|how)\b.*\?$", re.I | re.S)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\ufeff", "").strip()


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`, without bullets or headings."""
    return [sentence for passage in _passages(tidy(text)) for sentence in _split(passage)]


def statement_of(question: str) -> str:
    """What a question asks about, without a frame such as "True or false:"."""
    statement = _TRAILING_FRAME.sub("", " ".join(question.split()))
    while (frame := _FRAME.match(statement)) and statement[frame.end() :]:
        statement = statement[frame.end() :]
        if frame[0].rstrip().endswith("that"):
            statement = statement[0].upper() + statement[1:].rstrip("?.") + "."
    return statement


def starts_question(sentence: str) -> bool:
    return sentence.endswith("?") or _FRAME.match(sentence) is not None


def is_frame(sentence: str) -> bool:
    """Whether the sentence only announces or follows a statement: "True or false?"."""
    return _FRAME.fullmatch(sentence) is not None


def is_open_question(question: str) -> bool:
    """Whether it asks for a value ("Who is first?") and not for a verdict."""
    return _OPEN_QUESTION.match(question) is not None and not re.match(r"when\b.*,", question, re.I)


def _passages(text: str) -> list[str]:
    """Runs of text that no sentence crosses. A wrapped line joins the one before it."""
    lines = [" ".join(line.replace("**", "").split()) for line in text.splitlines()]
    lines = _without_tables(lines)
    passages: list[str] = []
    is_open = False  # whether the last passage may go on in the next line
    lead = ""  # the line whose sentence the bullets under it finish
    for number, line in enumerate(lines):
        following = lines[number + 1] if number + 1 < len(lines) else ""
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        if not re.search(r"\w", line):
            is_open = False
        elif is_open and not bullet and _continues(passages[-1], line):
            passages[-1] += " " + line
            is_open = not _ENDED.search(line)
        elif lead and bullet:
            passages[-1] += (" " if passages[-1] == lead else "; ") + line.rstrip(";,")
        elif not bullet and _leads_in(line, lines[number + 1 : number + 3]):
            passages.append(line)
            is_open, lead = False, line
        elif not bullet and _is_heading(line, following, first=not passages and len(lines) > 1):
            is_open, lead = False, ""
        else:
            passages.append(line)
            is_open, lead = not _ENDED.search(line), ""
    return passages


def _leads_in(line: str, following: list[str]) -> bool:
    """Whether the list under a line is the rest of its sentence, not sentences of its own."""
    item = next(filter(None, following), "")
    if not line.endswith(":") or not (bullet := _BULLET.match(item)):
        return False
    said = item[bullet.end() :].split()
    is_fragment = len(said) <= 4 and not _ENDED.search(item) and _VERBS.isdisjoint(said)
    return _UNFINISHED.search(line) is not None or (is_fragment and not is_frame(line))


def _without_tables(lines: list[str]) -> list[str]:
    """Each row of a Markdown table as a sentence, with every cell under its column's name."""
    rewritten: list[str] = []
    header: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if "|" not in line:
            header = []
            rewritten.append(line)
        elif not header and "|" in following:
            header = cells
            rewritten.append("")
        elif not header:
            rewritten.append(line)
        elif not _TABLE_RULE.fullmatch(line):
            named = (f"{name}: {cell}".lstrip(": ") for name, cell in zip(header, cells) if cell)  # noqa: B905
            rewritten += [", ".join(named).removesuffix(".") + ".", ""]
    return rewritten


def _continues(previous: str, line: str) -> bool:
    last = previous.rsplit(" ", 1)[-1].lower()
    dangling = last.endswith(",") or last in {"a", "an", "the", "and", "or", "if", "then", "of"}
    return dangling or (line[0].islower() and (previous[0].isupper() or bool(_ENDED.search(line))))


def _is_heading(line: str, following: str, first: bool) -> bool:
    if re.match(r"#{1,6} ", line) or re.fullmatch(r"[=-]{3,}", following):
        return True
    words = line.rstrip(":").split()
    if is_frame(line) or not 0 < len(words) <= 5:
        return False
    if _VERBS & set(words):
        return False
    if line.endswith(":"):
        return True
    titled = line.istitle() or line.isupper() or (first and len(words) <= 2 and not following)
    return titled and not _ENDED.search(line)


def _split(passage: str) -> list[str]:
    sentences, start = [], 0
    for boundary in _BOUNDARY.finditer(passage):
        before = passage[max(start, boundary.start() - 80) : boundary.start()].split()
        after = passage[boundary.end() : boundary.end() + 40].split()
        if not (boundary[0].rstrip() == "." and before and _is_abbreviation(before, after[0])):
            sentences.append(passage[start : boundary.end()].strip())
            start = boundary.end()
    return [s for s in [*sentences, passage[start:].strip()] if re.search(r"\w", s)]


def _is_abbreviation(before: list[str], following: str) -> bool:
    word = before[-1].lstrip("(\"'“")
    lower = word.lower()
    opens_sentence = following.lower().rstrip(",") in _OPENERS
    if lower in _TITLES and (word[0].isupper() or lower in {"vs", "cf", "e.g", "i.e", "approx"}):
        return not opens_sentence or word.islower()
    if lower in _BEFORE_NUMBERS:
        return following[0].isdigit()
    if re.fullmatch(r"(?:\w\.)+\w|ph\.d|etc|inc|ltd|co|corp", lower) and not word[0].isdigit():
        return not following[0].isupper() or (word.isupper() and not opens_sentence)
    if len(word) == 1 and word.isupper():  # an initial, unless it labels something: "vitamin C."
        previous = before[-2] if len(before) > 1 else ""
        is_label = previous.lower() in _LABELS or len(following.rstrip(",")) == 1
        return not opens_sentence and not is_label
    return False
