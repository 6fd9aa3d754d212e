"""The model director and its server: failures, the cache, the key and the address."""

import json
import signal
import socket
import subprocess
import threading

import pytest
from model_stand_in import (
    KEY,
    LAST_SCENE,
    NOTHING,
    SCENE,
    SHRUG,
    StandIn,
    act,
    acts,
    failure,
    silence,
)


def test_a_refusal_is_not_argued_with(direct, api):
    direct(lambda request: request.say("", "content_filter", "refusal"), options=api)
    assert len(direct.requests) == 1
    assert direct.fell_back()


def test_an_answer_that_is_cut_off_is_given_more_room(direct, api):
    cues = direct(lambda request: request.say(NOTHING, "length", "max_tokens"), SHRUG, options=api)
    first, second = (
        request.body["max_tokens" if request.anthropic else "max_completion_tokens"]
        for request in direct.requests
    )
    assert second == 2 * first
    assert "a01g1" in cues


def test_a_busy_server_is_given_the_time_that_it_asks_for(direct):
    cues = direct(failure(429, Retry_After=1), failure(503), SHRUG)
    assert direct.requests[1].arrived - direct.requests[0].arrived >= 1
    assert "a01g1" in cues


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        (failure(401), 1),
        (failure(404), 1),
        (failure(500), 6),
        (failure(429, Retry_After=3600), 2),
        (lambda request: request.send(200, "{}"), 2),
        (silence, 2),
    ],
)
def test_a_server_that_is_plainly_down_is_not_asked_for_every_scene(direct, reply, requests):
    direct.script.write_text(SCENE * 20)
    direct(reply, options=["--model-timeout", 1])
    assert len(direct.requests) == requests
    assert direct.fell_back()
    assert direct.said.count("warning[model.given_up]") == 1


def test_nothing_listening_is_only_a_warning(direct):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        direct(url=f"http://127.0.0.1:{unused.getsockname()[1]}")
    assert direct.fell_back()


@pytest.mark.parametrize("reply", [failure(400), " " * 2**21 + NOTHING], ids=["400", "huge"])
def test_one_bad_request_does_not_cost_the_other_scenes(direct, reply):
    direct.script.write_text(SCENE * 3)
    direct(reply, reply, SHRUG)
    assert direct.said.count("warning[") == 2
    assert direct.output["scenes"][2]["cues"][1]["gesture"] == "shrug"


def test_ctrl_c_does_not_wait_for_the_server(direct, server, skit):
    asked = threading.Event()
    server.replies = [lambda request: (asked.set(), silence(request))]
    with subprocess.Popen([skit, *direct.words()], stdout=subprocess.PIPE, env=skit.env) as run:
        assert asked.wait(60)
        run.send_signal(signal.SIGINT)
        assert run.communicate(timeout=60)[0] == b""
    assert run.returncode == -signal.SIGINT


def test_a_long_scene_goes_in_passages_that_know_what_came_before(direct):
    direct.script.write_text(SCENE + "Ada paces the floor of the kitchen, thinking hard.\n\n" * 30)
    direct(acts(act("a02", "bo", "prop:take", prop="mug"), act("a04", "bo", "exit")), NOTHING)
    beats = [beat for request in direct.requests for beat in request.choices["beat"]]
    assert len(direct.requests) > 2
    assert beats == [cue["id"] for cue in direct.output["scenes"][0]["cues"] if "from" not in cue]
    assert "bo: he, off stage" in direct.requests[-1].question
    assert "mug, held by bo" in direct.requests[-1].question


def test_only_what_has_changed_is_asked_for_again(direct):
    direct.script.write_text(SCENE + LAST_SCENE)
    first = direct("a first try", SHRUG, NOTHING)
    assert direct(failure(500)) == first
    assert not direct.requests

    direct.script.write_text(SCENE + LAST_SCENE.replace("waves", "bows"))
    assert direct() == first
    assert len(direct.requests) == 1


def test_another_model_or_a_damaged_answer_is_asked_afresh(direct):
    direct(SHRUG)
    (kept,) = direct.cache.glob("model/*")
    assert "a01g1" not in direct(options=["--model", "large"])
    kept.write_text('{"acts": [')
    assert "a01g1" not in direct()


def test_bad_answers_are_not_kept_and_nothing_is_without_a_cache(direct):
    direct("no")
    direct(SHRUG, options=["--no-cache"])
    assert not direct.cache.exists()


@pytest.mark.parametrize(
    "reply", [failure(401, f"{KEY} is not a key"), acts(act("a01", KEY, "look"))]
)
def test_a_key_that_the_server_repeats_is_not_shown(direct, reply):
    direct(reply)
    assert direct.fell_back()
    assert "*" * len(KEY) in direct.said
    assert KEY.lower() not in direct.said.lower()


def test_the_key_is_no_part_of_the_cache(direct):
    direct(json.dumps({"$schema": KEY, "acts": []}))
    (kept,) = direct.cache.glob("model/*")
    assert KEY.lower() not in kept.read_text().lower()
    direct(env={"SKIT_MODEL_KEY": "another"})
    assert not direct.requests


def test_the_key_follows_no_redirect_and_passes_no_proxy_in_the_clear(direct):
    with StandIn() as other:
        proxy = {"http_proxy": other.url, "no_proxy": "", "NO_PROXY": ""}
        direct(failure(307, Location=other.url), env=proxy)
        assert not other.requests
    assert direct.fell_back()


def test_no_key_is_sent_but_skits_own(direct):
    direct(env={"SKIT_MODEL_KEY": "", "OPENAI_API_KEY": KEY})
    assert "Authorization" not in direct.requests[0].headers


def test_a_key_with_a_line_break_is_refused(direct):
    direct(env={"SKIT_MODEL_KEY": f"{KEY}\nMore: 1"}, status=1)
    assert "error[model.bad_key]" in direct.said
    assert KEY not in direct.said


@pytest.mark.parametrize("form", ["ftp://{}", "{}", "http://ada:secret@{}", "file://{file}"])
def test_only_a_plain_web_address_is_taken(direct, server, form):
    direct(url=form.format(server.url.removeprefix("http://"), file=direct.script), status=1)
    assert "error[model.bad_url]" in direct.said
    assert "secret" not in direct.said
    assert not direct.requests


def test_there_is_no_default_address_and_no_model_unless_asked_for(direct, skit, server):
    skit("direct", direct.script, "--director", "model", "--model", "tiny", status=2)
    skit("direct", direct.script, "--model-url", server.url, "--model", "tiny", status=2)
    direct(options=["--model-api", "other"], status=2)
    assert not server.requests
