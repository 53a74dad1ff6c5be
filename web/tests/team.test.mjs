import {readFileSync} from 'node:fs';

import {example, expect, expectSound, pick, region, test, upload} from './fixtures.mjs';

const [rain, sun] = ['rain', 'sun'].map((name) => example(`teams/gen9doubles-${name}.txt`));
const paste = (page) => page.getByLabel('Paste, as Showdown exports it');
const heatMap = (page) => page.getByRole('table', {name: 'Damage both ways'});

test('a team meets a field, and a cell opens the calculator @phone', async ({page}) => {
  await page.goto('./#/team');
  await expect(region(page, 'Legality')).toContainText('Legal in [Gen 9] OU');
  await expect(heatMap(page).getByRole('button')).toHaveCount(6 * 30);

  await pick(page, 'Format', 'vgc 2025 reg i');
  await paste(page).fill(rain);
  await page
    .getByLabel('Add pastes or a usage report')
    .setInputFiles(upload('sun.txt', Buffer.from(`\ufeff${sun}`, 'utf16le')));
  const cell = page.getByRole('button', {name: /^Pelipper against Torkoal/});
  await expect(cell).toHaveAccessibleName(/deals 61.5–73.4% with Hurricane.*takes 69.8–82.3% with Eruption/s);
  await expectSound(page, 'team');

  await page.getByRole('button', {name: 'Speed tiers'}).click();
  await expect(region(page, 'Speed tiers').getByRole('row').nth(1)).toContainText(/Flutter Mane.*200/);
  await expectSound(page, 'tiers');

  await page.getByRole('button', {name: 'Spread finder'}).click();
  await page.getByLabel('Train').selectOption('Gholdengo');
  await page.getByLabel('It has to').selectOption('Outspeed');
  await page.getByLabel('Add from the field').selectOption({label: 'Torkoal @ Charcoal'});
  await page.getByLabel('It has to').selectOption('Survive');
  await page.getByRole('button', {name: 'Add in words'}).click();
  await page.getByRole('textbox', {name: 'Survive'}).fill('252 Atk Garchomp using Earthquake');
  await page.getByRole('button', {name: 'Find the cheapest spread'}).click();
  await expect(page.locator('.found')).toContainText(/EVs in all.*Survive: 100%.*Garchomp Earthquake.*Outspeed: 100%/);
  await expectSound(page, 'spread');

  await page.getByRole('button', {name: 'Damage', exact: true}).click();
  await cell.click();
  await expect(region(page, 'The chosen move')).toContainText(/Pelipper Hurricane.*\(61.5 - 73.4%\)/);
  await page.goBack();
  await expect(cell).toBeVisible();
});

test('a bad team or field is refused in place, and stays @phone', async ({page}) => {
  await page.goto('./#/team');
  await paste(page).fill('<b>Bold</b> (Mewtwo)\nEVs: 252 SpA\n- Spore');
  await expect(region(page, 'Legality')).toContainText(/Not legal.*<b>Bold<\/b> \(Mewtwo\).*Spore/);
  await page.getByLabel('Add pastes or a usage report').setInputFiles(upload('notes.txt', 'Buy milk'));
  await expect(region(page, 'Against the field').getByRole('alert')).toContainText('notes.txt');
  await paste(page).fill('Pikachu\n- Tackel');
  await expect(paste(page)).toHaveAccessibleDescription(/line 2: unknown move "Tackel"/);
  await page.reload();
  await expect(paste(page)).toHaveValue('Pikachu\n- Tackel');
});

test('teams are kept, exported and read back', async ({page}) => {
  await page.goto('./#/team');
  await paste(page).fill(`=== [gen9doublesou] Rain ===\n\n${rain}\n=== [gen9ou] Sun ===\n\n${sun}`);
  await page.getByRole('button', {name: 'Save 2 teams'}).click();
  await page.reload();
  await page.getByRole('button', {name: /^Rain/}).click();
  await expect(page.getByRole('combobox', {name: 'Format'})).toHaveValue('[Gen 9] Doubles OU');
  await expect(paste(page)).toHaveValue(rain.trim());
  await paste(page).fill('Pikachu');
  await page.getByRole('button', {name: /^Sun/}).click();
  await page.getByRole('button', {name: 'Back to the unsaved paste'}).click();
  await expect(paste(page)).toHaveValue('Pikachu');
  await page.getByRole('button', {name: 'Delete Sun'}).click();
  await page.getByRole('button', {name: 'Bring back Sun'}).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', {name: 'Export all'}).click();
  const backup = readFileSync(await (await download).path(), 'utf8');
  expect(backup).toBe(`=== [gen9doublesou] Rain ===\n\n${rain.trim()}\n\n\n=== [gen9ou] Sun ===\n\n${sun.trim()}\n\n`);
});

test('a store of version 1 opens, and a later one is left alone', async ({page}) => {
  const store = (value) =>
    page.evaluate((text) => localStorage.setItem('pokeround.teams', text), JSON.stringify(value));
  await page.goto('./#/team');
  await store({version: 1, teams: [{name: 'Kept', format: 'gen9ou', paste: rain}], draft: null});
  await page.reload();
  await expect(page.getByRole('button', {name: /^Kept/})).toBeVisible();
  await store({version: 2});
  await page.reload();
  await paste(page).fill(sun);
  await expect(region(page, 'Your team').getByRole('alert')).toContainText('left as it is');
  expect(await page.evaluate(() => localStorage.getItem('pokeround.teams'))).toBe('{"version":2}');
});

test('the arrow keys move in the heat map', async ({page}) => {
  await page.goto('./#/team');
  await heatMap(page).getByRole('button').first().focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await expect(heatMap(page).getByRole('button').nth(7)).toBeFocused();
});
