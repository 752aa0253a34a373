import numpy as np
import pytest

from simulator.motion.choreography import Choreography
from simulator.optics.camera import choose_camera
from simulator.people.players import seat_players
from simulator.scripts.acts import (
    ScriptedErrand,
    ScriptedFlinch,
    ScriptedGather,
    ScriptedSlap,
    SlapStyle,
)
from simulator.scripts.drills import GAP_BANDS_S, RacePlan, foul_drill, race_drill


def acted(script):
    camera = choose_camera(script.seed)
    return Choreography(script, seat_players(script.seed, script.players, camera), camera.position)


@pytest.mark.parametrize("band", GAP_BANDS_S)
@pytest.mark.parametrize("players", [2, 8])
def test_the_last_two_hands_are_as_close_as_was_asked(band, players):
    script = race_drill(players, players, [RacePlan(band)])
    *_, before, last = slaps = [act for act in script.acts if isinstance(act, ScriptedSlap)]
    assert sorted(slap.player for slap in slaps) == sorted(script.players)
    assert band[0] <= last.t - before.t <= band[1]
    assert script.outcomes[0].player == last.player


@pytest.mark.parametrize("style", SlapStyle)
def test_every_kind_of_slap_moves_until_its_time_and_then_lies_on_the_pile(style):
    strokes = acted(race_drill(3, 3, [RacePlan(GAP_BANDS_S[0], style)])).strokes
    styled = [(slap, hand) for slap, hand in strokes if slap.style is style]
    assert len(styled) == {SlapStyle.PLAIN: 3, SlapStyle.TWO_HANDED: 2}.get(style, 1)
    for slap, hand in styled:
        before, landed, after = (hand.track.at(slap.t + dt)[:3] for dt in (-0.015, 0, 0.015))
        assert np.linalg.norm(landed - before) > max(0.01, 3 * np.linalg.norm(after - landed))
        assert np.linalg.norm(landed[:2]) < 0.11


def test_a_loser_who_scoops_does_not_slap():
    script = race_drill(1, 4, [RacePlan(GAP_BANDS_S[0], scoop=True)])
    own = [type(act) for act in script.acts if act.player == script.outcomes[0].player]
    assert ScriptedGather in own
    assert ScriptedSlap not in own


def test_a_flinch_stays_in_the_air_and_an_errand_is_not_in_the_truth():
    script = foul_drill(3, 3, 9, None)
    errands = sum(isinstance(act, ScriptedErrand) for act in script.acts)
    assert len(script.observations()) - 1 == len(script.acts) - errands < len(script.acts)
    flinches = [
        (act, hand) for act, hand in acted(script).strokes if isinstance(act, ScriptedFlinch)
    ]
    assert min(hand.track.at(flinch.stops)[2] for flinch, hand in flinches) >= 0.05
