// The calculator, a win rate, and a battle between two bots. docs/javascript.md explains it.
import {Battle, BattleStream, Bot, calc, getPlayerStreams, randomTeam} from 'pokeround';

const {results = []} = calc('Band Scizor Bullet Punch into max HP Clefable');
console.log(results[0].verdict);

const format = 'gen9randombattle';
const battle = Battle.start(format, randomTeam(format, 1), randomTeam(format, 2));
console.log(battle.rollout({battles: 1000}));

const streams = getPlayerStreams(new BattleStream({seed: 1}));
void new Bot({playouts: 2000}).play(streams.p1);
void new Bot({playouts: 100}).play(streams.p2);
await streams.omniscient.write(`>start {"formatid": "${format}"}
>player p1 {"name": "Deep"}
>player p2 {"name": "Hasty"}`);
for await (const lines of streams.spectator) {
  const winner = /^\|win\|(.*)/m.exec(lines);
  if (winner) console.log(`${winner[1]} has won.`);
}
