"""A model's server on loopback that answers as each test tells it, and Skit pointed at it."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-Stand-In-0123456789"
SCENE = """INT. KITCHEN - DAY

ADA holds a mug. BO waits.

ADA
(nervous)
Is it safe?

Ada pirouettes over to Bo and gives him the mug.

BO
Quite safe.

The world lets go of them.

ADA
Oh.

It takes hold again.

"""
LAST_SCENE = "INT. HALL - DAY\n\nCY waves.\n\nCY\nHello.\n"


def act(beat, who, does, **rest):
    plain = {"target": "-", "prop": "-", "amount": 0, "meanwhile": False}
    return {"beat": beat, "who": who, "does": does, **plain, **rest}


def acts(*rows):
    return json.dumps({"acts": rows})


NOTHING = acts()
SHRUG = acts(act("a01", "ada", "gesture:shrug"))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.arrived = time.monotonic()
        replies, requests = self.server.replies, self.server.requests
        requests.append(self)
        reply = replies[min(len(requests), len(replies)) - 1]
        reply(self) if callable(reply) else self.say(reply)

    @property
    def anthropic(self):
        return "anthropic-version" in self.headers

    @property
    def question(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        if self.anthropic:
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def choices(self):
        fields = self.schema["properties"]["acts"]["items"]["properties"]
        return {name: field["enum"] for name, field in fields.items() if "enum" in field}

    def say(self, text, openai="stop", anthropic="end_turn"):
        if self.anthropic:
            blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]
            body = {"content": blocks, "stop_reason": anthropic}
        else:
            body = {"choices": [{"message": {"content": text}, "finish_reason": openai}]}
        self.send(200, json.dumps(body))

    def send(self, status, text, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(text.encode()), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


def failure(status, message="no", **headers):
    return lambda request: request.send(
        status, json.dumps({"error": {"message": message}}), **headers
    )


def silence(request):
    request.server.closing.wait()


class StandIn(ThreadingHTTPServer):
    """Gives its replies in turn, and the last for ever."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests, self.closing = [NOTHING], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()

    def handle_error(self, *args):
        """Skit hangs up on a reply that is too long or too late."""


class Director:
    def __init__(self, skit, server, folder):
        self.skit, self.server = skit, server
        self.script, self.cache = folder / "scene.fountain", folder / "cache"
        self.script.write_text(SCENE)

    def words(self, command="direct", url=None):
        model = ["--director", "model", "--model-url", url or self.server.url, "--model", "tiny"]
        return [command, self.script, *model, "--cache", self.cache]

    def __call__(self, *replies, options=(), command="direct", url=None, env=None, status=0):
        """The first scene's cues by id, with the rest kept as attributes."""
        self.server.replies, self.server.requests = replies or [NOTHING], []
        env = {"SKIT_MODEL_KEY": KEY, **(env or {})}
        run = self.skit(*self.words(command, url), *options, env=env, status=status)
        self.said, self.requests = run.stderr, self.server.requests
        self.output = json.loads(run.stdout or "{}")
        scenes = self.output.get("scenes", [{"cues": []}])
        return {cue["id"]: cue for cue in scenes[0]["cues"]}

    @property
    def heuristic(self):
        return self.skit.json("direct", self.script)

    def fell_back(self):
        return "warning[model.fell_back]" in self.said and self.output == self.heuristic
