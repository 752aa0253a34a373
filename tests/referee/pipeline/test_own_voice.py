"""Whole games are judged with the referee's real sentences played loudly into the microphone."""

from pathlib import Path

from bench.games.own_voice.games import calls_in, own_words, talked_over
from referee.games.registry import GAMES
from referee.pipeline.log import read_recorded_log
from referee.pipeline.source import open_source

RECORDINGS = Path(__file__).parents[3] / "recordings"


def talked_over_game(name):
    """Returns it with the lines of its log, which was made when the referee was silent."""
    folder = RECORDINGS / name
    quiet = read_recorded_log(open_source(GAMES, folder, None, print).game, folder, print).lines
    return talked_over(folder, quiet, "en"), quiet


def test_players_called_cat_and_pizza_get_no_word_or_foul_from_the_referees_voice():
    game, quiet = talked_over_game("demo")
    said = [each.text for each in game.spoken]
    assert said[0] == "Cat, by 122 milliseconds."
    assert said[2:] == ["Cat: false slap.", "Taco wins!"]
    told = game.judged(is_told=True)
    assert own_words(told, quiet, game.spoken) == []
    assert calls_in(told) == calls_in(quiet)
    assert own_words(game.by_ear().judged(is_told=False), quiet, game.spoken)


def test_a_game_of_taboo_gets_no_word_or_buzz_from_the_referees_voice():
    game, quiet = talked_over_game("taboo-en")
    assert {"Time is up.", "Buzz: quiet.", "Buzz: teeth."} <= {each.text for each in game.spoken}
    told = game.judged(is_told=True)
    assert own_words(told, quiet, game.spoken) == []
    # The ear may ask who said a word of the table's own, as it may in any game.
    assert [call for call in calls_in(told) if call[0] != "suggestion"] == calls_in(quiet)
    assert own_words(game.until(26.0).judged(is_told=False), quiet, game.spoken)
