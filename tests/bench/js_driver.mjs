// Answers the referee's speed.mjs with the npm package. bindings/js/check --speed runs it.
import {createInterface} from 'node:readline';
import {Battle} from 'pokeround';

for await (const line of createInterface({input: process.stdin})) {
  const {rules, active, bring, sleep_clause, teams, battles, max_turns, seed} = JSON.parse(line);
  const clauses = [bring < 6 && `Picked Team Size = ${bring}`, sleep_clause && 'Sleep Clause Mod'].filter(Boolean);
  const format = [rules + (active === 1 ? 'singles' : 'doubles'), ...clauses].join('@@@');
  const {turns} = Battle.start(format, ...teams).rollout({battles, seed, lastTurn: max_turns});
  console.log(JSON.stringify({turns}));
}
