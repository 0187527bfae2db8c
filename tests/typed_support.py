"""Typed programs in one line: § parts the four sections, and ; their statements."""

from nesy_reason import run_program

HEADERS = ("Declarations:", "Rules:", "Facts:", "Query:")


def program(short):
    sections = zip(HEADERS, short.split("§"), strict=True)
    lines = [line.strip() for header, body in sections for line in (header, *body.split(";"))]
    return "\n".join(filter(None, lines)) + "\n"


def run(short, **settings):
    return run_program(program(short), "typed", **settings)


def outcome(result):
    """A status, what an Unknown depends on, an answer, or the values. A lone list is in a tuple."""
    if result.status != "ok":
        return str(result.status)
    if result.answer == "Unknown":
        return list(result.depends_on)
    if result.answer is not None:
        return result.answer == "True"
    if len(result.values) > 1:
        return list(result.values.values())
    return (result.value,) if isinstance(result.value, list) else result.value
