#!/usr/bin/env node
// Records Showdown's battles compactly, for a test that replays them without Node.js. README.md gives the format.
import {readFileSync, renameSync, writeFileSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {gzipSync} from 'node:zlib';
import {cached} from './lib/cache.mjs';
import {readFlags} from './lib/flags.mjs';
import {FORMATS, MODERN_FORMATS} from './lib/formats.mjs';
import {record, recordScript} from './lib/record.mjs';

const MAX_BYTES = 2_000_000;
const SCRIPT_LUCKS = [1, 2, 3, 4];
const POOLS = ['core', 'wide'];
const LUCK_KINDS = ['accuracy', 'crit', 'roll', 'secondary', 'hits', 'other'];

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const flags = readFlags({count: undefined, ids: beside('corpus/ids.txt'), out: beside('corpus/battles.jsonl.gz')});

function die(message) {
  console.error(message);
  process.exit(2);
}

const hex = (number, digits) => number.toString(16).padStart(digits, '0');

function canonical(value) {
  if (Array.isArray(value)) {
    const entries = value.every((entry) => typeof entry === 'string') ? value.toSorted() : value;
    return `[${entries.map(canonical)}]`;
  }
  if (typeof value !== 'object') return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `"${key}":${canonical(value[key])}`)}}`;
}

const fnv1a = (text) => Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;

function compact({id, request, states}) {
  const steps = request.steps.map(({choices, luck}, step) => [
    ...choices,
    LUCK_KINDS.map((kind) => hex(luck[kind], 4)).join('') + luck.tie,
    hex(fnv1a(canonical(states[step])), 8),
  ]);
  return JSON.stringify({id, ...request, steps});
}

function firstIds(count) {
  if (!/^[1-9]\d*$/.test(count)) die(`--count must be a whole number above 0, not "${count}"`);
  return MODERN_FORMATS.flatMap((format) =>
    POOLS.flatMap((pool) => Array.from({length: Number(count)}, (_, i) => `${format}/${pool}/1/${i + 1}`)));
}

function listedIds(file) {
  const pattern = new RegExp(`^(${Object.keys(FORMATS).join('|')})/(core|wide|random)/\\w+/\\d+(/\\w+)?$`);
  const lines = readFileSync(file, 'utf8').split('\n').map((line) => line.trim());
  const bad = lines.findIndex((line) => line && !pattern.test(line));
  if (bad >= 0) die(`${file}:${bad + 1}: expected format/pool/seed/number with the pool core, wide or random`);
  return [...new Set(lines.filter(Boolean))];
}

function writeWhole(file, content) {
  writeFileSync(`${file}.${process.pid}`, content);
  renameSync(`${file}.${process.pid}`, file);
}

const ids = flags.count ? firstIds(flags.count) : listedIds(flags.ids);
if (!ids.length) die(`${flags.ids} lists no battle`);
const rarities = ids.every((id) => /^gen[1-6]/.test(id)) ? [] : JSON.parse(readFileSync(beside('rarities.json')));
const scripted = rarities.flatMap((script) => SCRIPT_LUCKS.map((luck) => recordScript(script, luck)));
const battles = [...ids.map((id) => cached(id, record)), ...scripted];
const packed = gzipSync(battles.map((battle) => `${compact(battle)}\n`).join(''), {level: 9, memLevel: 9});
if (packed.length >= MAX_BYTES) {
  die(`${ids.length} battles take ${packed.length} bytes; about ${Math.floor((ids.length * MAX_BYTES) / packed.length)} would fit`);
}
writeWhole(flags.out, packed);
if (flags.count) writeWhole(flags.ids, ids.map((id) => `${id}\n`).join(''));
console.log(`${battles.length} battles in ${packed.length} bytes`);
