#!/usr/bin/env node
// Real teams that Showdown accepts must pass, and so must, on Showdown, the legal teams that the engine deals.
import {readdirSync, readFileSync} from 'node:fs';
import {Teams, TeamValidator} from './lib/showdown.mjs';
import {Driver} from './lib/driver.mjs';
import {readFlags} from './lib/flags.mjs';
import {Tally, verdict} from './lib/tally.mjs';

const flags = readFlags({
  driver: undefined, count: '200', seed: '1', need: '100', speed: '0', examples: '5',
  formats: 'gen9ou,gen9ubers,gen9lc,gen9doublesou,gen9vgc2024regg,gen9vgc2025regi,gen9nationaldex,gen9championsvgc2026regma,' +
    'gen9championsvgc2026regmb,gen8ou,gen8vgc2022,gen8doublesou,gen7ou,gen7vgc2019',
});

function realPastes(folder = process.env.REFEREE_TEAMS) {
  const files = folder ? readdirSync(folder, {recursive: true}).filter((name) => name.endsWith('.txt')) : [];
  return files.map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]);
}

const driver = new Driver(flags.driver);
const real = realPastes();
const tallies = [];
let slowest = Infinity;
for (const format of flags.formats.split(',')) {
  const validator = TeamValidator.get(format);
  const tally = new Tally();
  const note = (failure) => (failure ? tally.failures.push(failure) : tally.passed++);

  const accepted = real.filter(([, paste]) => !validator.validateTeam(Teams.import(paste)));
  for (const [name, team] of accepted) {
    const {error, problems} = await driver.ask({job: 'legal', format, team});
    note((error ?? problems[0]) && `${name}: ${error ?? problems[0]}`);
  }

  const dealt = await driver.ask({job: 'deal', format, count: Number(flags.count), seed: Number(flags.seed)});
  if (dealt.error) throw new Error(dealt.error);
  const teams = dealt.teams.map((packed) => Teams.unpack(packed));
  // The first pass, over copies, also warms both up.
  for (const team of teams) note(validator.validateTeam(structuredClone(team))?.[0]);
  const start = process.cpuUsage();
  for (const team of teams) validator.validateTeam(team);
  const {user, system} = process.cpuUsage(start);
  const {seconds} = await driver.ask({job: 'time_legal', format, teams: dealt.teams});
  const speed = (user + system) / 1e6 / seconds;

  tally.print(`${format}, ${accepted.length} real, ${speed.toFixed(0)} times as fast`, Number(flags.examples));
  tallies.push(tally);
  slowest = Math.min(slowest, speed);
}
driver.close();
verdict(tallies, Number(flags.need));
if (slowest < Number(flags.speed)) process.exitCode = 1;
