// Plays one of the referee's battles on Showdown, and keeps all that Showdown says.
import {createHash} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {cached} from '../../referee/lib/cache.mjs';
import {FORMATS, newBattle} from '../../referee/lib/formats.mjs';
import {drawLuck, rig} from '../../referee/lib/luck.mjs';
import {livelyWeight, pickChoice, submit} from '../../referee/lib/options.mjs';
import {newSetup} from '../../referee/lib/pools.mjs';
import {Random} from '../../referee/lib/random.mjs';

const MAX_STEPS = 80;
const VERSION = createHash('sha256').update(readFileSync(new URL(import.meta.url))).digest('hex').slice(0, 8);

function play(id) {
  const [format, pool] = id.split('/');
  const random = new Random(id);
  const setup = newSetup(FORMATS[format], pool, random);
  const battle = newBattle(setup);
  // As in Showdown's usual formats, choices can be undone, HP is a percentage, and a foe's species hints at its ability.
  // None of it changes play.
  battle.reportPercentages = true;
  battle.supportCancel = true;
  battle.ruleTable.set('obtainableabilities', '');
  for (const side of battle.sides) delete side.activeRequest.noCancel;
  const setLuck = rig(battle);
  const transcript = {id, request: {job: 'replay', ...setup, steps: []}, updates: []};
  let read = 0;
  const note = () => {
    const requests = battle.sides.map((side) => (battle.ended ? null : structuredClone(side.activeRequest)));
    transcript.updates.push({log: battle.log.slice(read), requests});
    read = battle.log.length;
  };
  note();
  while (!battle.ended && transcript.request.steps.length < MAX_STEPS) {
    const choices = battle.sides.map((side) => pickChoice(side, random, livelyWeight));
    const luck = drawLuck(random);
    setLuck(luck);
    submit(battle, choices);
    transcript.request.steps.push({choices, luck});
    note();
  }
  return transcript;
}

/** The driver's request, and Showdown's log and requests at the start and after each step. `id` is format/pool/seed/number. */
export const transcriptOf = (id) => cached(`transcript/${VERSION}/${id}`, () => play(id));
