"""These tests hold the page's registry of games, and that every message can be translated."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from engine.taboo.setup import DEFAULT_CALLS
from engine.tacocat import FOULS, gestures
from engine.tacocat.call_trust.causes import CAUSES
from engine.tacocat.editions import GESTURES
from referee.devices import faults
from referee.games.taboo.live.draft import CARDS
from referee.games.taboo.web.view import ROLES
from referee.games.tacocat.check import result
from referee.review.replay.why import SENTENCES
from tests.referee.live.running import ROOT
from tests.referee.web.browsing import press, shown
from tests.referee.web.sites import site_of
from vision.setup import advice

STATIC = ROOT / "referee" / "web" / "static"
# Taco Cat's screens lie beside the shared files.
TACOCAT_FILES = {
    STATIC / f"{name}.js"
    for name in [
        "tacocat",
        "setup",
        "play",
        "end",
        "calls",
        "chant",
        "edition",
        "gestures",
        "players",
        "teach",
    ]
}
# The message of such a refusal names its own cause, so no one sentence could translate it.
GENERAL_REFUSALS = {"bad_input", "unknown"}
SNAP_ENTRY = """snap: {
  name: "Snap",
  words: { en: { title: "Snap referee" } },
  styles: ["snap/play.css"],
  screens: () => import("./snap/screens.js"),
},"""
SNAP_SCREENS = """import { h } from "../dom.js";
const screen = () => ({ element: h("p.snap", {}, "Snap!"), show() {} });
export const [screenFor, notices] = [() => screen, () => []];"""


def is_of_a_game(path):
    return path in TACOCAT_FILES or path.relative_to(STATIC).parts[0] in ("taboo", "tacocat")


def blanks(phrases):
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in phrases.items()}


def refusal_codes():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "referee").rglob("*.py"))
    return set(re.findall(r'(?:Refusal|EditionError)\(\s*"(\w+)"', source)) - GENERAL_REFUSALS


@pytest.fixture
def toy_page(page, room):
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        expect(page.locator(".setup")).to_be_visible()
        yield page


def test_only_the_registry_names_a_game_or_imports_its_files():
    files = {path for path in STATIC.rglob("*") if path.suffix in (".js", ".css", ".html")}
    shared = {path for path in files if not is_of_a_game(path)} - {STATIC / "games.js"}
    assert files >= TACOCAT_FILES
    assert STATIC / "replay" / "sentences.js" in shared
    for path in shared:
        text = path.read_text("utf-8")
        imported = [(path.parent / each).resolve() for each in re.findall(r'"(\.\S+\.js)"', text)]
        assert not re.findall("taboo|tacocat", text), path
        assert not list(filter(is_of_a_game, imported)), path


def test_a_third_game_needs_only_its_own_files_and_an_entry(page, room, monkeypatch):
    registry = (STATIC / "games.js").read_text("utf-8")
    files = {
        "games.js": registry.replace("GAMES = {", "GAMES = {" + SNAP_ENTRY),
        "snap/screens.js": SNAP_SCREENS,
        "snap/play.css": ".snap { font-size: 99px; }",
    }

    def serve(route):
        name = route.request.url.split("/", 3)[3]
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        route.fulfill(body=files[name], content_type=kind)

    for name in files:
        page.route(f"**/{name}", serve)
    with room.open(is_deaf=True):
        monkeypatch.setattr(room.session, "plays", "snap")
        with shown(page, lambda guard: site_of(room.session, guard)):
            expect(page.get_by_text("Snap!")).to_have_css("font-size", "99px")
            expect(page.locator("h1")).to_have_text("Snap referee")


def test_a_game_with_no_entry_is_listed_and_replayed_plainly(page, data_folder):
    shutil.copytree(ROOT / "recordings" / "wrong-word", data_folder / "recordings" / "game")
    # A route cannot do this, since Firefox does not give it a request's body.
    page.add_init_script(r"""
      const real = fetch;
      window.fetch = async (...request) => {
        const answer = await real(...request);
        if (!/\/api\/(recordings|replay\/(calls|verdict))/.test(answer.url)) return answer;
        const text = (await answer.text()).replaceAll('"tacocat"', '"snap"');
        return new Response(text.replaceAll('"foul"', '"false_snap"'), answer);
      };
    """)
    with shown(page, lambda guard: site_of(None, guard)):
        press(page, "Recordings")
        expect(page.locator(".entry .about-game")).to_contain_text("snap · ")
        press(page, "Replay")
        expect(page.locator(".reason")).to_contain_text("Ben: takes pile (wrong word).")
        expect(page.locator(".entry-call b").first).to_have_text("false snap")
        expect(page.locator(".verdict-panel h3")).to_have_text("Who does this call go to?")
        page.locator(".verdict-panel").get_by_role("button", name="Ana").click()
        expect(page.locator(".verdict-panel .outcome")).to_have_text("Overruled: Ana")


def test_the_referee_sends_the_english_and_the_page_translates_it(toy_page, room):
    expect(toy_page.get_by_text(faults.advice_in_words(advice.Advice("dark")))).to_be_visible()
    room.faults["0"] = "busy"
    expect(toy_page.get_by_text(faults.Fault("camera", "0", "busy").sentence)).to_be_visible()
    toy_page.get_by_label("Language").select_option("pt")
    expect(toy_page.get_by_text("A câmera está em uso.")).to_be_visible()


def test_every_language_has_every_phrase_and_message(toy_page):
    layers = toy_page.evaluate("""async () => {
      const [words, games] = await Promise.all([import("./words.js"), import("./games.js")]);
      const { PHRASES } = await import("./phrases.js");
      return [words.LANGUAGES, ...PHRASES, ...games.wordsOfAllGames()];
    }""")
    english = {key for layer in layers for key in layer["en"]}
    needed = [f"deed.{foul}" for foul in FOULS] + [f"cards.{cards}" for cards in CARDS]
    needed += [f"gesture.{name}{how}" for name in GESTURES for how in ("", ".how")]
    needed += [f"{kind}.{rule}" for kind in ("rule", "breach") for rule in DEFAULT_CALLS]
    needed += [f"{kind}.{role}" for kind in ("role", "seating") for role in ROLES]
    needed += [f"calls.{kind}" for kind in ("race", *FOULS)] + [f"cause.{each}" for each in CAUSES]
    lacks = (gestures.TOO_SOON, gestures.HAND_STAYED, gestures.WRONG_GESTURE, gestures.NONE_SEEN)
    needed += [f"rule.{foul}" for foul in FOULS] + [f"deed.{lack}" for lack in lacks]
    assert set(needed) <= english
    for layer in layers:
        assert blanks(layer["en"]).items() <= blanks(layer["pt"]).items()
        assert blanks(layer["pt"]) == blanks(layer["vi"])

    translated = {key: text for layer in layers for key, text in layer["pt"].items()}
    whys = {f"why.{code}": sentence for code, sentence in SENTENCES.items()}
    whys |= {f"finding.{code}": sentence for code, sentence in result.SENTENCES.items()}
    sent = {f"fault.{code}" for code in faults.CODES} | {f"advice.{code}" for code in advice.CODES}
    assert blanks(whys).items() <= blanks(translated).items()
    assert sent <= translated.keys()
    assert not english & {*sent, *whys}
    assert all(faults.advice_in_words(advice.Advice(code)) for code in advice.CODES)
    refusals = {key.rpartition("refusal.")[2] for key in translated if "refusal." in key}
    assert "host_only" in refusal_codes()
    assert refusal_codes() <= refusals
