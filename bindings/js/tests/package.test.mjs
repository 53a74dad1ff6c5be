// bindings/js/check runs these beside the installed package, outside the checkout.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {test} from 'node:test';
import * as pokeround from 'pokeround';
import * as small from 'pokeround/calculator';

const {Battle, BattleStream, Bot, Follower, PokeroundError, Priors, getPlayerStreams} = pokeround;
const file = (path) => readFileSync(`${process.env.POKEROUND_ROOT}/${path}`);
const [rain, sun] = ['rain', 'sun'].map((name) => file(`examples/teams/gen9doubles-${name}.txt`));
const duel = {
  format: 'gen9singles',
  p1: {active: [{species: 'Pikachu', moves: ['Thunder']}]},
  p2: {active: [{species: 'Gyarados', moves: ['Splash'], hp: 1}]},
};
const refusal =
  (pattern, code = 'invalid') =>
  (error) =>
    error instanceof PokeroundError && error.code === code && pattern.test(error.message);

test('it has the native fingerprint, and the one version', () => {
  assert.equal(pokeround.fingerprint(), /kExpected = 0x(\w+);/.exec(file('tests/fingerprint_test.cc'))[1]);
  assert.equal(pokeround.version, JSON.parse(readFileSync('node_modules/pokeround/package.json')).version);
});

for (const [name, {calc, dex, formats, readTeam, exportTeam, versus}] of Object.entries({whole: pokeround, small})) {
  test(`the ${name} module calculates and reads teams`, () => {
    const [result] = calc('252+ SpA Choice Specs Hydreigon Draco Meteor into 252 HP Leftovers Snorlax').results;
    assert.deepEqual([result.attacks[0].min_damage, result.attacks[0].max_damage], [313, 369]);
    assert.equal(result.knock_out[2], 3993 / 4096);
    assert.throws(() => calc('Garchomp Earthqauke vs Mew'), refusal(/did you mean "Earthquake"/));
    assert.equal(dex({format: 'gen1', every: 'species'}).filter(({available}) => available).length, 151);
    assert.equal(formats().find((format) => format.name === 'gen9ou').title, '[Gen 9] OU');
    const {team} = readTeam('gen9doubles', rain);
    assert.deepEqual(readTeam('gen9doubles', exportTeam('gen9doubles', team)).team, team);
    assert.equal(
      versus({format: 'gen9vgc', team: {content: rain}, opponents: [{content: sun.toString()}]}).opponents.length,
      6,
    );
  });
}

test('in every game, its damage and odds are those of the native program', () => {
  for (const game of ['gen1', 'gen2', 'gen3', 'gen4', 'gen5', 'gen6', 'gen7', 'gen8', 'gen9', 'gen9champions']) {
    const format = `${game}randombattle`;
    const [team, foe] = [1, 2].map((seed) => {
      const content = pokeround.exportTeam(format, pokeround.randomTeam(format, seed));
      writeFileSync(`${seed}.txt`, content);
      return {content};
    });
    const program = process.env.POKEROUND_CLI ?? `${process.env.POKEROUND_ROOT}/bazel-bin/cli/pokeround`;
    const native = JSON.parse(execFileSync(program, ['versus', '--json', '--format', format, '1.txt', '2.txt']));
    const told = ({rows}) =>
      rows.map(({summary, verdict, problem, chance = 0}) => [summary, verdict, problem, chance.toFixed(9)]);
    assert.deepEqual(told(small.versus({format, team, opponents: [foe]})), told(native), format);
  }
});

test('progress can cancel, and its exception comes through', () => {
  const question = {format: 'gen9vgc', team: {content: rain}, opponents: [{content: sun}]};
  assert.throws(() => pokeround.versus(question, () => false), refusal(/./, 'cancelled'));
  assert.throws(() => pokeround.versus(question, () => assert.fail('mine')), /mine/);
  assert.ok(pokeround.versus(question, () => {}).rows.length > 100);
});

test('bad input is refused with its place and its cause', () => {
  assert.throws(
    () => pokeround.readTeam('gen9ou', 'Pikachu\n- Tackel'),
    (error) => error.message === `line 2: ${error.cause}` && error.cause.startsWith('unknown move'),
  );
  assert.throws(() => pokeround.readTeam('gen9ou', '[{"species": '), refusal(/invalid JSON/));
  assert.throws(() => pokeround.calc({wrods: []}), refusal(/wrods/));
  assert.throws(() => Battle.load(duel, {seed: 0.5}), refusal(/seed/));
  assert.throws(() => new Follower(5), refusal(/string or a Uint8Array/));
  assert.throws(() => pokeround.readTeam(9, rain), refusal(/^format: /));
  assert.throws(() => new Follower(undefined, {lastTurn: 1.5}), refusal(/^lastTurn: /));
  const battle = Battle.load(duel);
  for (const method of ['mustChoose', 'options', 'randomChoice', 'board']) {
    for (const side of ['p1', 2, 0.5, undefined]) assert.throws(() => battle[method](side), refusal(/^side: /));
  }
  assert.throws(() => battle.step('move 1'), refusal(/^p2: /));
  assert.throws(() => battle.playOut(NaN), refusal(/^lastTurn: /));
  battle.free();
  assert.throws(() => battle.turn, refusal(/freed/));
});

