"""A running `skit studio`, spoken to over HTTP."""

import http.client
import json
import signal
import subprocess
import time
from urllib.parse import parse_qs, urlsplit

SCRIPT = """\
INT. KITCHEN - DAY

ADA
Tea?

BO
Only if it is hot.
"""


def until(find, what="it", timeout_sec=60):
    """The first answer of `find` that is true."""
    deadline = time.monotonic() + timeout_sec
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


class Studio:
    def __init__(self, skit, path, *options, env=None):
        self.path = path
        self.temporary = path.parent / "temporary"
        self.temporary.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [skit, "studio", path, "--size", "192x108", "--draft", *options],
            env={**skit.env, **(env or {}), "TMPDIR": str(self.temporary)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port
        self.token = parse_qs(urlsplit(self.url).query)["token"][0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, by=signal.SIGINT):
        self.process.send_signal(by)
        self.process.stdout.close()
        return self.process.wait(timeout=60)

    def send(self, method, target, body=None, **headers):
        """The response, with its body as `data`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, target, body, headers)
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def ask(self, method, path, body=None, status=200):
        response = self.send(method, f"/{self.token}/{path}", body and json.dumps(body))
        assert response.status == status, response.data
        return json.loads(response.data)

    def state_when(self, holds):
        deadline = time.monotonic() + 120
        state = self.ask("GET", "state")
        while not holds(state):
            assert time.monotonic() < deadline, state
            state = self.ask("GET", f"state?after={state['version']}")
        return state

    def filmed(self, after=0):
        """The state once a cut later than `after` is whole."""
        return self.state_when(lambda state: state["cut"] > after and "0" in state["reels"])

    def subtitles(self, name):
        """What is said in one of the studio's films, by its own subtitle track."""
        film = self.temporary / "fetched.mp4"
        film.write_bytes(self.send("GET", f"/{self.token}/media/{name}").data)
        command = ["ffmpeg", "-v", "error", "-i", film, "-f", "srt", "-"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
