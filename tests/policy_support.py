"""A small document, and a scripted model that builds it."""

import re
from pathlib import Path

from nesy_reason import Model

DOCUMENT = (Path(__file__).parents[1] / "examples" / "postage.md").read_text("utf-8")

VOCABULARY = """\
Declarations:
Tier = basic | gold
tier: Tier ::: the customer's membership
weight: Number ::: the parcel's weight, in kg
postage: Number ::: the postage, in euros
Plan:
postage: Postage writes the default, and the label heavy. Members overrides heavy.
"""

REPLIES = {
    "Parcel post": "Left out:\n[1] A greeting.",
    "Postage": "Rules:\ndefault postage = 5 ::: [1]\nheavy: postage = 9 when weight > 10 ::: [2]",
    "Members": "Rules:\nfree overrides heavy: postage = 0 when tier == gold ::: [1]",
}


class Builder(Model):
    """Replies by the section that it is asked for. A list holds a reply for each call in turn."""

    def __init__(self, is_cached=False, **replies):
        self.replies = {"vocabulary": VOCABULARY, **REPLIES, **replies}
        self.is_cached, self.asked, self.seen = is_cached, [], []

    def cache_key(self):
        return "builder" if self.is_cached else None

    def __call__(self, messages):
        is_vocabulary = "settle the vocabulary" in messages[0]["content"]
        title = re.search(r"Section: (?:.* > )?(.*)", messages[1]["content"])[1]
        name = "vocabulary" if is_vocabulary else title
        self.asked.append(name)
        self.seen.append(messages)
        reply = self.replies[name]
        if isinstance(reply, list):
            reply = reply[min(self.asked.count(name), len(reply)) - 1]
        if isinstance(reply, Exception):
            raise reply
        return reply
