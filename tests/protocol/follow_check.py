"""Holds the follower against Showdown itself and against @pkmn/client."""

import argparse
import json
import random
import re
import subprocess
import sys
import warnings
from collections import Counter
from contextlib import closing
from pathlib import Path

import pokeround as pr

MOST_STEPS = 80
CLIENT_NAMES = {"sand": "sandstorm", "harshsunshine": "harshsun"}
LAYERED = ("spikes", "toxicspikes")
# These wait at a side without a line that starts or ends them as its condition.
PENDING = {
    "wish",
    "futuresight",
    "doomdesire",
    "healingwish",
    "lunardance",
    "healreplacement",
    "revivalblessing",
    "wideguard",
    "quickguard",
    "craftyshield",
    "matblock",
    "echoedvoice",
    "fairylock",
    "iondeluge",
}


class Peer:
    def __init__(self, script):
        self._node = subprocess.Popen(
            ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, job, **fields):
        print(json.dumps({"job": job, **fields}), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def close(self):
        self._node.communicate()


def pick(view, request, rng):
    if request.get("teamPreview"):
        return rng.choice(view.legal_choices())
    return view.choice([rng.choice(mask.nonzero()[0]) for mask in view.action_mask])


def play(peer, id, pools, counts):
    """Both players follow their own lines, and choose from the mask."""
    rng = random.Random(id)
    news = peer.ask("start", id=id, pools=pools)
    counts["with Illusion"] += news["illusion"]
    followers = [pr.Follower(), pr.Follower()]
    for _ in range(MOST_STEPS):
        for side, (follower, lines) in enumerate(zip(followers, news["lines"])):
            follower.feed(lines)
            line = lines[-1]
            while not news["over"] and not (request := json.loads(line[9:])).get(
                "wait"
            ):
                choice = pick(follower.view(), request, rng)
                reply = peer.ask("choose", side=side, choice=choice)
                counts["choices"] += 1
                if not reply:
                    follower.chose(choice)
                    break
                assert reply["doubted"] and reply["request"] != line, (
                    f'turn {follower.turn}, "{choice}": {reply["error"]}'
                )
                counts["refused for a hidden reason"] += 1
                follower.feed(line := reply["request"])
        if news["over"]:
            return
        news = peer.ask("commit")


def masks(peer, flags):
    warnings.simplefilter("error")
    counts = Counter()
    for number in range(flags.count):
        try:
            play(peer, f"{flags.seed}/{number}", flags.pools.split(","), counts)
            counts["without a fault"] += 1
        except (AssertionError, pr.Error, UserWarning) as fault:
            print(f"battle {number}: {fault}")
    print(
        f"{flags.count} battles:",
        ", ".join(f"{n} {what}" for what, n in counts.items()),
    )
    return counts["without a fault"] >= flags.count * flags.need / 100


def to_id(name):
    id = re.sub("[^a-z0-9]", "", name.lower())
    return CLIENT_NAMES.get(id, id)


def lines_of(path):
    """With exact HP where the file has it, and both teams if it has those."""
    text = path.read_text(encoding="utf-8-sig")
    saved = (
        json.loads(text)
        if path.suffix == ".json"
        else {"log": text.replace("\\/", "/")}
    )
    log = saved["log"]
    rest = iter(log if isinstance(log, list) else log.splitlines())
    lines = []
    for line in rest:
        line = re.sub(r'^.*class="(battle-log-data|log)">', "", line).strip()
        if line.startswith("|split|"):
            line, _ = next(rest), next(rest)
        elif line == "|split":
            line = [next(rest) for _ in range(4)][-1]
        if line.startswith("|") and not line.startswith("|request|"):
            lines.append(line)
    return lines, [saved.get("p1team"), saved.get("p2team")]


def differences(board, theirs):
    def names(conditions):
        return {
            to_id(name): n if to_id(name) in LAYERED else 1
            for name, n in conditions.items()
            if to_id(name) not in PENDING
        }

    pairs = [("field", names(board["field"]), names(dict.fromkeys(theirs["field"])))]
    for ours, side in zip(board["sides"], theirs["sides"]):
        pairs.append(
            ("conditions", names(ours["conditions"]), names(side["conditions"]))
        )
        for mon in ours["pokemon"]:
            out = mon["slot"] is not None and mon["hp"] > 0
            same = [
                m
                for m in side["pokemon"]
                if (
                    m["slot"] == mon["slot"]
                    if out
                    else m["nickname"] == mon["nickname"]
                )
            ]
            if not mon["seen"] or (not out and len(same) != 1):
                continue
            other = (
                same[0]
                if same
                else {"hp": -1, "max_hp": 1, "status": None, "boosts": {}}
            )
            where = f"{mon['species']} {'out' if out else 'benched'}"
            share = other["hp"] / other["max_hp"] * mon["max_hp"]
            # Old logs give 48ths.
            slack = 2.1 if other["max_hp"] == 48 else 0.001
            pairs.append(
                (
                    f"{where} hp",
                    mon["hp"],
                    mon["hp"] if abs(share - mon["hp"]) <= slack else share,
                )
            )
            if mon["hp"]:
                pairs.append((f"{where} status", mon["status"], other["status"]))
                pairs.append(
                    (
                        f"{where} stages",
                        mon["boosts"],
                        {k: n for k, n in other["boosts"].items() if n and out},
                    )
                )
    return [
        f"{what}: {ours} here, {other} there"
        for what, ours, other in pairs
        if ours != other
    ]


def lost_sets(path, format, teams):
    for side in (0, 1):
        priors = pr.Priors(format, [json.dumps(teams[1 - side])])
        for belief in pr.Follower.from_log(path, priors, viewer=side).beliefs():
            own = [guess for guess in belief.guesses if not guess.broad]
            yield (
                own
                and not any(guess.probability for guess in own)
                and f"{belief.species}, turn {own[0].turn}: {own[0].reason}"
            )


def check_file(peer, path, counts):
    format = pr.Follower.from_log(path).format
    counts["files read"] += 1
    lines, teams = lines_of(path)
    rules = "champions" if "champions" in format else format[:4]
    turns = iter(peer.ask("watch", lines=lines, rules=rules)["turns"])
    follower = pr.Follower()
    faults = []
    for line in lines:
        follower.feed(line)
        if line.startswith("|turn|"):
            found = differences(follower.board(), next(turns))
            counts["turns"] += 1
            counts["turns agree"] += not found
            faults += (
                [f"turn {follower.turn}: {found[0]}"] if found and not faults else []
            )
    for lost in lost_sets(path, format, teams) if all(teams) else ():
        counts["true sets"] += 1
        counts["true sets kept"] += not lost
        faults += [f"the true set is ruled out: {lost}"] if lost else []
    return faults


def replays(peer, flags):
    warnings.simplefilter("ignore")
    counts = Counter()
    paths = sorted(path for path in flags.replays.glob("gen[789]*/*"))
    for path in paths:
        try:
            faults = check_file(peer, path, counts)
        except pr.Error as error:
            faults = [str(error)]
        counts["files without a difference"] += not faults
        for fault in faults:
            print(f"{path.name}: {fault}")
    print(
        f"{len(paths)} files:", ", ".join(f"{n} {what}" for what, n in counts.items())
    )
    return (
        paths and counts["files without a difference"] >= len(paths) * flags.need / 100
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--replays", type=Path, help="a folder with one for each format"
    )
    parser.add_argument("--count", type=int, default=200, help="else, battles to play")
    parser.add_argument("--pools", default="real,random,wide")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--need", type=float, default=100)
    parser.add_argument("--peer", default=Path(__file__).with_name("follow_peer.mjs"))
    flags = parser.parse_args()
    with closing(Peer(flags.peer)) as peer:
        return not (replays if flags.replays else masks)(peer, flags)


if __name__ == "__main__":
    sys.exit(main())
