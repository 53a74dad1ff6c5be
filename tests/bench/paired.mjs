#!/usr/bin/env node
// This checkout's speed as a ratio to a release's, which is built from git. The two take turns at slices of a few
// milliseconds on one core, so that the machine's moods cancel out. docs/performance.md has the method.
import {execFileSync, spawn} from 'node:child_process';
import {appendFileSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {createInterface} from 'node:readline';
import {fileURLToPath} from 'node:url';
import {readFlags} from '../referee/lib/flags.mjs';
import {FORMATS, MODERN_FORMATS} from '../referee/lib/formats.mjs';
import {newSetup} from '../referee/lib/pools.mjs';
import {Random} from '../referee/lib/random.mjs';

const HERE = dirname(fileURLToPath(import.meta.url));
const ROOT = join(HERE, '../..');
const MATCHUPS = 30;
const WARM_UP = 20;
const flags = readFlags({
  release: 'b32b69a', formats: MODERN_FORMATS.join(), pool: 'random',
  works: 'turns,steps,hits', slices: '120', seed: '1', ours: undefined, theirs: undefined,
});

function build(root) {
  execFileSync('./bazelw', ['build', '--config=release', '//tests/bench:slices'], {cwd: root, stdio: ['ignore', 2, 2]});
  return realpathSync(join(root, 'bazel-bin/tests/bench/slices'));
}

function buildRelease() {
  const root = join(tmpdir(), `pokeround-${flags.release}`);
  if (!existsSync(root)) {
    const archive = execFileSync('git', ['archive', flags.release], {cwd: ROOT, maxBuffer: 1 << 30});
    mkdirSync(root);
    execFileSync('tar', ['-x', '-C', root], {input: archive});
  }
  const rules = join(root, 'tests/bench/BUILD.bazel');
  const rule = /cc_binary\(\n {4}name = "slices",[^)]*\)\n/;
  if (!rule.test(readFileSync(rules, 'utf8'))) appendFileSync(rules, readFileSync(join(HERE, 'BUILD.bazel'), 'utf8').match(rule)[0]);
  copyFileSync(join(HERE, 'slices.cc'), join(root, 'tests/bench/slices.cc'));
  const program = build(root);
  execFileSync('./bazelw', ['shutdown'], {cwd: root});
  return program;
}

function start(program, args) {
  const child = spawn('taskset', ['--cpu-list', '0', program, ...args], {stdio: ['pipe', 'pipe', 'inherit']});
  const lines = createInterface({input: child.stdout})[Symbol.asyncIterator]();
  return {
    async time(work, seed) {
      child.stdin.write(`${work} ${seed}\n`);
      const {value, done} = await lines.next();
      if (done) throw new Error(`${program} has stopped`);
      const [nanoseconds, count] = value.split(' ').map(Number);
      return nanoseconds / count;
    },
    stop: () => child.stdin.end(),
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function measure(format, programs, folder) {
  const random = new Random(`${format}/${flags.seed}`);
  const setups = Array.from({length: MATCHUPS}, () => newSetup(FORMATS[format], flags.pool, random));
  const files = setups.flatMap(({teams}) => teams).map((paste, index) => {
    writeFileSync(join(folder, `${index}.txt`), paste);
    return join(folder, `${index}.txt`);
  });
  const {rules, active, bring, sleep_clause: sleepClause} = setups[0];
  const runners = programs.map((program) => start(program, [rules, active, bring, Number(sleepClause), ...files].map(String)));
  const results = [];
  for (const work of flags.works.split(',')) {
    const pairs = [];
    for (let slice = 0; slice < WARM_UP + Number(flags.slices); slice++) {
      const times = [];
      for (const side of slice % 2 ? [0, 1] : [1, 0]) times[side] = await runners[side].time(work, slice);
      if (slice >= WARM_UP) pairs.push(times);
    }
    const ratio = median(pairs.map(([ours, theirs]) => theirs / ours));
    results.push(`${work} ${ratio.toFixed(2)} times (${median(pairs.map(([ours]) => ours)).toFixed(0)} ns each)`);
  }
  for (const runner of runners) runner.stop();
  console.log(`${format} ${flags.pool}: ${results.join(', ')}`);
}

const programs = [flags.ours ?? build(ROOT), flags.theirs ?? buildRelease()];
const folder = mkdtempSync(join(tmpdir(), 'pokeround-paired-'));
try {
  for (const format of flags.formats.split(',')) await measure(format, programs, folder);
} finally {
  rmSync(folder, {recursive: true});
}
