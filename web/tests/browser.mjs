// The system's Chromium, kept from its own traffic.
import {execSync} from 'node:child_process';

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execSync('command -v chromium || command -v chromium-browser').toString().trim(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
};
