"""A result as a person reads it: plain text, HTML for notebooks, and a graph."""

from collections.abc import Iterator
from html import escape

from nesy_reason.core import refusals
from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.evidence import ResultFields, Step, World
from nesy_reason.core.values import equations
from nesy_reason.runtime.terminal import printable

_MOST_FACTS = 40
_MOST_SENTENCES = 4
_MOST_INPUTS = 12
_PROOF_TITLES = {"inconsistent": "These conflict:", "suspect": "It would have rested on:"}
_OPEN_VALUES = ("no-rule-applies", "rules-clash")

Section = tuple[str, list[str]]


def headline(result: ResultFields) -> str:
    if result.status != "ok":
        return refusals.lead(result)
    if result.values:
        return equations(result.values) + (f" (option {result.choice})" if result.choice else "")
    if result.answer is not None:
        verdict = str(result.answer) + (f" (option {result.choice})" if result.choice else "")
        return f"{verdict}: {result.statement}" if result.statement else verdict
    said = next((o.sentence for o in result.options if o.letter == result.choice), None)
    return f"Option {result.choice}" + (f": {said}" if said else "")


def explain(result: ResultFields, verbose: bool = False) -> str:
    lines = [headline(result)]
    for title, items in _sections(result, verbose):
        lines += ["", title, *("  " + item.replace("\n", "\n     ") for item in items)]
    return printable("\n".join(lines))


def to_html(result: ResultFields) -> str:
    colour = "#1a7f37" if result.status == "ok" else "#b35900"
    parts = [f"<p><strong>{escape(headline(result))}</strong></p>"]
    for title, items in _sections(result):
        parts.append(f"<p style='margin:.6em 0 .2em'>{escape(title)}</p>")
        for item in items:
            first, _, rest = item.partition("\n")
            detail = f"<br><code style='opacity:.75'>{escape(rest)}</code>" if rest else ""
            detail = detail.replace("\n", "<br>")
            parts.append(
                f"<div style='margin:.2em 1em;white-space:pre-wrap'>{escape(first)}{detail}</div>"
            )
    if result.program:
        program = escape(result.program)
        parts.append(f"<details><summary>Program</summary><pre>{program}</pre></details>")
    return f"<div style='border-left:4px solid {colour};padding-left:1em'>{''.join(parts)}</div>"


def to_dot(result: ResultFields) -> str:
    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

    lines = ["digraph proof {", "  node [shape=box];"]
    lines.append(f"  answer [label={quoted(headline(result))}, style=bold];")
    used = {index for step in result.proof for index in step.uses}
    for index, step in enumerate(result.proof):
        label = "\n".join(
            filter(None, (step.sentence or step.statement, step.conclusion or step.derived))
        )
        style = ", style=dashed" if step.assumed else ""
        lines.append(f"  step{index} [label={quoted(label)}{style}];")
        for place, rule in enumerate(step.overrode):
            beaten, said = f"step{index}_over{place}", quoted(rule.sentence or rule.statement)
            lines.append(f"  {beaten} [label={said}, color=gray, fontcolor=gray40];")
            lines.append(f'  step{index} -> {beaten} [label="overrides", color=gray];')
        lines += [f"  step{earlier} -> step{index};" for earlier in step.uses]
        if index not in used:
            lines.append(f"  step{index} -> answer;")
    for index, name in enumerate(result.depends_on):
        label = quoted(result.phrases.get(name, name))
        lines.append(f"  missing{index} [label={label}, shape=ellipse];")
        lines.append(f'  missing{index} -> answer [label="depends on", style=dotted];')
    return "\n".join([*lines, "}", ""])


def _sections(result: ResultFields, verbose: bool = False) -> Iterator[Section]:
    if not verbose:
        yield from _faults(result)
    if result.candidate is not None:
        yield "Withheld:", [result.candidate]
    if result.assumptions:
        yield "Assuming:", _assumptions(result)
    if result.proof:
        title = _PROOF_TITLES.get(result.status, "Because:")
        yield title, [_step(number, step) for number, step in enumerate(result.proof, 1)]
    if result.answer == "Unknown":
        yield _why_unknown(result)
    elif result.values and result.worlds:
        yield "For example:", [_world(world) for world in result.worlds]
    if result.options:
        rows = []
        for option in result.options:
            said = f" {option.sentence}" if option.sentence else ""
            row = f"{option.letter}){said} [{'passes' if option.passes else 'fails'}]"
            rows.append("\n".join([f"{row} {option.reason}", *map(_world, option.worlds)]))
        yield "Options:", rows
    if result.votes:
        yield "Votes:", [f"{answer}: {count}" for answer, count in result.votes.items()]
    notes = [d for d in result.diagnostics if verbose or not (d.is_idle or d.severity == "error")]
    if notes:
        yield "Notes:", list(dict.fromkeys(map(str, notes)))


