"""A voice program that will not finish a certain line until a test lets it."""

from studio_harness import until
from test_sound import make_sound
from test_voices import stand_in_piper

SCRIPT = """\
INT. DEN - DAY

ADA
Is it tea?

DISSOLVE TO:

EXT. GARDEN - DAY

ADA
Wait for me.
"""


class HeldVoice:
    """Ada's. It holds any line that starts with "Wait"."""

    def __init__(self, folder):
        self.folder = folder
        make_sound(folder / "said.wav", "flite=text=Words")
        self.script, self.env = stand_in_piper(
            folder,
            f"cd {folder}; out=$OLDPWD; n=0\n"
            "while read -r line; do\n"
            "  n=$((n + 1)); cp said.wav $out/$n.wav\n"
            "  case $line in Wait*)\n"
            "    echo $$ >pid; mv pid holding\n"
            "    until [ -e status ]; do sleep 0.02; done\n"
            "    [ $(cat status) = 0 ] || exit 1\n"
            "  esac\n"
            "done",
        )
        self.env["SKIT_PIPER_PATIENCE_SEC"] = "100"
        self.script.write_text(SCRIPT)

    def holder(self):
        """Its process id, once it is holding a line."""
        until((self.folder / "holding").exists, "the held line")
        return int((self.folder / "holding").read_text())

    def release(self, status=0):
        (self.folder / "next").write_text(str(status))
        (self.folder / "next").rename(self.folder / "status")

    def hold_again(self):
        (self.folder / "holding").unlink(missing_ok=True)
        (self.folder / "status").unlink()
