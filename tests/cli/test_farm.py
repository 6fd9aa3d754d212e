"""`skit farm` on a real Slurm of one node, which the tests start on loopback with its own key."""

import contextlib
import ipaddress
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

SIZE = ("--size", "128x72")
SCRIPT = """\
INT. DEN - DAY

[[music: Theme]]

ADA
Is it tea?

EXT. GARDEN - DAY

BO
No.

INT. HALL - DAY

ADA
Good.
"""
AWKWARD = 'it\'s $(touch ran) `touch ran` "100%j" é\n#SBATCH --hold'
CONFIG = """\
ClusterName=skit
SlurmctldHost={host}
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser={user}
SlurmdUser={user}
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
TaskProlog={folder}/prolog
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
ReturnToService=2
NodeName=node NodeHostname={host} CPUs=3
PartitionName=closed Nodes=node Default=YES State=INACTIVE
PartitionName=render Nodes=node
"""
# A test leaves a file in faults/ to stall a task once, or take its driver away once or for good.
PROLOG = """\
#!/bin/sh
cd {folder}/faults
task=${{SLURM_ARRAY_TASK_ID:-join}}
echo "$task" >>../started
if mv "stall-$task" "stalled-$task"; then echo "$SLURM_JOB_ID" >"stalled-$task"; sleep 60; fi
if rm "fail-$task" || [ -e "broken-$task" ]; then echo export VK_ICD_FILENAMES=/none.json; fi
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def free_ports(address):
    with socket.create_server((address, 0)) as first, socket.create_server((address, 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self.faults = folder, folder / "faults"
        self.env = {"SLURM_CONF": str(folder / "slurm.conf")}

    def __call__(self, *command):
        env = {"PATH": os.environ["PATH"], **self.env}
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False).stdout

    def stalled_job(self, task):
        note = self.faults / f"stalled-{task}"
        return until(lambda: note.exists() and note.read_text().strip())

    def started(self):
        return sorted((self.folder / "started").read_text().split())

    def empty(self):
        self("scancel", "--partition=render")
        until(lambda: not self("squeue", "--noheader"))


@pytest.fixture(scope="module")
def cluster():
    path = f"{os.environ['PATH']}:/usr/sbin"
    tools = {
        name: shutil.which(name, path=path) for name in ("munged", "slurmctld", "slurmd", "sbatch")
    }
    if not all(tools.values()):
        pytest.skip("Slurm is not installed: apt install slurmctld slurmd slurm-client munge")
    # Slurm listens either everywhere or at the address of the machine's name.
    host = socket.gethostname()
    address = None
    with contextlib.suppress(OSError):
        address = socket.gethostbyname(host)
    if not address or not ipaddress.ip_address(address).is_loopback:
        pytest.skip("this machine's name is not on loopback, so Slurm would be open to the network")

    with contextlib.ExitStack() as stack:
        # Its name is short, since a socket's path has to be.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        slurm = Cluster(folder)
        user = pwd.getpwuid(os.getuid()).pw_name
        settings = {"host": host, "ports": free_ports(address), "folder": folder, "user": user}
        (folder / "slurm.conf").write_text(CONFIG.format(**settings))
        for name, text in (("prolog", PROLOG.format(**settings)), ("key", os.urandom(32).hex())):
            (folder / name).write_text(text)
            (folder / name).chmod(0o700)
        for name in ("state", "spool"):
            (folder / name).mkdir()

        def start(name, *options):
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            daemon = subprocess.Popen(
                [tools[name], *options], env=slurm.env, cwd=folder, stdout=log, stderr=log
            )
            stack.enter_context(daemon)
            stack.callback(daemon.terminate)

        files = [f"--{name}-file={folder}/{name}" for name in ("key", "pid", "seed")]
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        until((folder / "munge.socket").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node")
        until(lambda: slurm("sinfo", "--noheader", "--partition=render", "--format=%t") == "idle\n")
        yield slurm


@pytest.fixture
def slurm(cluster):
    cluster.faults.mkdir()
    (cluster.folder / "started").write_text("")
    yield cluster
    cluster.empty()
    shutil.rmtree(cluster.faults)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / AWKWARD
    folder.mkdir()
    (folder / "tea.fountain").write_text(SCRIPT)
    (folder / "show.json").write_text('{"music": [{"id": "theme", "file": "theme.wav"}]}')
    tone = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "theme.wav"]
    subprocess.run(tone, cwd=folder, check=True)
    return folder


def farm(*options):
    return ["farm", "tea.fountain", "-o", "out/tea.mp4", "--cache", "cache", *SIZE, *options]


def start_waiting(skit, slurm, folder, *options):
    return subprocess.Popen(
        [skit, *farm("--partition", "render", "--wait", *options)],
        env={**skit.env, **slurm.env},
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def cold(skit, folder, *options):
    skit("render", "tea.fountain", "-o", "cold.mp4", "--no-cache", *SIZE, *options, cwd=folder)
    return (folder / "cold.mp4").read_bytes()


def test_a_killed_task_and_a_failed_one_run_again_and_the_film_is_a_cold_renders(
    skit, slurm, folder
):
    (slurm.faults / "stall-2").touch()
    (slurm.faults / "fail-3").touch()
    with start_waiting(skit, slurm, folder, "--tasks", "3", "--subtitles") as waiting:
        slurm("scancel", "--signal=KILL", slurm.stalled_job(2))
        assert (waiting.communicate()[1], waiting.returncode) == ("", 0)
    assert slurm.started() == ["1", "2", "2", "3", "3", "join", "join"]
    assert (folder / "out" / "tea.mp4").read_bytes() == cold(skit, folder, "--subtitles")
    [log] = folder.glob("out/tea.mp4.farm-*/logs/task-3.log")
    assert "render.no_vulkan" in log.read_text()
    assert not list(folder.parent.rglob("ran"))


def test_a_task_that_keeps_failing_stops_the_join_with_its_segments_names(skit, slurm, folder):
    folder = folder.rename(folder.with_name("back\\slash %j"))
    (slurm.faults / "broken-2").touch()
    with start_waiting(skit, slurm, folder, "--tasks", "2", "--tries", "2") as waiting:
        said = waiting.communicate()[1]
    assert waiting.returncode == 1
    assert slurm.started() == ["1", "2", "2", "join", "join"]
    assert not (folder / "out" / "tea.mp4").exists()
    shard = ["render", "tea.fountain", "--cache", "cache", *SIZE, "--shard", "2/2", "--stats"]
    missing = skit.json(*shard, cwd=folder)["encoded"]
    assert said.count("error[join.missing_segment]") == len(missing) > 0
    assert all(segment["name"] in said for segment in missing)


def test_stopping_the_wait_cancels_the_jobs(skit, slurm, folder):
    (slurm.faults / "stall-1").touch()
    with start_waiting(skit, slurm, folder) as waiting:
        slurm.stalled_job(1)
        waiting.send_signal(signal.SIGINT)
    until(lambda: not slurm("squeue", "--noheader"))
    assert slurm.started() == ["1"]


def test_slurms_refusal_is_passed_on_and_leaves_nothing(skit, slurm, folder):
    said = skit(*farm("--partition", AWKWARD), env=slurm.env, cwd=folder, status=1).stderr
    assert "error[farm.refused]" in said
    assert "invalid partition" in said
    assert not os.listdir(folder / "out")
    assert not list(folder.parent.rglob("ran"))


def test_the_scripts_of_a_dry_run_make_the_film_with_no_slurm(skit, folder):
    printed = skit(*farm("--dry-run", "--scene", 2, "--draft"), cwd=folder).stdout
    [jobs] = folder.glob("out/tea.mp4.farm-*")
    assert all((jobs / name).read_text() in printed for name in ("submit.sh", "task.sh", "join.sh"))
    for name in ("task.sh", "join.sh"):
        subprocess.run(
            ["sh", jobs / name], env={**skit.env, "SLURM_ARRAY_TASK_ID": "1"}, check=True
        )
    assert (folder / "out" / "tea.mp4").read_bytes() == cold(skit, folder, "--scene", 2, "--draft")


def test_without_slurm_it_says_so(skit, folder):
    said = skit(*farm(), env={"PATH": str(folder / "none")}, cwd=folder, status=1).stderr
    assert "error[farm.no_slurm]" in said
    assert not os.listdir(folder / "out")


@pytest.mark.parametrize(
    "options", ["--tasks 0", "--tries x", "--no-cache", "--sbatch other.sh", "--wait --dry-run"]
)
def test_options_that_make_no_sense_are_bad_usage(skit, tmp_path, options):
    skit(*farm(*options.split()), cwd=tmp_path, status=2)