def _faults(result: ResultFields) -> Iterator[Section]:
    """The errors, under the sentence that they are about. The headline has quoted the first."""
    cause, lead = refusals.main_cause(result), headline(result)
    by_sentence: dict[str | None, list[Diagnostic]] = {cause.sentence: []} if cause else {}
    for found in result.diagnostics:
        if found.severity == "error" and refusals.as_clause(found) not in lead:
            by_sentence.setdefault(found.sentence, []).append(found)
    groups = [(sentence, faults) for sentence, faults in by_sentence.items() if faults]
    for sentence, faults in groups[:_MOST_SENTENCES]:
        title = f"About {refusals.quoted(sentence)}:" if sentence else "What was found:"
        if cause and sentence and sentence == cause.sentence and refusals.quoted(sentence) in lead:
            title = "About that sentence:"
        by_message: dict[str, str] = {}
        for found in map(_without_sentence, faults):
            by_message.setdefault(found.message, str(found))
        yield title, list(by_message.values())
    if (more := len(groups) - _MOST_SENTENCES) > 0:
        yield f"And {more} more; explain(verbose=True) or --verbose lists every finding.", []


def _without_sentence(found: Diagnostic) -> Diagnostic:
    """ "No line translates: ..." as "No line translates it." """
    message = found.message.replace(f": {found.sentence}", " it.")
    is_at_the_end = found.sentence and found.message.endswith(found.sentence)
    return found.model_copy(update={"message": message}) if is_at_the_end else found


def _why_unknown(result: ResultFields) -> Section:
    gaps = [
        f"{gap.goal} would follow if {' and '.join(gap.needs)}"
        f"\nby line {gap.line}" + (f": {gap.sentence}" if gap.sentence else "")
        for gap in result.missing
    ]
    small = all(len(world.facts) <= 12 for world in result.worlds)
    reasons = gaps + [_world(world) for world in result.worlds if small or not gaps]
    if result.depends_on:
        return _dependence(result), reasons
    if any(diagnostic.code in _OPEN_VALUES for diagnostic in result.diagnostics):
        return "The rules do not settle it.", reasons
    reasons = reasons or ["It would follow if a fact or rule concluded it; none does."]
    return "Neither the statement nor its opposite follows.", reasons


def _dependence(result: ResultFields) -> str:
    *others, last = [result.phrases.get(name, name) for name in result.depends_on[:_MOST_INPUTS]]
    if (more := len(result.depends_on) - _MOST_INPUTS) > 0:
        others, last = [*others, last], f"{more} more"
    return f"It depends on {', '.join(others)}, and {last}." if others else f"It depends on {last}."


def _code(step: Step) -> str:
    return " ".join((step.statement or step.text).split())


def _assumptions(result: ResultFields) -> list[str]:
    """Each once: the lines that no sentence states, then the words that were read as a name."""
    lines = [_assumption(step) for step in result.assumptions if step in result.proof]
    places: dict[str, list[str]] = {}
    for step in result.assumptions:
        if step not in result.proof:
            place = f"in {refusals.quoted(step.sentence)}" if step.sentence else f"line {step.line}"
            places.setdefault(step.statement, []).append(place)
    readings = ["\n".join([reading, *dict.fromkeys(where)]) for reading, where in places.items()]
    return [*dict.fromkeys(lines), *readings]


def _assumption(step: Step) -> str:
    code = _code(step)
    is_news = step.derived and step.derived != code and not step.in_words
    gives = f"  gives {step.derived}" if is_news else ""
    said = step.in_words or step.sentence
    return "\n".join(filter(None, (said, f"line {step.line}: {code}{gives}")))


def _is_news(step: Step) -> bool:
    """Whether what it gave is more than its own statement says, as `a = 1` is not for `a == 1`."""
    if not step.derived or step.uses:
        return bool(step.derived)
    stated = _code(step).replace(" == ", " = ").replace(" and ", ", ")
    return step.derived not in stated


def _step(number: int, step: Step) -> str:
    code = _code(step)
    gives = f"  gives {step.derived}" if _is_news(step) else ""
    source = f"Assumed: {step.in_words}" if step.in_words else step.sentence
    said = " ".join(filter(None, (source, step.conclusion)))
    lines = [said] if said else []
    lines.append(f"line {step.line}: {code}{gives}")
    for rule in step.overrode:
        quoted = None if rule.assumed else rule.sentence
        lines.append(f"overrides line {rule.line}: {quoted or _code(rule)}")
    return f"{number}. " + "\n".join(lines)


def _world(world: World) -> str:
    shown = ", ".join(world.facts[:_MOST_FACTS]) or "no fact at all"
    more = len(world.facts) - _MOST_FACTS
    return f"{world.shows}: {shown}" + f", and {more} more" * (more > 0)
