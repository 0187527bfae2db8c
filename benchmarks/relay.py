"""Measure with a model that has no API: its prompts go to a file, and its replies come from one.

Pass `Relay(folder)` as `model=`. A prompt with no reply yet raises `UnansweredError`; `flush`
then writes all such prompts to FOLDER/prompts.md. Have the model write its replies to any
FOLDER/replies*.txt, and run again. Repairs take another round.
"""

import hashlib
import json
import re
from collections import defaultdict
from pathlib import Path

from nesy_reason import Model, ModelError, Reply

_INSTRUCTIONS = """\
Each request below is a chat that waits for the assistant's next message. Requests are unrelated
to each other; those under one opening share their first messages. Write each reply under a line
with `=== ` and the request's id, exactly as the assistant would send it.
"""


class UnansweredError(ModelError):
    pass


class Relay(Model):
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.replies, self.waiting = {}, {}
        for path in sorted(self.folder.glob("replies*.txt")):
            _, *parts = re.split(r"(?m)^=== (\w+) *\n", path.read_text("utf-8"))
            self.replies |= dict(zip(parts[::2], parts[1::2], strict=True))

    def generate(self, request):
        asked = json.dumps([request.messages, request.draw])
        key = hashlib.sha256(asked.encode()).hexdigest()[:8]
        if key not in self.replies:
            self.waiting[key] = request
            raise UnansweredError(f"Request {key} has no reply in {self.folder}.")
        return Reply(self.replies[key].strip())

    def flush(self):
        """Write the prompts that wait, and say how many they are."""
        by_opening = defaultdict(list)
        for key, request in self.waiting.items():
            opening, rest = request.messages[: request.prefix], request.messages[request.prefix :]
            by_opening[_shown(opening)].append(f"## Request {key}\n\n{_shown(rest)}")
        parts = [_INSTRUCTIONS]
        for opening, requests in by_opening.items():
            parts += [f"# Opening\n\n{opening}", *requests]
        (self.folder / "prompts.md").write_text("\n".join(parts), "utf-8")
        return len(self.waiting)


def _shown(messages):
    return "".join(f"[{message['role']}]\n{message['content']}\n\n" for message in messages)
