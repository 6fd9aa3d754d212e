"""The model director, against a stand-in server on loopback that answers as each test tells it."""

import json
import random
import signal
import socket
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonschema
import pytest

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


@pytest.fixture
def server():
    with StandIn() as stand_in:
        yield stand_in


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


@pytest.fixture
def direct(skit, server, tmp_path):
    return Director(skit, server, tmp_path)


@pytest.fixture(params=["openai", "anthropic"])
def api(request):
    return ["--model-api", request.param]


def lines_of(episode):
    cues = [cue for scene in episode["scenes"] for cue in scene["cues"]]
    return [cue for cue in cues if cue["type"] == "line"]


FLIGHT = acts(
    act("d01", "ada", "expression:worried"),
    act("a02", "ada", "walk:sneak", target="bo"),
    act("a02", "ada", "prop:give", target="bo", prop="mug"),
    act("a03", "(everyone)", "float", amount=45),
    act("a03", "bo", "drift:spin", amount=2),
    act("a04", "-", "sound:thud"),
    act("a04", "-", "land:drop"),
)


def test_acts_become_cues_of_their_paragraph(direct, api):
    cues = direct(FLIGHT, options=api)
    walk, give = cues["a02w1"], cues["a02h1"]
    assert direct.said == ""
    assert (walk["character"], walk["to"], walk["gait"]) == ("ada", "bo", "sneak")
    assert (walk["from"], walk["sourceLine"], walk["at"]) == ("a02", 9, {"with": "a02"})
    assert walk["key"] == cues["a02"]["key"] + ".w1"
    assert (give["action"], give["target"], give["at"]) == ("give", "bo", {"after": "a02w1"})
    assert cues["d01x1"]["expression"] == "worried"
    assert lines_of(direct.output) == lines_of(direct.heuristic)


def test_a_float_goes_wide_and_lands_on_its_thud(direct):
    cues = direct(FLIGHT)
    assert (cues["a03u1"]["heightM"], cues["a03u1"]["until"]) == (0.45, "a04s1")
    assert cues["a03v1"]["spin"] == 2
    assert direct.output["schemaVersion"] == "1.11"
    (wide,) = direct.output["scenes"][0]["shots"]
    assert (wide["size"], wide["at"]["with"]) == ("LS", "a03u1")

    timed = direct(command="compile", options=["--strict"])
    assert timed["a03u1"]["endFrame"] == timed["a04s1"]["startFrame"] >= timed["d03"]["endFrame"]


def test_a_car_brings_its_driver_on_and_takes_them_off(direct):
    direct.script.write_text(
        "EXT. PARK - DAY\n\nA car pulls up, ADA at the wheel.\n\nOff it goes.\n"
    )
    answer = acts(
        act("a01", "ada", "move:arrive", prop="car"),
        act("a02", "-", "move:leave", prop="car", amount=1),
    )
    cues = direct(answer)
    assert (cues["a01m1"]["characters"], cues["a02m1"]["fast"]) == (["ada"], True)
    direct(answer, command="compile", options=["--strict"])


def test_a_float_that_is_never_landed_outlasts_the_last_line(direct):
    direct.script.write_text(SCENE + "BO\nStill up here.\n")
    timed = direct(acts(act("a03", "bo", "float")), command="compile", options=["--strict"])
    assert timed["a03u1"]["endFrame"] >= timed["d04"]["endFrame"]


def test_the_model_is_told_the_scene_and_held_to_its_names(direct, api):
    direct(options=api)
    (request,) = direct.requests
    brief = request.body["system"] if request.anthropic else request.body["messages"][0]["content"]
    assert "Use float only when" in brief
    assert "drift:toward" in brief
    assert 'd01 ada (nervous) says "Is it safe?"' in request.question
    assert "mug, held by ada" in request.question
    assert request.body["model"] == "tiny"
    assert request.choices["who"] == ["-", "(everyone)", "ada", "bo"]
    assert {"float", "drift:away", "land:settle", "gesture:wave"} <= set(request.choices["does"])
    assert ("maxItems" in json.dumps(request.schema)) != request.anthropic
    assert "minimum" not in json.dumps(request.schema)
    jsonschema.validate(json.loads(FLIGHT), request.schema)


@pytest.mark.parametrize(
    ("path", "posted", "header"),
    [
        ("", "/v1/chat/completions", "Authorization"),
        ("/api/v1/", "/api/v1/chat/completions", "Authorization"),
        ("/v1/chat/completions?v=2", "/v1/chat/completions?v=2", "Authorization"),
        ("/v1/messages", "/v1/messages", "x-api-key"),
    ],
)
def test_the_address_says_where_to_post_and_in_which_api(direct, server, path, posted, header):
    direct(url=server.url + path)
    (request,) = direct.requests
    assert request.path == posted
    assert [name for name, value in request.headers.items() if KEY in value] == [header]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("Certainly! Here it is:", "not valid JSON"),
        ("[]", "must be an object"),
        (acts(act("a01", "adda", "look")), "adda"),
        (acts(act("a01", "ada", "gesture:moonwalk")), "moonwalk"),
        (acts(act("a99", "ada", "look")), "a99"),
        (acts(act("d01", "ada", "look", text="Other words.")), "text"),
        (acts({"beat": "d01", "who": "bo", "does": "line"}), "line"),
        (acts(act("a01", "ada", "float", amount=9000)), "9000"),
        (acts(*[act("a01", "ada", "look")] * 99), "limit"),
        (acts(act("a01", "-", "walk")), "needs somebody"),
        (acts(act("a01", "ada", "prop:take")), "needs a prop"),
        (acts(act("a01", "ada", "prop:give", prop="mug", target="ada")), "somebody else"),
        (acts(act("a01", "ada", "use:open", target="bo")), "door"),
        (acts(act("a01", "ada", "drift:spin")), "on the floor"),
        (acts(act("a01", "ada", "float"), act("a02", "ada", "walk")), "in the air"),
        (acts(act("a01", "bo", "exit"), act("a01", "bo", "look")), "off stage"),
        (acts(act("a02", "bo", "die")), "alive"),
    ],
)
def test_the_model_is_told_what_was_wrong_and_may_put_it_right(direct, answer, told):
    cues = direct(answer, SHRUG, options=["--unplayed", "skip"])
    first, second = direct.requests
    assert told in second.question.removeprefix(first.question)
    assert [cue["id"] for cue in cues.values() if "from" in cue] == ["a01g1"]
    assert direct.said == ""


