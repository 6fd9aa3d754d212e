"""A small script and its directed episode, for the tests of edits."""

import json

KITCHEN = """INT. KITCHEN - DAY

Ada waves.

ADA
(happily)
Did you pay the gravity bill?

BO
Yes.

Everyone floats a foot off the floor.

ADA
Are you quite sure about that?

Gravity THUDS back.

BO
Yes.

"""
OFFICE = """INT. OFFICE - NIGHT

BO
I would like to settle an account.

ADA
We both would.

"""


class Directed:
    def __init__(self, skit, folder, schema=None):
        self.skit, self.schema = skit, schema
        self.script, self.path = folder / "s.fountain", folder / "e.episode.json"
        self.direct(KITCHEN + OFFICE)

    def direct(self, text, *options, status=0):
        """The report, with what was printed as `stderr`."""
        self.script.write_text(text)
        run = self.skit("direct", self.script, "-o", self.path, "--json", *options, status=status)
        return {**json.loads(run.stdout or "{}"), "stderr": run.stderr}

    def run(self, *words):
        return self.skit.json("edit", self.path, "--json", *words)

    def edit(self, *ops):
        for op in ops if self.schema else ():
            self.schema.validate(op)
        return self.run(json.dumps(ops))

    def files(self):
        return {path.name: path.read_bytes() for path in self.path.parent.iterdir()}

    def refuses(self, code, *words):
        before = self.files()
        texts = (word if isinstance(word, str) else json.dumps(word) for word in words)
        message = self.skit("edit", self.path, *texts, status=1).stderr
        assert f"[{code}]" in message
        assert self.files() == before
        return message

    def read(self):
        return json.loads(self.path.read_text())

    def cues(self, index=0):
        return {cue["id"]: cue for cue in self.read()["scenes"][index]["cues"]}

    def by_hand(self, change):
        """As a text editor or a script would, with its own layout."""
        episode = self.read()
        change(episode)
        self.path.write_text(json.dumps(episode, indent=4))
