"""What a chat model says around a program."""

import re

SAYS_EMPTY = re.compile(r"\W*(?:none|n/a|empty|nothing)\W*$|\W*\.\.\.\s*$", re.IGNORECASE)
ABOUT_THE_TASK = re.compile(
    r"\b(?:I|[Ww]e|[Ll]et's|[Ll]et me|[Hh]ere|[Nn]ote|[Nn]ow|[Nn]ext|below|above|following|[Ss]ure"
    r"|facts?|rules?|premises?|predicates?|constraints?|query|program|translat\w+|problem)\b"
)
FINAL_ANSWER = re.compile(r"\banswer(?: is)?\W+(?:option\W+)?([^\n]*)", re.IGNORECASE)