def test_capitals_and_order_are_forgiven(direct):
    cues = direct(acts(act("a02", "Bo", "Gesture:Nod"), act("A01", "ada", "posture:sit")))
    assert list(cues)[:5] == ["a01", "a01p1", "d01", "a02", "a02g1"]


def test_a_speaker_who_is_sent_off_finishes_the_line_and_comes_back(direct):
    cues = direct(acts(act("d01", "(everyone)", "exit")))
    assert cues["d02e0"]["implied"]
    timed = direct(command="compile", options=["--strict"])
    assert timed["d01e1"]["startFrame"] >= timed["d01"]["endFrame"]
    assert timed["d02e0"]["endFrame"] <= timed["d02"]["startFrame"]


def test_a_mug_that_is_drunk_from_is_picked_up_first(direct):
    put, drink = (
        act("a01", "ada", "prop:put", prop="mug"),
        act("a02", "bo", "gesture:drink", prop="mug"),
    )
    cues = direct(acts(put, drink))
    take = cues["a02h1"]
    assert (take["character"], take["action"], take["implied"]) == ("bo", "take", True)
    assert cues["a02g1"]["at"] == {"after": "a02h1"}


def test_somebody_with_no_more_lines_may_die(direct):
    cues = direct(acts(act("a03", "bo", "wound"), act("a04", "bo", "die")))
    assert (cues["a03k1"]["type"], cues["a04k1"]["type"]) == ("wound", "die")
    assert direct.output["schemaVersion"] == "1.13"


def test_what_the_writer_asks_for_in_notes_stands(direct):
    notes = "[[gesture: ada shrug]] [[shot: CU ada]] [[narrate]]"
    direct.script.write_text(SCENE.replace("BO waits.", f"BO waits. {notes}"))
    cues = direct(acts(act("a01", "bo", "gesture:nod")))
    assert (cues["a01g1"]["gesture"], cues["a01g2"]["gesture"]) == ("shrug", "nod")
    assert cues["a01d1"]["character"] == "narrator"
    assert [shot["size"] for shot in direct.output["scenes"][0]["shots"]] == ["CU"]
    direct(command="compile", options=["--strict"])


def test_action_is_captioned_only_while_neither_director_plays_it(direct):
    direct.script.write_text("INT. HALL - DAY\n\nADA\nSo.\n\nAda alphabetizes the archive.\n")
    assert direct()["a01c1"]["type"] == "caption"
    direct(command="check")
    assert "action.unplayed" in direct.said

    assert "a01c1" not in direct(SHRUG, options=["--model", "large"])
    direct(command="check", options=["--model", "large"])
    assert "action.unplayed" not in direct.said


def test_only_the_scene_that_the_model_fails_at_falls_back(direct):
    direct.script.write_text(SCENE + LAST_SCENE)
    direct("no", "no", "no", acts(act("a01", "cy", "gesture:bow")))
    first, second = direct.output["scenes"]
    assert len(direct.requests) == 4
    assert first == direct.heuristic["scenes"][0]
    assert [cue["gesture"] for cue in second["cues"] if "gesture" in cue] == ["bow"]
    assert direct.said.count("warning[") == 1
    assert "scene.fountain:1: warning[model.fell_back]" in direct.said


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


def test_whatever_is_chosen_from_the_menu_compiles_without_a_warning(direct, kettle):
    rng = random.Random(5)

    def at_random(request):
        families = {}
        for move in request.choices["does"]:
            families.setdefault(move.split(":")[0], []).append(move)
        rows = []
        for _ in range(3):
            row = {name: rng.choice(names) for name, names in request.choices.items()}
            row["does"] = rng.choice(rng.choice(list(families.values())))
            rows.append({**row, "amount": rng.randint(-3, 60), "meanwhile": rng.random() < 0.3})
        request.say(acts(*rows))

    direct.script.write_text(SCENE.replace("KITCHEN", "BRIDGE") * 60)
    show = ["--show", kettle.with_name("show.json")]
    direct(at_random, options=show)
    assert direct.said.count("warning[model.fell_back]") < 30
    assert lines_of(direct.output) == lines_of(direct.skit.json("direct", direct.script, *show))
    episode = direct.script.with_name("random.episode.json")
    episode.write_text(json.dumps(direct.output))
    direct.skit("compile", episode, *show, "--strict")
