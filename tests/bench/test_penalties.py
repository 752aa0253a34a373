from bench.penalties.logs import SenseFailures, failing_log
from bench.penalties.scoring import judged, score_penalties
from engine.events import Din, Suggestion, TakesPile, Word
from simulator.scripts.games import StagedTurn, stage_script
from simulator.scripts.messy import messy_script

PLAYS = (
    StagedTurn("goat"),
    StagedTurn("pizza", foul="no_word"),
    StagedTurn("cat"),
    StagedTurn("goat", foul="missed_turn"),
)
SCRIPT = stage_script(PLAYS, players=("Ana", "Ben", "Cleo"), deal=5)


def test_scripted_silences_are_called_when_nothing_is_lost():
    score = judged(SCRIPT, failing_log(SCRIPT, SenseFailures(lost_flips=0)))
    assert score.called == score.true == {"no_word": 1, "missed_turn": 1}
    assert (score.flips, score.false_calls, score.false_suggestions) == (3, {}, {})


def test_the_score_notices_the_wrong_player_name_or_time():
    t = SCRIPT.outcomes[0].t
    rulings = [
        TakesPile(t, "Ana", 2, "no_word"),
        TakesPile(t, "Ben", 2, "flinch"),
        Suggestion(t + 9, "Ben", "no_word"),
        Suggestion(t, "Ben", "no_word"),
    ]
    score = score_penalties(SCRIPT, rulings)
    assert score.false_calls == {"no_word": 1, "flinch": 1}
    assert (score.called, score.suggested) == ({}, {"no_word": 1})
    assert score.false_suggestions == {"no_word": 1}


def test_a_lost_word_leaves_no_trace_and_a_drowned_one_a_din():
    for failures, dins in ((SenseFailures(lost_words=1), 0), (SenseFailures(drowned_words=1), 2)):
        kinds = [type(event) for event in failing_log(SCRIPT, failures)]
        assert (kinds.count(Word), kinds.count(Din)) == (0, dins)


def test_a_silent_break_passes_for_a_missed_turn():
    script = messy_script(0, players=3, max_seconds=200, foul_rate=0, break_share=0.3)
    score = judged(script, failing_log(script, SenseFailures()))
    assert score.false_calls["missed_turn"] and score.false_suggestions["missed_turn"]