test("a backup's team is picked by its name or its number", () => {
  const backup = `=== Rain ===\n\n${rain}\n=== Sun ===\n\n${sun}`;
  const {team} = pokeround.readTeam('gen9doubles', sun);
  for (const pick of ['Sun', '2', 2])
    assert.deepEqual(pokeround.readTeam('gen9doubles', backup, pick).team.members, team.members);
});

test('legality and random teams', () => {
  assert.deepEqual(pokeround.validateTeam('gen9ou', pokeround.randomTeam('gen9ou', 7)).problems, []);
  const {problems} = pokeround.validateTeam('gen9ou', 'Mewtwo\nEVs: 252 SpA\n- Psychic');
  assert.ok(problems.some(({cause, pokemon}) => cause === 'BAN' && pokemon === 0));
  const has = (format) => pokeround.randomBattleSets(format).some(({species}) => species === 'Mewtwo');
  assert.deepEqual([has('gen9randombattle'), has('gen9ou')], [true, false]);
});

test('a battle steps, saves, and has exact odds', () => {
  const battle = Battle.start('gen9doubles', rain, sun, {seed: 3});
  assert.equal(battle.phase, 'preview');
  assert.match(battle.step('team 12', 'team 34').join('\n'), /Pelipper/);
  assert.ok(battle.options(0)[1].includes('switch 3'));
  assert.equal(battle.board(0).sides[1].pokemon[0].exact_hp, false);
  assert.throws(() => battle.step('move 9', 'default'), refusal(/move/));
  const copy = battle.clone();
  for (const each of [battle, copy]) {
    while (each.winner === null) each.step(each.randomChoice(0), each.randomChoice(1));
  }
  assert.deepEqual(Battle.load(copy.state()).state(), battle.state());

  assert.ok(Math.abs(Battle.load(duel).odds('move 1', 'move 1').p1_wins - 0.7) < 1e-12);
  const {p1, p2, ties} = Battle.load(duel).rollout({battles: 2000, lastTurn: 1});
  assert.ok(Math.abs(p1 - 1400) < 100 && p2 === 0 && p1 + ties === 2000);
});

test('a log is followed, reviewed, and has the odds of each turn', () => {
  const log = file('examples/logs/random-battle.log');
  const follower = new Follower(log);
  const {turn, winner} = follower.board();
  const review = follower.review({playouts: 300});
  assert.equal(review.winner, winner);
  assert.equal(review.decisions.filter(({replacement}) => !replacement).length, turn);
  for (const {hp} of follower.turnOdds(turn).pokemon)
    assert.ok(Math.abs(hp.reduce((sum, each) => sum + each) - 1) < 1e-9);
  assert.ok(follower.turnOdds(turn).pokemon.some(({hp}) => hp[0] > 0));
  assert.throws(() => follower.turnOdds(turn + 1), refusal(/no choices for turn/));
  assert.equal(new Follower(log, {lastTurn: 3}).sample().turn, 3);

  const priors = new Priors('gen9singles');
  assert.deepEqual(priors.add(file('examples/logs/duel-sets.txt')), []);
  const {beliefs} = new Follower(file('examples/logs/duel.log'), {
    priors,
    viewer: 'p1',
    team: {format: 'gen9singles', source: file('examples/logs/duel-p1.txt')},
  }).board().sides[1];
  assert.ok(beliefs[0].candidates.some(({reason}) => reason));
});

async function play(streams, p1, p2) {
  const playing = [p1(streams.p1), p2(streams.p2)];
  await streams.omniscient.write(
    '>start {"formatid":"gen9randombattle"}\n>player p1 {"name":"A"}\n>player p2 {"name":"B"}',
  );
  let log = '';
  for await (const lines of streams.spectator) log += `${lines}\n`;
  await Promise.all(playing);
  return log;
}

test("its stream serves Showdown's own players, and its bot beats one", async () => {
  const require = createRequire(`${process.env.POKEROUND_ROOT}/tests/referee/`);
  const showdown = require('pokemon-showdown/dist/sim/battle-stream');
  const {RandomPlayerAI} = require('pokemon-showdown/dist/sim/tools/random-player-ai');
  const logs = [];
  for (const share of [showdown.getPlayerStreams, getPlayerStreams]) {
    const bot = new Bot({playouts: 300});
    const random = (stream) => new RandomPlayerAI(stream, {seed: [1, 2, 3, 4]}).start();
    logs.push(await play(share(new BattleStream({seed: 5})), (stream) => bot.play(stream), random));
    assert.deepEqual(bot.takeWarnings(), []);
  }
  const timeless = logs.map((log) => log.replace(/^\|t:.*\n/gm, ''));
  assert.match(timeless[0], /\|win\|A\n/);
  assert.equal(timeless[1], timeless[0]);
});

test('a line that the stream refuses is an error for its reader', async () => {
  const stream = new BattleStream();
  await stream.write('>start {"formatid":"gen9nothing"}');
  await assert.rejects(stream.read(), refusal(/gen9nothing/));
});
