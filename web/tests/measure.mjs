// Times the page in Chromium, and takes the README's picture if it is given a path. `web/run` must be serving it.
import {chromium} from '@playwright/test';

import {launchOptions} from './browser.mjs';

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({viewport: {width: 1400, height: 860}});
await page.goto('http://127.0.0.1:4173/');
await page.getByText('Exact knock-out odds').waitFor();
await page.waitForFunction(() => navigator.serviceWorker.controller);
if (process.argv[2]) await page.screenshot({path: process.argv[2]});

/** Milliseconds from typing `value` until `selector` has other text and the frame with it is painted. */
const time = (input, value, selector) =>
  input.evaluate(
    async (element, [value, selector]) => {
      const text = () => document.querySelector(selector)?.textContent;
      const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const before = text();
      const changed = new Promise((resolve) => {
        new MutationObserver(() => text() && text() !== before && resolve()).observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
        });
      });
      const start = performance.now();
      // React notices only the prototype's setter.
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(element, value);
      element.dispatchEvent(new Event('input', {bubbles: true}));
      await changed;
      await frame();
      return performance.now() - start;
    },
    [String(value), selector],
  );

async function report(name, values, input, selector) {
  const times = [];
  for (const value of values) {
    await page.waitForTimeout(300);
    times.push(await time(input, value, selector));
  }
  times.sort((a, b) => a - b);
  console.log(
    `${name}: median ${times[times.length >> 1].toFixed(0)} ms, longest ${times.at(-1).toFixed(0)} ms, of ${times.length}`,
  );
}

await report(
  'A calculation',
  Array.from({length: 31}, (_, step) => 248 - 8 * step),
  page.getByLabel('Atk EVs').first(),
  '.summary',
);
await page.getByRole('link', {name: 'Team'}).click();
await page.locator('.heat').waitFor();
await report('Six against sixty', [60, 61, 60, 61, 60], page.getByLabel('How many'), '.heat');
await browser.close();
