"""What a few common words mean. A word that is not listed is taken neither way."""

from nesy_reason.english.words import bases

_SYNONYMS = [
    frozenset(group.split())
    for group in (
        "get receive obtain earn gain give grant award",
        "have own hold possess keep carry",
        "need require must",
        "buy purchase order",
        "allow permit may can let",
        "eligible qualify entitle",
        "forbid prohibit ban bar",
        "enter access admit",
        "begin start",
        "finish complete end",
        "cost price fee charge pay spend amount",
        "weigh weight heavy light",
        "age old young year",
        "height tall high short",
        "length long duration last",
        "live reside resident",
        "work employ employee staff",
        "large big",
        "small little",
        "ill sick unwell",
        "fix repair mend",
        "attend go join visit",
        "person people someone somebody anyone human",
    )
]
_OPPOSITES = [
    [frozenset(side.split()) for side in pair.split(":")]
    for pair in (
        "open : close shut",
        "pass succeed : fail",
        "present attend : absent miss skip",
        "allow permit : forbid prohibit ban",
        "accept approve : reject refuse decline",
        "alive : dead",
        "awake : asleep",
        "wet : dry",
        "clean : dirty",
        "guilty : innocent",
        "online : offline",
        "remember : forget",
        "include : exclude",
        "optional : compulsory mandatory",
    )
]
"""Where one side holds exactly if the other does not."""
_PEOPLE = frozenset(
    "man woman child boy girl adult baby teenager student pupil teacher professor doctor nurse "
    "pilot lawyer judge chef cook baker farmer driver engineer manager employee worker member "
    "citizen tourist guest passenger patient singer dancer actor writer author athlete player "
    "mother father parent son daughter brother sister friend human person".split()
)
_PEOPLE_ENDINGS = ("ist", "ician", "man")
_NOT_PEOPLE = frozenset(
    "company firm corporation business organisation organization charity bank agency council "
    "school university club team shop partnership trust government robot machine computer program "
    "bot car vehicle building city country animal pet dog cat horse bird fish cow sheep pig rabbit "
    "mouse lion tiger bear wolf parrot plant tree".split()
)
POSSESSION = frozenset("have has own owns belong belongs".split())
TIME_ADVERBS = frozenset("today tonight tomorrow yesterday now".split())
PERSON_WORDS = frozenset({"person", "people", "persons"})
PLACEHOLDER_KINDS = PERSON_WORDS | {"thing", "things", "someone", "something"}
"""Words that may range over everyone, and so be no condition."""


def synonyms(word: str) -> frozenset[str]:
    return frozenset().union(*(group for group in _SYNONYMS if group & bases(word)))


def opposites(word: str) -> frozenset[str]:
    sides = (sides for pair in _OPPOSITES for sides in (pair, pair[::-1]))
    return frozenset().union(*(other for own, other in sides if own & bases(word)))


def is_kind_of_person(noun: str) -> bool | None:
    """`None` if the lists do not tell."""
    if bases(noun) & _NOT_PEOPLE:
        return False
    return True if bases(noun) & _PEOPLE or noun.endswith(_PEOPLE_ENDINGS) else None
