"""What a chat model says around a program."""

import re

SAYS_EMPTY = re.compile(
    r"""[\s(\[<"'*]*(?:(?:none|n/a|empty|nothing)\W*|\.\.\.\s*)$""", re.IGNORECASE
)
BEFORE_A_HEADER = r"(?:[Ll]ogic(?:al)?|[Gg]iven|[Kk]nown|[Ii]nitial|[Ii]nference) "
"""A word that adds nothing to a section's name, as in "Logic Rules:"."""
VERDICT = re.compile(r"\s*(?:true|false|unknown|uncertain)[\s.!:]*$", re.IGNORECASE)
QUANTIFIER = re.compile(r"\s*(?:all|exists) ")
ABOUT_THE_TASK = re.compile(
    r"\b(?:I|[Ww]e|[Ll]et's|[Ll]et me|[Hh]ere|[Nn]ote|[Nn]ow|[Nn]ext|below|above|following|[Ss]ure"
    r"|facts?|rules?|premises?|predicates?|constraints?|query|program|translat\w+|problem)\b"
)
FINAL_ANSWER = re.compile(r"\banswer(?: is)?\W+(?:option\W+)?([^\n]*)", re.IGNORECASE)
LOGICAL_WORD = re.compile(r"not|and|or|xor|if|iff|then|implies|all|forall|exists", re.IGNORECASE)
"""Words that code uses as well as prose."""
QUALIFIER = re.compile(
    r"\W*(?:not|no|false|(?:if|when|unless|except)(?: not)?(?: \w+)?"
    r"|(?:for ?all|all|some|(?:there )?exists|for(?: each| every| some)?)"
    r"(?: [a-z]\d?,?)+(?: in \w+)?)\W*",
    re.IGNORECASE,
)
"""Words that, before a colon, are part of the statement and no caption: `exists x: Cat(x)`."""
DISCUSSES = re.compile(
    r"\b(?:reasoning|expla(?:in|nation)\w*|analy[sz]\w+|solution|solv\w+|answer|proof|prove|steps?"
    r"|therefore|thus|hence|deduc\w+|infer\w*|deriv\w+|conclu\w+"
    r"|evaluat\w+|result|output|expected|break\w* down)\b",
    re.IGNORECASE,
)
"""After a program, these open a discussion of it."""
AMENDS = re.compile(
    r"\b(?:forgot\w*|missed|omitted|left out|oops|correction|(?:also|please|should|to) add"
    r"|also need|one more)\b",
    re.IGNORECASE,
)
"""After a program, these announce a line that belongs in it."""
THINKING_LEADS = {
    "Here is my thought process:": "Here is my response:",
    "Here are my reasoning steps:": "[BEGIN FINAL RESPONSE]",
    "Thinking...": "...done thinking.",
    "## Thinking": "## Final Response",
}
"""How models that have no tags for it open their thinking, and how they close it."""
