import AxeBuilder from '@axe-core/playwright';
import {expect, test as base} from '@playwright/test';
import {readFileSync} from 'node:fs';

export {expect};

/** Each test also shows that the page throws nothing, and asks no other host. */
export const test = base.extend({
  page: async ({page, baseURL}, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url().includes(baseURL.slice(0, -1)) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const example = (path) => readFileSync(new URL(`../../examples/${path}`, import.meta.url), 'utf8');
export const upload = (name, content) => ({name, mimeType: 'text/plain', buffer: Buffer.from(content)});
export const region = (page, name) => page.getByRole('region', {name, exact: true});

export async function pick(within, label, text) {
  const input = within.getByRole('combobox', {name: label, exact: true});
  await input.fill(text);
  await input.press('Enter');
}

/** It fits the screen, and axe finds nothing serious. The picture is for a person to judge. */
export async function expectSound(page, name) {
  await page.screenshot({path: `test-results/pictures/${name}-${test.info().project.name}.png`, fullPage: true});
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
  const {violations} = await new AxeBuilder({page}).analyze();
  const serious = violations.filter(({impact}) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}
