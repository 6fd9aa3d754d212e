"""A bare MCP client, for what the official one will not send."""

import json
import os
import queue
import subprocess
import threading
import time

MODERN = "2026-07-28"
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
META = {VERSION_KEY: MODERN, CAPABILITIES_KEY: {}}
PATIENCE_SEC = 120

SCRIPT = """\
INT. KITCHEN - DAY

ADA waves.

ADA
Hold on.

Ada floats.

Ada lands.
"""


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def tool_call(number, name, arguments, **meta):
    return request(number, "tools/call", name=name, arguments=arguments, _meta=META | meta)


def cancellation(number):
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": number}}


def long_film(folder, minutes=30):
    """An episode with nothing to speak, and far more frames than a test would wait for."""
    pauses = [{"type": "pause", "id": f"p{i}", "durationSec": 60} for i in range(minutes)]
    scene = {"id": "s01", "set": "kitchen", "cast": [{"character": "ada"}], "cues": pauses}
    episode = {"schemaVersion": "1.6", "characters": [{"id": "ada"}], "scenes": [scene]}
    (folder / "long.episode.json").write_text(json.dumps(episode))
    return {"episode": "long.episode.json", "output": "long.mp4"}


def files_in(folder):
    """Hidden ones too, apart from what the cache keeps."""
    names = (str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())
    return sorted(name for name in names if "call-" in name or not name.startswith(".skit-cache"))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SEC
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Wire:
    """A running server. Every line that it writes must be JSON."""

    def __init__(self, skit, root, *options, env=None):
        self.process = subprocess.Popen(
            [skit, "mcp", "--root", root, "--jobs", "1", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=skit.env | (env or {}),
        )
        self.lines = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE_SEC)

    def send(self, *messages):
        for message in messages:
            line = message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n"
            self.process.stdin.write(line)
        self.process.stdin.flush()

    def receive(self):
        line = self.lines.get(timeout=PATIENCE_SEC)
        return line and json.loads(line)

    def ask(self, message):
        self.send(message)
        return self.receive()

    def finish(self):
        """Closes its input, and gives all that it says until it exits."""
        self.process.stdin.close()
        rest = list(iter(self.receive, None))
        assert self.process.wait(PATIENCE_SEC) == 0
        return rest

    def workers(self):
        pid = self.process.pid
        with open(f"/proc/{pid}/task/{pid}/children") as children:
            return [int(child) for child in children.read().split()]

    def result(self, name, /, **arguments):
        return self.ask(tool_call(os.urandom(4).hex(), name, arguments))["result"]

    def call(self, name, /, **arguments):
        result = self.result(name, **arguments)
        assert not result["isError"], result
        return result["structuredContent"]

    def refusal(self, name, /, **arguments):
        """The codes of a call that must fail."""
        result = self.result(name, **arguments)
        assert result["isError"], result
        return [row["code"] for row in result["structuredContent"]["diagnostics"]]
