"""skit mcp, with the official Python SDK as its client."""

import asyncio
import base64
import itertools
import json
import shutil
import statistics
import struct
import subprocess

import pytest
from mcp_wire import MODERN, files_in, long_film, wait_until

mcp = pytest.importorskip("mcp")

GENERATIONS = [("legacy", "2025-11-25"), ("auto", MODERN)]
EPISODE = {"episode": "kettle.episode.json"}


def connect(skit, root, mode):
    cache = skit.env["XDG_CACHE_HOME"] + "/skit"
    args = ["mcp", "--root", str(root), "--cache", cache]
    server = mcp.StdioServerParameters(command=str(skit), args=args, env=skit.env)
    return mcp.Client(server, mode=mode, read_timeout_seconds=300)


async def call(client, name, arguments, **options):
    result = await client.call_tool(name, arguments, **options)
    assert not result.is_error, result
    return result


def heights_in(strip):
    """How far above his landing the Chief is in each of a strip's eight frames, by his red suit.

    The camera steps back for a higher float, so the unit is the suit's own size."""
    png = base64.b64decode(strip.content[0].data)
    width, height = struct.unpack(">II", png[16:24])
    decode = ["ffmpeg", "-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    rgb = subprocess.check_output(decode, input=png)

    def pixel(x, y):
        at = 3 * (y * width + x)
        return rgb[at : at + 3]

    def is_suit(red, green, blue):
        return red > 190 and green < 0.5 * red and blue < 0.4 * red

    # The paper and the labels are grey.
    bands = itertools.groupby(range(height), lambda y: len(set(pixel(width // 5, y))) > 1)
    rows = [ys for ys in (list(ys) for coloured, ys in bands if coloured) if len(ys) > height / 8]
    suits = [
        [y - ys[0] for y in ys for x in xs if is_suit(*pixel(x, y))]
        for ys in rows
        for xs in (range(column * width // 4, (column + 1) * width // 4) for column in range(4))
    ]
    landed = statistics.median(suits[7])
    return [(landed - statistics.median(ys or [0])) / len(suits[7]) ** 0.5 for ys in suits]


async def raise_the_float(client, folder):
    await call(client, "direct_script", {"script": "kettle.fountain"})
    (scene,) = (await call(client, "read_outline", EPISODE)).structured_content["scenes"]
    (cue,) = (cue["id"] for cue in scene["cues"] if cue["type"] == "float")

    before = await call(client, "see_strip", EPISODE | {"cue": cue})
    raised = {"op": "set_float", "id": cue, "heightM": 1, "landing": "settle"}
    await call(client, "edit_episode", EPISODE | {"ops": [raised]})
    after = await call(client, "see_strip", EPISODE | {"cue": cue})
    assert after.structured_content["cue"]["landing"] == "settle"
    low, high = heights_in(before), heights_in(after)
    # A metre against a foot, less what the ceiling takes and the squash of a drop adds.
    hang_low, hang_high = statistics.mean(low[2:6]), statistics.mean(high[2:6])
    assert 1.6 < hang_high / hang_low < 4
    # Just before the end, one who drops is still well up, and one who settles is all but down.
    assert low[6] / hang_low > 0.35 > high[6] / hang_high

    sound = {"op": "add_cue", "type": "sound", "id": "boing", "sound": "boing", "at": {"with": cue}}
    await call(client, "edit_episode", EPISODE | {"ops": [sound]})
    saved = (folder / "kettle.episode.json").read_bytes()
    removal = {"op": "set_float", "id": cue, "remove": True}
    refusal = await client.call_tool("edit_episode", EPISODE | {"ops": [removal]})
    assert refusal.is_error
    assert "boing" in refusal.content[0].text
    assert (folder / "kettle.episode.json").read_bytes() == saved


@pytest.mark.parametrize(("mode", "version"), GENERATIONS)
def test_an_assistant_raises_the_float_sees_it_and_renders(skit, kettle, tmp_path, mode, version):
    shutil.copytree(kettle.parent, tmp_path, dirs_exist_ok=True)
    progress = []

    async def note(done, total, _message):
        progress.append(done / total)

    async def work():
        async with connect(skit, tmp_path, mode) as client:
            assert client.protocol_version == version
            assert "direct_script" in client.instructions
            assert "edit_episode" in [tool.name for tool in (await client.list_tools()).tools]
            await raise_the_float(client, tmp_path)
            film = EPISODE | {"size": "320x180", "draft": True}
            await call(client, "render", film, progress_callback=note)
            return (await call(client, "read_outline", EPISODE)).structured_content["frames"]

    frames = asyncio.run(work())
    assert progress == sorted(set(progress))
    assert progress[0] < progress[-1] == 1
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", tmp_path / "kettle.mp4"]
    video, audio, *_ = json.loads(subprocess.check_output(probe))["streams"]
    assert (int(video["nb_frames"]), audio["codec_type"]) == (frames, "audio")


@pytest.mark.parametrize("mode", ["legacy", MODERN])
def test_a_render_that_the_client_gives_up_leaves_no_file(skit, tmp_path, mode):
    async def work():
        drawing = asyncio.Event()

        async def note(_done, _total, message):
            if message.startswith("frames"):
                drawing.set()

        async with connect(skit, tmp_path, mode) as client:
            render = asyncio.create_task(
                client.call_tool("render", long_film(tmp_path, 3), progress_callback=note)
            )
            await asyncio.wait_for(drawing.wait(), 120)
            await call(client, "list_stock", {"kind": "sets"})
            render.cancel()
            await asyncio.to_thread(wait_until, lambda: files_in(tmp_path) == ["long.episode.json"])
            with pytest.raises(mcp.MCPError) as unknown:
                await client.call_tool("make_tea", {})
            assert unknown.value.code == -32602

    asyncio.run(work())
