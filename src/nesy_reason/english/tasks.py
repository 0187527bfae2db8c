"""The parts of a problem that is set as one text: its facts, its question and its options."""

import re

from nesy_reason.english import sentences as prose

WHICH_OPTION = "Which of the options is true?"
WHOLE_TABLE = "What is the whole table?"

_QUESTION_WORD = re.compile(r"\b(?:who|whom|whose|what|which|where|when|how)\b", re.I)
_YES_OR_NO = re.compile(
    r"(?:^|, )(?:is|are|was|were|do|does|did|can|could|may|must|will|would|should|has|have)\b"
    r"[^,]*$",
    re.IGNORECASE,
)
_OPENS_YES_OR_NO = re.compile(
    r"(?:is|are|am|was|were|do|does|did|can|could|may|must|will|would|should|has|have)\b(?! you\b)",
    re.IGNORECASE,
)
_SECOND_QUESTION = re.compile(r"\b(?:and|so|not),? (?:how|what|when|which|who)\b", re.IGNORECASE)
_ORDER = re.compile(
    r"(?:^|[,:] |\bplease )(?:find|calculate|compute|determine|evaluate|work out|solve|simplify"
    r"|list|name|give|state|tell|match|fill|complete|sort|rank|count|express)\b(?! (?:if|whether))",
    re.IGNORECASE,
)
_SUBJECT_AND_VERB = re.compile(
    r"\w+ (?!(?:the|an?|all|how|what|which|who|when|me|us|every|each)\b)\w+ "
    r"(?:is|are|was|were|has|have|can|must|do|does)\b"
)
"""Such as "State parks are open", whose first word gives no order."""
_BLANK = re.compile(r"(?:[=:]\s*\??|_{2,}.*|\b(?:is|are))$")
_SEQUENCE = re.compile(r"\b(?:order|sequence|rank\w*|sort\w*|respectively|from \w+ to \w+)\b", re.I)
_LABEL = re.compile(r"^(?:question|problem|q)\s*:\s*", re.IGNORECASE)
_CUE = re.compile(r"\n\s*(?:answer|a)\s*:\s*$", re.IGNORECASE)
_OPTIONS_HEADING = re.compile(r"\s*\b(?:answer )?(?:options|choices)\s*:\s*", re.IGNORECASE)
_ABOUT_FORMAT = re.compile(r"\b(?:answer|respon|reply|output)\w*\b.*\bformat", re.IGNORECASE)
_ABOUT_VALIDITY = re.compile(r"\b(?:argument|inference|conclusion)\b.*\bvalid\b.*\?$", re.I)
_CONCLUDING = re.compile(
    r"^(?:(?:therefore|hence|thus|so|consequently|necessarily|in (?:consequence|conclusion)),? "
    r"|(?:\w+ ){0,3}(?:follows|conclude|entails|implies)(?: that|:) )+",
    re.IGNORECASE,
)
_DENIALS = re.compile(r"invalid|not valid|(?:not|non|no)[ -]?entail(?:ment|ed)|does not follow")
_AFFIRMATIONS = ("valid", "follows")


def asks_for_value(question: str) -> bool:
    """Whether it wants an amount, a name or the like, and not a verdict on a statement."""
    return any(map(_wants_value, prose.split_sentences(prose.statement_of(question))))


def asks_for_verdict(question: str) -> bool:
    """Whether only True or False can answer it. "Is it red or blue?" may want a colour."""
    statement = prose.statement_of(question)
    offers_a_choice = statement.endswith("?") and " or " in statement
    return not (asks_for_value(question) or offers_a_choice or _ORDER.search(statement))


def _wants_value(sentence: str) -> bool:
    if sentence.endswith("?") and _QUESTION_WORD.search(sentence):
        if prose.is_open_question(sentence) or _SECOND_QUESTION.search(sentence):
            return True
        return not (_OPENS_YES_OR_NO.match(sentence) or _YES_OR_NO.search(sentence))
    is_order = _ORDER.match(sentence) and not _SUBJECT_AND_VERB.match(sentence)
    return bool(is_order or _BLANK.search(sentence))


def asks_for_date(question: str) -> bool:
    return (
        re.match(r"(?i)(?:\w+ )?(?:when|wh(?:at|ich) (?:is the )?date)\b[^,]*$", question)
        is not None
    )


def asks_for_name(question: str) -> bool:
    return (
        re.match(r"(?i)(?:so,? )?(?:who(?:m|se)?|which (?:is|was|has|one|of))\b", question)
        is not None
    )


def asks_for_time(question: str) -> bool:
    """Whether it may want a time of day."""
    return asks_for_date(question) or re.search(r"(?i)\bwhat time\b", question) is not None


