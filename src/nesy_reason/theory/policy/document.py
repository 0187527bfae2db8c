"""Cut Markdown or plain text into sections of passages, each of which can be read alone."""

import itertools
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from nesy_reason.english.sentences import split_sentences, tidy
from nesy_reason.english.words import count_negations
from nesy_reason.theory.policy.source import Passage, Section

UNTITLED = "Opening"
TITLE_MARK = " > "
_MOST_CHARACTERS = 6000
"""Of one section. A longer one is translated in parts."""
_MOST_WORDS_IN_A_NAME = 4
_SHORTEST_WRAPPED_LINE = 50
_LISTS = ("bullet_list", "ordered_list")
_TYPED_BULLET = re.compile(r"[•‣◦▪–]\s*|\(?(?:[a-z]|\d+(?:\.\d+)*)\)\s+|\d+(?:\.\d+)+\.?\s+")
_LABELLED = re.compile(r"((?:[^\W\d]+ ){0,3}[^\W\d]+): ([A-Z][^:]*[.!])")
_COLUMN_GAP = re.compile(r"\t|\S {3,}\S")


def sections_of(text: str) -> list[Section]:
    return [
        section
        for headings, body in _under_headings(_blocks(text))
        for section in _in_parts(headings, list(_passages(body, "", headings)))
    ]


def passages_of(text: str) -> tuple[str, ...]:
    """Those of a message, in which a heading too may say something."""
    return tuple(dict.fromkeys(_passages(_blocks(text), "", [])))


def without_label(passage: str) -> str:
    """For the checks, which would read "Returns: Food is not returned." as one sentence."""
    labelled = _LABELLED.fullmatch(passage)
    return labelled[2] if labelled and not count_negations(labelled[1]) else passage


def _blocks(text: str) -> list[SyntaxTreeNode]:
    """So that no words are lost, indented text, HTML and link definitions are read as prose."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return SyntaxTreeNode(parser.disable(["code", "reference"]).parse(tidy(text))).children


def _under_headings(
    blocks: list[SyntaxTreeNode],
) -> Iterator[tuple[list[str], list[SyntaxTreeNode]]]:
    """Each run of blocks, with the headings that it stands under."""
    headings: dict[str, str] = {}
    body: list[SyntaxTreeNode] = []
    for block, following in itertools.zip_longest(blocks, blocks[1:]):
        if block.type == "heading" and not _heads_nothing(block, following):
            yield list(headings.values()), body
            headings = {tag: title for tag, title in headings.items() if tag < block.tag}
            headings[block.tag], body = _one_line(block), []
        else:
            body.append(block)
    yield list(headings.values()), body


def _heads_nothing(heading: SyntaxTreeNode, following: SyntaxTreeNode | None) -> bool:
    """If so it is read as text, since it may be a rule: "## No refunds on sale items"."""
    return following is None or (following.type == "heading" and following.tag <= heading.tag)


def _in_parts(headings: list[str], texts: list[str]) -> Iterator[Section]:
    parts: list[list[str]] = []
    for text in dict.fromkeys(texts):
        if not parts or sum(map(len, parts[-1])) + len(text) > _MOST_CHARACTERS:
            parts.append([])
        parts[-1].append(text)
    title = TITLE_MARK.join(filter(None, headings)) or UNTITLED
    for number, part in enumerate(parts, 1):
        passages = tuple(Passage(text=text) for text in part)
        yield Section(title=f"{title} (part {number})" if number > 1 else title, passages=passages)


def _passages(blocks: list[SyntaxTreeNode], lead: str, headings: list[str]) -> Iterator[str]:
    """`lead` is what the blocks continue, such as the line before a list."""
    introduction = ""
    for block, following in itertools.zip_longest(blocks, blocks[1:]):
        if block.type in _LISTS:
            yield from _items(block, _joined(lead, introduction), headings)
        elif block.type == "table":
            caption = introduction or "".join(f"{title}:" for title in headings[-1:])
            yield from (_joined(lead, caption, row) for row in _rows(block))
        elif block.type == "blockquote":
            yield from _passages(block.children, lead, headings)
        introduction = ""
        if block.type in ("paragraph", "heading", "fence"):
            sentences = _sentences(block.content if block.type == "fence" else _text(block))
            if sentences and following and _introduces(sentences[-1], following):
                introduction = sentences.pop()
            yield from (_joined(lead, sentence) for sentence in sentences)


def _introduces(sentence: str, following: SyntaxTreeNode) -> bool:
    has_entries = following.type in _LISTS or (following.type == "table" and following.children[1:])
    return bool(has_entries) and not sentence.endswith((".", "!", "?"))


def _items(listing: SyntaxTreeNode, lead: str, headings: list[str]) -> Iterator[str]:
    items = listing.children
    if lead and listing.type == "bullet_list" and all(map(_is_name, items)):
        yield _joined(lead, "; ".join(map(_one_line, items)))
        return
    for item in items:
        number = f"({item.info})" if item.info else ""  # other passages may refer to it
        yield from _passages(item.children, _joined(lead, number), headings)


def _is_name(item: SyntaxTreeNode) -> bool:
    """Whether a list's item is too short to be a passage, as in a list of countries."""
    text = _one_line(item)
    is_short = len(text.split()) <= _MOST_WORDS_IN_A_NAME
    return len(item.children) == 1 and is_short and not any(map(str.isdigit, text))


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    header, *rows = (
        [_one_line(cell) for cell in row.children]
        for part in table.children
        for row in part.children
    )
    if not rows:
        yield "; ".join(filter(None, header))
    for row in filter(any, rows):
        cells = zip(header, row, strict=False)
        yield "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)


def _sentences(text: str) -> list[str]:
    lines: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if lines and _is_wrapped(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    found = []
    for line in filter(re.compile(r"\w").search, lines):
        bullet = _TYPED_BULLET.match(line)
        marker = bullet[0] if bullet and re.search(r"\w", bullet[0]) else ""
        said = line[bullet.end() :] if bullet else line
        first, *rest = split_sentences(said) or [said]  # it takes a short line for a heading
        found += [" ".join(f"{marker}{first}".split()), *rest]
    return found


def _is_wrapped(previous: str, line: str) -> bool:
    if _TYPED_BULLET.match(line) or _COLUMN_GAP.search(line):
        return False
    return line[0].islower() or len(previous) >= _SHORTEST_WRAPPED_LINE


def _text(node: SyntaxTreeNode) -> str:
    """Without markup."""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    return "".join(map(_text, node.children)) if node.children else node.content


def _one_line(node: SyntaxTreeNode) -> str:
    return " ".join(_text(node).split())


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
