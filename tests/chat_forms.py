"""One program in each language, and the ways in which a chat reply wraps one."""

from support import ASP, CSP, FOL, LOGIC_LM, SAT

PYKE = """Facts:
Cat(Tom, True)
Rules:
cats
    foreach
        facts.Cat($x, True)
    assert
        facts.Fish($x, False)
Query:
Fish(Tom, True)
"""
PROGRAMS = {"asp": ASP, "logic-lm": LOGIC_LM, "pyke": PYKE, "fol": FOL, "csp": CSP, "sat": SAT}


def each_line(header, line):
    def wrap(text):
        lines = text.splitlines()
        is_header = [x.startswith("# ") or (x.endswith(":") and " " not in x) for x in lines]
        return "\n".join(
            header.format(x.strip("# ")) if h else line.format(x)
            for x, h in zip(lines, is_header, strict=True)
        )

    return wrap


WRAPPERS = {
    "chatter": lambda text: (
        f"Sure! Here is the program:\n\n{text}\nI hope this helps. Let me know if not."
    ),
    "fenced": lambda text: f"Of course.\n```prolog\n{text}```\nThat is all.",
    "thinking": lambda text: f"\n<think>\nFacts:\ndog(rex).\nQuery:\n</think>\n{text}",
    "headings": each_line("## {}", "{}"),
    "bold": each_line("**{}**", "* **{}**"),
    "ticks": each_line("### {}", "1. `{}`"),
    "dashes": each_line("{}", "- {}"),
}
