// Showdown's simulator for bot_match.py: for each line of input, one line of JSON with the messages that follow.
import {createRequire} from 'node:module';
import {createInterface} from 'node:readline';

const {BattleStream} = createRequire(new URL('../referee/', import.meta.url))('pokemon-showdown');

let messages = [];
let stream;
for await (const line of createInterface({input: process.stdin})) {
  if (line.startsWith('>start')) {
    stream = new BattleStream({keepAlive: true, noCatch: true});
    stream.push = (message) => messages.push(message);
  }
  stream._write(line);
  console.log(JSON.stringify(messages));
  messages = [];
}
