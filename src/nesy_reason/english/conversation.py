"""The English of talk with a customer: asking for a missing fact, and words that assert nothing."""

import re
from collections.abc import Sequence

from nesy_reason.english.sentences import is_open_question, starts_question
from nesy_reason.english.words import content_words, words

_COURTESY = re.compile(
    r"""(?:hi|hello|hey|good\ (?:morning|afternoon|evening))(?:\ there)?
    | (?:many\ )?(?:thanks|thank\ you)(?:\ (?:so|very)\ much)?
      (?:\ for\ (?:asking|waiting|reaching\ out|getting\ in\ touch|contacting\ us
                 |your\ (?:question|message|patience|understanding)))?
    | (?:good|great)\ question | (?:i\ am\ |i\ m\ )?(?:happy|glad)\ to\ help
    | (?:i\ )?hope\ (?:this|that)\ helps | have\ a\ (?:good|great|nice|lovely)\ day
    | (?:i\ am\ |i\ m\ )?(?:so\ )?sorry\ (?:to\ hear\ that|for\ the\ (?:trouble|inconvenience))
    | is\ there\ anything\ else(?:\ i\ can\ (?:help|do)(?:\ for)?(?:\ you)?(?:\ with)?)?(?:\ today)?
    | (?:please\ )?let\ (?:me|us)\ know\ if\ you
      \ (?:need\ anything\ else|have\ any(?:\ other|\ more|\ further)?\ questions)
    | (?:i\ have\ )?(?:some\ )?(?:good|great|bad)\ news | (?:i\ am\ |i\ m\ )(?:so\ )?sorry
    | (?:my\ |our\ )?apologies | i\ understand | you\ (?:are|re)\ welcome
    | enjoy\ your\ \w+ | (?:best|kind)\ regards""",
    re.VERBOSE,
)
_REPLY_WORDS = frozenset("yes no sure certainly course sorry afraid unfortunately".split())
_LEANING = _REPLY_WORDS - {"no"} | {"it", "that", "this", "they", "them", "those"}
_UNIVERSAL = re.compile(
    r"""\b(?: always | never | regardless | no\ matter | (?:no|without)\ exceptions?
    | (?:wher|when|what|who|which)ever | however\ (?:late|long|early|many|much|old|far|big|small)
    | (?:any|every)(?:one|body|thing|where|time) | nobody | no\ one
    | (?<!\bin\ )(?<!\bat\ )all
      (?!\ (?:of\ )?(?:you|your|\d+|two|three|four|five|together|in)\b)(?=\ \w)
    | (?:any|every)(?!\ (?:of|more|longer|further)\b) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_DENIED_ANY = re.compile(r"(?i)((?:\bnot|n['’]t|\bcannot|\bwithout)\b[^,;]*?)\bany\b")
_FLOATING_ALL = re.compile(r"(?i)(?:\b(?:you|we|they|can|cannot|will|may|are|not)|n['’]t) all\b")
_YOU = frozenset("you your yours yourself".split())
_MOST_CHOICES = 8


def is_courtesy(sentence: str) -> bool:
    """Whether it is wholly a set phrase, such as "Hello, thanks for asking!"."""
    parts = [" ".join(re.findall(r"\w+", part)) for part in sentence.lower().split(",")]
    return all(_COURTESY.fullmatch(part) for part in parts if part)


def is_reply_word(word: str) -> bool:
    """Whether it only opens an answer, whose claim the rest of the sentence makes."""
    return word in _REPLY_WORDS


def leans_on_question(sentence: str) -> bool:
    """Whether its subject may stand in what came before: "Yes, you can", "That is fine"."""
    is_bare = len(content_words(sentence)) <= 1
    return is_bare or sentence.lower().startswith("no,") or not _LEANING.isdisjoint(words(sentence))


def is_universal(sentence: str) -> bool:
    """Whether it says that something holds in every case. "Not any fee" and "all of you" do not."""
    plain = _FLOATING_ALL.sub("", _DENIED_ANY.sub(r"\1", sentence))
    return _UNIVERSAL.search(plain) is not None


def is_about_you(sentence: str) -> bool:
    """Not if it opens as a universal: "All trips are accepted, however late you are"."""
    return not _YOU.isdisjoint(words(sentence)) and not _UNIVERSAL.match(sentence)


def is_question(sentence: str) -> bool:
    return starts_question(sentence.rstrip("!\"'”’)")) or is_open_question(f"{sentence}?")


def question_for(phrase: str, choices: Sequence[str] = ()) -> str:
    """`phrase` names what is missing: "the cabin", "whether the lamp is fragile"."""
    if not 1 < len(choices) <= _MOST_CHOICES:
        return f"Could you tell me {phrase}?"
    *others, last = (choice.replace("_", " ") for choice in choices)
    return f"Could you tell me {phrase}: {', '.join(others)} or {last}?"


def as_answer(phrase: str, reply: str) -> str:
    """A customer's short reply, as a sentence that can be read without the question."""
    return f"As for {phrase}: {reply.strip().rstrip('.')}."
