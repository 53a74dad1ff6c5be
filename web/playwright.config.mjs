import {defineConfig} from '@playwright/test';

import {launchOptions} from './tests/browser.mjs';

const PORT = 4173;

export default defineConfig({
  testDir: 'tests',
  testMatch: '*.test.mjs',
  timeout: 120_000,
  expect: {timeout: 60_000},
  reporter: 'list',
  workers: 2,
  use: {baseURL: `http://127.0.0.1:${PORT}/`, launchOptions, serviceWorkers: 'block'},
  webServer: {command: 'vite preview', port: PORT, reuseExistingServer: true},
  projects: [
    {name: 'desktop', use: {viewport: {width: 1400, height: 900}}},
    {
      name: 'phone',
      grep: /@phone/,
      use: {viewport: {width: 375, height: 720}, hasTouch: true, isMobile: true, colorScheme: 'dark'},
    },
  ],
});
