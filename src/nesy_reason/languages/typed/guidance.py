"""What a model is told about `typed`: beforehand, and when a line cannot be read."""

INSTRUCTIONS = """\
Write one statement a line. Expressions are Python's. After ::: on each rule and fact, copy the \
one whole sentence that it translates; a fact that the question gives quotes the question. Never \
work anything out: copy each number as its sentence has it (15% is 15 / 100, two weeks is 2 * 7), \
and leave unstated what the text leaves unstated, for the solver reports what is missing.
Declarations: a finite type is `Tier = basic | gold` or `Slot = 1..5`; its members differ and are \
ordered as listed. A symbol is `name: Type` or `name(T, U): Type` over finite types. The other \
types are Bool, Int, Number, Date and Time. Use Number for money and measures. After ::: give each \
symbol's meaning and unit.
Rules: `f(x) = expression when condition`, or for a Bool `f(x) when condition` and `not f(x) when \
condition`. `when` is optional. A variable is one small letter. Where no rule applies the value \
stays open. So add `default not f(x)` when the grounds are complete ("if and only if", \
"otherwise", "nobody else", a definition), but not when a sentence just gives one way to qualify; \
and add `default f(x) = 0` for a charge or discount that has a condition. A condition that is only \
necessary ("must be 18", "only if") is `not allowed when age < 18`; if the question is whether \
that requirement is met, write `meets = age >= 18`. Never give a default to a fact that the text \
leaves out. Rules that apply together must agree: for an exception, label the general rule, `base: \
fee = 5`, and write `overrides base: fee = 0 when member`. Any rule beats a default. No value may \
depend on itself: give each stage of an amount a name of its own. `require condition` bounds the \
inputs.
Facts: what is so in this case, as any true expression: `age == 19`, `not member`, `a + b == 48`, \
`distinct(seat(p) for p in Person)`. A type declared as `Parcel = ...` gets its members here: \
`Parcel = book | lamp`.
Expressions: and or not, == != < <= > >=, in [a, b], + - * / // %, `a if c else b`, \
implies(a, b), min max abs floor ceil, round(x, 2), known(f(a)); all any sum count min max \
distinct over a list or `f(x) for x in T if c`; date("2026-03-01"), date(t), \
time("2026-03-01 14:30"), time("14:30"); minutes hours days months years of (from, to); \
add_minutes add_hours add_days add_months add_years of (start, n); year month day weekday hour \
minute. Dates and times are compared with < and ==, never added or subtracted. If the text gives \
no year, use 2025.
Query: for a statement or a yes-or-no question, a true-or-false expression. For a value, `find e`, \
with just what is asked, in the unit that is asked; `find [x for x in T if c]` for who or which; \
`minimize e` or `maximize e`; `example e1, e2` for any solution. For options, one line each: \
`A) must e`, `B) could e` or `C) cannot e`."""

BRIDGING = """
Text leans on what words mean: a total is the sum of its parts, an hour is 60 minutes, an amount \
spent is not negative, a poodle is a dog. Write each such link that the question needs as a line \
of its own, with the comment `::: assumed: ` and the link in a few words. Keep the text's numbers \
on the lines that quote their sentences, and use their names in an assumed line. Never assume a \
fact of the case, or the answer. A sentence that states no fact or rule needs no line."""

DECODING = {
    "NAME": "[A-Za-z] [A-Za-z0-9_]{0,30}",
    "NUMBER": '[0-9]{1,9} ("." [0-9]{1,6})?',
    "TEXT": r'"\"" [0-9: -]{4,16} "\""',
    "RELATION": '" " ("==" | "!=" | "<=" | ">=" | "<" | ">") " "',
    "plus": '" + " | " - "',
    "times": '" * " | " / " | " // " | " % "',
    "claim": "expression",
    "request": '("find " | "minimize " | "maximize ") expression (", " expression){0,5}',
    "test": '("must " | "could " | "cannot ") expression',
    "lead": '[a-z_]{1,20} (" " overrides)? ": " | overrides ": "',
    "not_among": None,
    **{f'"{word}"': f'"{word} "' for word in ", : not default require overrides".split()},
    **{f'"{word}"': f'" {word} "' for word in "= | and or if else for in when".split()},
}
"""GBNF for constrained decoding: the spacing, and plain names and numbers."""

HINTS = (
    (r"\*\*|\^", "There are no powers. Write x * x, or a rule for each step."),
    (r"[$€£]|\d\s*%(?!\s*[\w(])", "Write plain numbers: 4.90 for a price, 15 / 100 for 15%."),
    (r"\d,\d{3}\b", "Write a number with no separators: 1200."),
    (r"&|\|\||!(?!=)|[∧∨¬]", "Write and, or, not."),
    (r"->|=>|→|\bthen\b|^\s*if\b", "Write `head when condition`, or implies(a, b)."),
    (r"[≤≥≠]", "Write <=, >= or !=."),
    (r"\bunless\b|\bexcept\b", "Write `when a and not b`, or a second rule that overrides it."),
    (
        r"\bdefault\s*:|:\s*default\b|\boverrides\s+default",
        "A default has no label or colon, and any other rule beats it: `default fee = 5`.",
    ),
    (r"\boverrides\b", "Write `[label] overrides a, b: head when condition`."),
    (r"^\s*\(?[A-Z]\)", "An option is `A) must e`, `A) could e` or `A) cannot e`."),
    (r"\brange\(", "Go through a finite type, `for x in T`, or whole numbers, `for n in 1..5`."),
    (r"\d:\d\d", 'Write a time as time("14:30").'),
    (r"\bif\b(?!.*\belse\b)", "A rule's condition follows `when`. In a value, `if` needs `else`."),
    (r"^[^=]*:\s*[A-Z]\w*\s*=", "Declare `name: Type` alone, and give its value under Facts."),
    (r"\{|^\s*\w+\s*=\s*(?:\[|\w+\s*,)", "List a type's members as `T = a | b | c`."),
    (r"\|", "Each member is one word, such as new_york, or a number. `|` only lists members."),
    (
        r"^[^=(]*\([^)]*[-+(][^=]*=(?!=)",
        "In a head, an argument is a member or a variable: `f(t) = f(t - 1) + 1 when t > 0`.",
    ),
    (
        r"[^=!<>]=[^=].*[^=!<>]=[^=]|(?:when|find|and|or)\b.*[^=!<>]=[^=]",
        "Compare with ==. A single = stands only once, in a rule's head.",
    ),
    (
        r"",
        "Write `name(T): Type` to declare, `f(x) = value when condition` for a rule, "
        "`f(a) == 3` for a fact, or `find f(a)` to ask.",
    ),
)
