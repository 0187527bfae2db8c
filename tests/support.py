"""Stand-ins for a model. They test wiring, never accuracy."""

import json
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
CATS = "Every cat is a mammal. No mammal is a fish. Tom is a cat."
FISH = "Tom is a fish."
ASP = """Facts:
cat(tom).
Rules:
mammal(X) :- cat(X).
-fish(X) :- mammal(X).
Query:
fish(tom).
"""
LOGIC_LM = """Facts:
Cat(Tom, True)
Rules:
Cat($x, True) >>> Mammal($x, True)
Mammal($x, True) >>> Fish($x, False)
Query:
Fish(Tom, True)
"""
FOL = """Premises:
∀x (Cat(x) → Mammal(x))
∀x (Mammal(x) → ¬Fish(x))
Cat(tom)
Conclusion:
Fish(tom)
"""
CSP = """Domain:
1: first
3: last
Variables:
ann [IN] [1, 2, 3]
bo [IN] [1, 2, 3]
cy [IN] [1, 2, 3]
Constraints:
AllDifferentConstraint([ann, bo, cy]) ::: Ann, Bo and Cy queue.
ann < bo ::: Ann is before Bo.
bo < cy ::: Bo is before Cy.
Query:
A) ann == 3
B) cy == 3
"""
SAT = """# Declarations
cooks = EnumSort([Ada, Bo, Cy])
days = EnumSort([1, 2, 3])
shift = Function([cooks] -> [days])
bakes = Function([cooks] -> [bool])
# Constraints
Distinct([c:cooks], shift(c))
shift(Ada) < shift(Bo)
Count([c:cooks], bakes(c)) == 1
ForAll([c:cooks], Implies(bakes(c), shift(c) == 3))
# Options
Question ::: Which cannot happen?
is_unsat(bakes(Bo)) ::: (A)
is_unsat(bakes(Ada)) ::: (B)
"""
RUNAWAY = "n(0).\nn(f(X)) :- n(X).\nQuery:\nn(0).\n"


class Script:
    """A callable model that gives its replies in turn, and then repeats the last."""

    def __init__(self, *replies):
        self.replies, self.seen = replies, []

    def __call__(self, messages):
        self.seen.append(messages)
        return self.replies[min(len(self.seen), len(self.replies)) - 1]


def codes(result):
    return [diagnostic.code for diagnostic in getattr(result, "diagnostics", result)]


def nesy(*arguments, stdin=""):
    command = [sys.executable, "-m", "nesy_reason", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came about"
        time.sleep(0.02)


class Server(ThreadingHTTPServer):
    """An OpenAI-style server on loopback. `queue` holds one-off responses; `reply` is the rest."""

    request_queue_size = 128

    def __init__(self, reply=ASP, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.delay, self.queue, self.requests, self.times = reply, delay, [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that was killed on purpose leaves a broken pipe."""

    def settings(self, **options):
        return {"model": "openai/x", "model_options": {"api_base": self.url, **options}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.times.append(time.monotonic())
        plan = server.queue.pop(0) if server.queue else server.reply
        plan = plan(request) if callable(plan) else plan
        plan = {"content": plan} if isinstance(plan, str) else plan
        time.sleep(plan.get("delay", server.delay))
        if "body" in plan:
            body = plan["body"]
        elif "status" in plan:
            body = {"error": {"message": plan.get("message", "failed")}}
        else:
            message = {"role": "assistant", "content": plan["content"], **plan.get("extra", {})}
            choice = {"index": 0, "message": message, "finish_reason": plan.get("finish", "stop")}
            usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
            body = {
                "id": "1",
                "object": "chat.completion",
                "model": "x",
                "choices": [choice],
                "usage": usage,
            }
        data, padding = json.dumps(body).encode(), plan.get("keep_alive", 0)
        self.send_response(plan.get("status", 200))
        headers = {"Content-Type": "application/json", "Content-Length": padding + len(data)}
        for name, value in (headers | plan.get("headers", {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        for _ in range(padding):
            self.wfile.write(b" ")
            time.sleep(0.05)
        self.wfile.write(data)

    def log_message(self, *_):
        pass
