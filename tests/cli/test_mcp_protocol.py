"""skit mcp on the wire: both generations, bad messages, order, cancelling and shutting down."""

import os
import signal
import subprocess

import pytest
from mcp_wire import (
    CAPABILITIES_KEY,
    META,
    MODERN,
    SCRIPT,
    VERSION_KEY,
    Wire,
    cancellation,
    files_in,
    long_film,
    request,
    tool_call,
    wait_until,
)


@pytest.fixture
def wire(skit, tmp_path):
    with Wire(skit, tmp_path) as running:
        yield running


def initialize(wire, version):
    return wire.ask(request(0, "initialize", protocolVersion=version, capabilities={}))["result"]


@pytest.mark.parametrize("version", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
def test_a_handshake_agrees_on_the_clients_version(wire, version):
    assert initialize(wire, version)["protocolVersion"] == version
    wire.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
    assert list(wire.ask(request(1, "tools/list"))["result"]) == ["tools"]


@pytest.mark.parametrize("version", ["1999-01-01", MODERN])
def test_a_handshake_offers_the_newest_version_that_has_one(wire, version):
    assert initialize(wire, version)["protocolVersion"] == "2025-11-25"


def test_a_request_with_its_own_version_needs_no_handshake(wire):
    found = wire.ask(request(1, "server/discover", _meta=META))["result"]
    assert MODERN in found["supportedVersions"]
    assert found["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "skit"
    for result in found, wire.ask(request(2, "tools/list", _meta=META))["result"]:
        assert (result["resultType"], result["cacheScope"]) == ("complete", "public")
        assert result["ttlMs"] > 0
    assert wire.result("list_stock", kind="gaits")["resultType"] == "complete"


def test_an_unknown_version_is_told_the_known_ones(wire):
    error = wire.ask(request(1, "tools/list", _meta=META | {VERSION_KEY: "2099-01-01"}))["error"]
    assert (error["code"], error["data"]["requested"]) == (-32022, "2099-01-01")
    assert MODERN in error["data"]["supported"]


BAD_MESSAGES = [
    (b"{not json\n", None, -32700),
    (b'{"jsonrpc": "2.0", "id": 1, "method": "\xff"}\n', None, -32700),
    (b"[" * 100000 + b"\n", None, -32700),
    (b'"' + b"x" * (33 << 20) + b'"\n', None, -32600),
    (7, None, -32600),
    ([], None, -32600),
    ([request(1, "ping")], None, -32600),
    ({"id": 1, "method": "ping"}, 1, -32600),
    ({"jsonrpc": "2.0", "id": "a"}, "a", -32600),
    (request(None, "ping"), None, -32600),
    (request(1.5, "ping"), None, -32600),
    (request(1, "resources/list", _meta=META), 1, -32601),
    (request(1, "ping") | {"params": [1]}, 1, -32602),
    (request(1, "initialize"), 1, -32602),
    (request(1, "tools/list"), 1, -32602),
    (request(1, "tools/list", _meta={VERSION_KEY: MODERN}), 1, -32602),
    (request(1, "tools/list", _meta={VERSION_KEY: 2026, CAPABILITIES_KEY: {}}), 1, -32602),
    (request(1, "tools/list", cursor="next", _meta=META), 1, -32602),
    (request(1, "tools/call", _meta=META), 1, -32602),
    (tool_call(1, "make_tea", {}), 1, -32602),
    (tool_call(1, "check", []), 1, -32602),
]


def test_each_bad_message_gets_its_error_and_the_server_carries_on(wire):
    for message, number, code in BAD_MESSAGES:
        answer = wire.ask(message)
        assert (answer["id"], answer["error"]["code"]) == (number, code), repr(message)[:80]
    assert wire.ask(request(2**53, "ping")) == {"jsonrpc": "2.0", "id": 2**53, "result": {}}


def test_notifications_answers_and_blank_lines_are_not_answered(wire):
    wire.send(
        {"jsonrpc": "2.0", "method": "notifications/unheard_of"},
        {"jsonrpc": "2.0", "method": "ping"},
        {"jsonrpc": "2.0", "id": 1, "result": {}},
        cancellation(99),
        b"\n \r\n",
    )
    assert wire.finish() == []


def test_a_message_may_come_in_pieces_and_end_as_it_likes(wire):
    wire.send(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\r\n{"jsonrpc": "2.0", ')
    assert wire.receive()["id"] == 1
    wire.send(b'"id": 2, "method": "ping"}')
    assert [answer["id"] for answer in wire.finish()] == [2]


def test_a_batch_is_answered_as_one_in_the_version_that_has_batches(wire):
    initialize(wire, "2025-03-26")
    call = request(2, "tools/call", name="list_stock", arguments={"kind": "gaits"})
    answers = wire.ask([request(1, "ping"), call, cancellation(99), 7])
    by_id = {answer["id"]: answer for answer in answers}
    assert by_id.keys() == {1, 2, None}
    assert "sneak" in by_id[2]["result"]["content"][0]["text"]
    wire.send([cancellation(99)])
    assert wire.finish() == []


def test_calls_sent_all_at_once_take_effect_in_order(wire):
    episode = {"episode": "untitled.episode.json"}
    rewrite = episode | {"ops": [{"op": "set_line", "id": "d01", "text": "Let go."}]}
    wire.send(
        tool_call(1, "direct_script", {"text": SCRIPT}),
        tool_call(2, "read_outline", episode),
        tool_call(3, "edit_episode", rewrite),
        tool_call(4, "read_outline", episode),
    )
    texts = {answer["id"]: answer["result"]["content"][0]["text"] for answer in wire.finish()}
    assert "Hold on." in texts[2]
    assert "Let go." in texts[4]


def start_long_render(wire, folder):
    wire.send(tool_call("long", "render", long_film(folder), progressToken=7))
    assert wire.receive()["params"]["progressToken"] == 7
    while wire.receive()["params"]["message"].startswith("voices"):
        pass


def answer_to(wire, message):
    """Past any progress."""
    wire.send(message)
    return next(answer for answer in iter(wire.receive, None) if "id" in answer)


def test_a_render_holds_nothing_up_and_once_cancelled_says_and_leaves_nothing(wire, tmp_path):
    (tmp_path / "long.mp4").write_text("the last cut")
    start_long_render(wire, tmp_path)
    assert answer_to(wire, tool_call(1, "list_stock", {"kind": "gaits"}))["id"] == 1
    assert answer_to(wire, tool_call("long", "find_files", {}))["error"]["code"] == -32600

    wire.send(cancellation("long"))
    assert answer_to(wire, request(2, "ping"))["id"] == 2
    wait_until(lambda: not wire.workers())
    assert wire.finish() == []
    assert files_in(tmp_path) == ["long.episode.json", "long.mp4"]
    assert (tmp_path / "long.mp4").read_text() == "the last cut"


def test_a_call_cancelled_while_it_waits_never_runs(wire, tmp_path):
    first = tool_call(1, "direct_script", {"text": SCRIPT, "script": "a.fountain"})
    second = tool_call(2, "direct_script", {"text": SCRIPT, "script": "b.fountain"})
    wire.send(first, second, cancellation(2))
    assert [answer["id"] for answer in wire.finish()] == [1]
    assert not (tmp_path / "b.fountain").exists()


def test_the_end_of_the_input_stops_a_long_render(wire, tmp_path):
    start_long_render(wire, tmp_path)
    assert wire.finish()[-1]["result"]["isError"]
    assert files_in(tmp_path) == ["long.episode.json"]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_server_that_is_killed_leaves_no_render_behind(wire, tmp_path, stop):
    start_long_render(wire, tmp_path)
    wire.process.send_signal(stop)
    wait_until(lambda: files_in(tmp_path) == ["long.episode.json"])


def test_a_call_that_crashes_is_an_error_and_the_server_carries_on(wire, tmp_path):
    start_long_render(wire, tmp_path)
    os.kill(*wire.workers(), signal.SIGKILL)
    answer = next(answer for answer in iter(wire.receive, None) if "id" in answer)
    assert answer["result"]["structuredContent"]["diagnostics"][0]["code"] == "call.failed"
    assert wire.call("find_files")["files"] == ["long.episode.json"]


def test_what_a_library_prints_stays_off_standard_output(skit, tmp_path):
    (tmp_path / "a.fountain").write_text(SCRIPT)
    chatty = {"G_MESSAGES_DEBUG": "all", "FC_DEBUG": "1024", "VK_LOADER_DEBUG": "all"}
    with Wire(skit, tmp_path, env=chatty) as wire:
        wire.send(tool_call(1, "see_strip", {"episode": "a.fountain"}))
        (answer,) = wire.finish()
    assert answer["result"]["content"][0]["type"] == "image"


def test_a_root_that_is_no_folder_is_refused_at_once(skit, tmp_path):
    assert "root.no_folder" in skit("mcp", "--root", tmp_path / "none", status=1).stderr
    assert "--root" in skit("mcp", cwd="/", status=2).stderr


def test_a_client_that_stops_listening_ends_the_server(skit, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([skit, "mcp"], cwd=tmp_path, **pipes) as server:
        server.stdout.close()
        assert server.wait(60) == 0
