import signal

import pokeround as pr
import pytest

SLOW_THREAT = (
    "252 Atk Technician Maushold using Population Bomb"
    " + 252 SpA Flutter Mane using Moonblast @ 50%"
)


def test_words_and_a_position_agree():
    said = pr.calc("252+ Atk Band Lando-T", "U-turn", "252 HP Mew")
    assert pr.calc(said.attacks[0].summary).attacks == said.attacks
    state = pr.position("gen9ou", "252+ Atk Band Lando-T using U-turn", "252 HP Mew")
    for where in (state, pr.Battle.from_proto(state)):
        result = pr.calc(where, "U-turn")
        assert (result.attacks, result.knock_out) == (said.attacks, said.knock_out)
    with pytest.raises(pr.Error, match='did you mean "Choice Band"'):
        pr.calc("Choice Bnad Mew", "Pound", "Mew")


def test_all_moves_speed_spread_and_lookup():
    both = pr.all_moves("Mew using Surf", "Garchomp using Earthquake")
    assert [each.attacks[0].move for each in both] == ["Surf", "Earthquake"]
    assert pr.speed("Mew", "Shuckle", field="Trick Room").order[0].speed == 46
    assert pr.spread("gen9ou", "Mew", outspeed="Mew").evs.spe == 4
    assert pr.lookup("Lando-T").base_stats.atk == 145
    assert pr.lookup("Metronome", kind="move").pp == 16
    with pytest.raises(pr.Error, match="needs kind"):
        pr.lookup("Metronome")


def test_a_team_against_a_field(doubles):
    rain, sun = doubles
    result = pr.versus("gen9vgc", rain, [sun])
    for row in result.rows:
        if row.ours and row.max_damage and "(" not in row.summary.split(":")[0]:
            again = pr.calc(row.summary, format="gen9vgc").attacks[0]
            assert again.max_damage == row.max_damage, row.summary
    assert {(row.member, row.opponent) for row in result.rows} == {
        (ours, theirs) for ours in range(6) for theirs in range(6)
    }
    assert pr.tiers("gen9vgc", rain, [sun], ours="Tailwind").tiers[0].speed == 288


@pytest.fixture
def ctrl_c():
    """A shell's background job starts with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
def test_long_work_shows_progress_and_answers_ctrl_c():
    shares = []

    def interrupt(share):
        shares.append(share)
        signal.raise_signal(signal.SIGINT)

    holder = "Rocky Helmet Amoonguss"
    with pytest.raises(KeyboardInterrupt):
        pr.spread(
            "gen9vgc", holder, survive=SLOW_THREAT, seconds=60, progress=interrupt
        )
    assert len(shares) == 1
    assert pr.spread("gen9vgc", holder, survive=SLOW_THREAT, seconds=0.01).gave_up
