import json
import pickle
from pathlib import Path

import pokeround as pr
import pytest

STORED = Path(__file__).parents[3] / "sim/showdown/testdata/version1.textproto"


def play(battle: pr.Battle, steps: int = 2000) -> pr.Battle:
    for _ in range(steps):
        if not battle.over:
            battle.step(battle.choose("p1"), battle.choose("p2"))
    return battle


def test_battle_and_stream_say_the_same(doubles: list[Path]) -> None:
    battle = pr.Battle("gen9doubles", *doubles, seed=5, names=("Ann", "Bo"))
    stream = pr.Stream(seed=5)
    log: list[str] = []
    requests = {}

    def send(line: str) -> list[str]:
        messages = stream.send(line)
        for kind, *lines in (message.split("\n") for message in messages):
            if kind == "update":
                log.extend(lines)
            elif kind == "sideupdate":
                requests[lines[0]] = json.loads(lines[1].removeprefix("|request|"))
        return messages

    send('>start {"formatid":"gen9doubles"}')
    for side, name, team in zip(("p1", "p2"), ("Ann", "Bo"), doubles, strict=True):
        send(f">player {side} " + json.dumps({"name": name, "team": team.read_text()}))
    while not battle.over:
        assert requests == {"p1": battle.request("p1"), "p2": battle.request("p2")}
        choices = battle.choose("p1"), battle.choose("p2")
        battle.step(*choices)
        for side, choice in zip(("p1", "p2"), choices, strict=True):
            last = send(f">{side} {choice}") if choice else []
            ending = last[-1] if last else ""
            if ending.startswith("end\n"):
                input_log = json.loads(ending.removeprefix("end\n"))["inputLog"]
        assert log == battle.showdown_log("split")
    assert battle.request("p1") is None

    # The summary's input plays the battle again.
    stream, log = pr.Stream(seed=6), []
    for line in input_log:
        send(line)
    assert log == battle.showdown_log("split")


def test_each_viewer_and_nicknames() -> None:
    battle = pr.Battle("gen9ou", "Rex (Mew)\n- Tackle", "Snorlax\n- Tackle")
    battle.step("team 1", "team 1")
    assert "|switch|p1a: Rex|Mew|341/341" in battle.showdown_log("p1")
    assert battle.showdown_log(1) == battle.showdown_log("p2")
    assert "|switch|p1a: Rex|Mew|100/100" in battle.showdown_log("p2")
    assert not any("/341" in line or "/461" in line for line in battle.showdown_log())
    with pytest.raises(pr.Error, match="a viewer is one of"):
        battle.showdown_log("p3")  # type: ignore[arg-type]


def test_copies_and_pickles_keep_their_own_history(
    doubles: list[Path], tmp_path: Path
) -> None:
    battle = play(pr.Battle("gen9doubles", *doubles, open_sheets=True), 3)
    before = battle.showdown_log()
    other = play(battle.copy(seed=9))
    assert other.showdown_log()[: len(before)] == before == battle.showdown_log()
    assert pickle.loads(pickle.dumps(other)).showdown_log() == other.showdown_log()
    for name in ("replay.json", "replay.binpb", "replay.textproto"):
        other.save_replay(tmp_path / name)
        again = pr.Battle.from_replay(tmp_path / name)
        assert (again, again.log) == (other, other.log)
        assert again.showdown_log("split") == other.showdown_log("split")
    battle.save_replay(tmp_path / "start.json")
    assert play(pr.Battle.from_replay(tmp_path / "start.json")) == play(battle)


def test_stored_replay() -> None:
    log = STORED.with_suffix(".log").read_text().splitlines()
    assert pr.Battle.from_replay(STORED).showdown_log("omniscient") == log
    with pytest.raises(pr.Error, match="replay: version: 7 needs a newer"):
        pr.Battle.from_replay(b"version: 7")


def test_a_position_has_requests_but_no_log(tmp_path: Path) -> None:
    battle = pr.Battle.from_proto(pr.position("gen9ou", "Mew\n- Tackle", "Snorlax"))
    request = battle.request("p1")
    assert request is not None
    assert request["active"][0]["moves"][0]["id"] == "tackle"
    with pytest.raises(pr.Error, match="no history"):
        battle.save_replay(tmp_path / "replay.json")
    assert not list(tmp_path.iterdir())


def test_stream_refuses() -> None:
    with pytest.raises(pr.Error, match='">eval" is not supported'):
        pr.Stream().send(">eval 1")
    with pytest.raises(pr.Error, match="one line"):
        pr.Stream().send(">p1 undo\n>p2 undo")


def test_another_packages_file_of_the_same_name_does_not_clash():
    from google.protobuf import descriptor_pb2, descriptor_pool
    from pokeround.proto.team_pb2 import Team

    other = descriptor_pb2.FileDescriptorProto(name="proto/team.proto", package="club")
    other.message_type.add(name="Team")
    added = descriptor_pool.Default().AddSerializedFile(other.SerializeToString())
    assert added.package == "club"
    assert Team.DESCRIPTOR.file.name == added.name
    assert Team(name="Rain").name == "Rain"