def asks_for_order(question: str) -> bool:
    return _SEQUENCE.search(question) is not None


def says_it_follows(label: str) -> bool | None:
    """For a label that speaks of entailment alone, such as "invalid": which way it goes."""
    word = label.lower().replace("_", " ").strip(". ")
    if _DENIALS.fullmatch(word):
        return False
    return True if word in _AFFIRMATIONS else None


def split_options(text: str) -> tuple[str, list[str], bool]:
    """The text, the options that end it, and whether a heading announces them."""
    text = _CUE.sub("", text)
    headings = list(_OPTIONS_HEADING.finditer(text))
    if headings:
        before, listed = text[: headings[-1].start()], text[headings[-1].end() :]
        start, options = _lettered(listed)
        lines = [line.strip() for line in listed.splitlines() if line.strip()]
        if options and start == 0:
            return before, options, True
        if len(lines) > 1 and all(re.match(r"[-*•] ", line) for line in lines):
            return before, [line[2:].strip() for line in lines], True
    start, options = _lettered(text)
    return text[:start].rstrip(), options, False


def _lettered(text: str) -> tuple[int, list[str]]:
    """Where the last run of (A), (B), ... starts, and its texts. Each has one line at most."""
    marks: list[re.Match[str]] = []
    for mark in re.finditer(r"(?m)(?<!\S)\(?([A-Za-z])\)\s*|^([A-Z])[.:] +", text):
        place = ord((mark[1] or mark[2]).upper()) - ord("A")
        if place in (0, len(marks)):
            marks = [*marks[:place], mark]
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    options = [
        text[mark.end() : end].strip(" \n,;") for mark, end in zip(marks, ends, strict=False)
    ]
    if len(options) < 2 or any(not option or "\n" in option for option in options):
        return len(text), []
    return marks[0].start(), options


def split_question(text: str) -> tuple[str, str | None]:
    """The facts, and the question. One near the end keeps the instructions that follow it."""
    text = _LABEL.sub("", _CUE.sub("", text)).strip()
    if parts := _split_table_to_fill(text):
        return parts
    sentences = prose.split_sentences(text)
    questions = [s for s in sentences if s.endswith("?")]
    orders = [s for s in sentences[-2:] if _ORDER.search(s) or _BLANK.search(s)]
    if questions and questions[-1] in sentences[1:][-3:]:
        facts, question = _cut_at(text, questions[-1])
    elif orders:
        facts, question = _cut_at(text, orders[0])
    elif questions:
        question = questions[-1]
        facts = text.replace(question, "", 1).strip()
    else:
        return text, None
    if _ABOUT_VALIDITY.search(question) and facts:
        return _split_argument(facts)
    return facts or text, _LABEL.sub("", question)


def question_for_options(text: str) -> tuple[str, str]:
    """For a text that asks nothing: the options finish its last sentence, or are each a claim."""
    if re.search(r"""[.!?]["'”’)]*$""", text):
        return text, WHICH_OPTION
    facts, opening = _cut_at(text, (prose.split_sentences(text) or [text])[-1])
    return facts or text, f"{opening} ...?"


def _cut_at(text: str, sentence: str) -> tuple[str, str]:
    places = list(re.finditer(r"[\s*]+".join(map(re.escape, sentence.split())), text))
    start = places[-1].start() if places else 0
    return text[:start].strip(), text[start:].strip()


def _split_argument(argument: str) -> tuple[str, str]:
    """To ask whether an argument is valid is to ask whether its last sentence follows."""
    argument = argument.strip('"“” \n')
    premises, conclusion = _cut_at(argument, (prose.split_sentences(argument) or [argument])[-1])
    claim = _CONCLUDING.sub("", conclusion)
    return premises or argument, claim[:1].upper() + claim[1:]


def _split_table_to_fill(text: str) -> tuple[str, str] | None:
    """A last paragraph that ends in a table, without its words on how to lay out a reply."""
    facts, _, paragraph = text.rpartition("\n\n")
    lines = paragraph.splitlines()
    lead = max((n for n, line in enumerate(lines) if "|" not in line), default=len(lines))
    if not facts or lead >= len(lines) - 1 or not asks_for_value(lines[lead]):
        return None
    return facts.strip(), "\n".join(lines[lead:] if _ABOUT_FORMAT.search(lines[0]) else lines)


def after_final_answer(reply: str) -> str | None:
    """What follows a reply's last "Answer:". A reply of one line is all answer."""
    marks = list(re.finditer(r"(?i)\banswer[* ]*(?::|is\b:?)[* ]*", reply))
    if marks:
        return reply[marks[-1].end() :].strip()
    lines = reply.strip().splitlines()
    return reply.strip() if len(lines) == 1 or all("|" in line for line in lines) else None
