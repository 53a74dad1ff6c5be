import {gzipSync} from 'node:zlib';

import {example, expect, expectSound, pick, region, test} from './fixtures.mjs';

const chosen = (page) => region(page, 'The chosen move');

async function ask(page, sentence) {
  await page.getByLabel('Ask in words').fill(sentence);
  await page.getByRole('button', {name: 'Calculate'}).click();
}

test('it opens on an example, and all moves follow the form @phone', async ({page}) => {
  await page.goto('./');
  await expect(chosen(page)).toContainText(
    '252 Atk Life Orb Garchomp Earthquake vs. 252 HP / 252+ Def Clefable: 187-222',
  );
  await expect(chosen(page).getByRole('img', {name: /HP left/})).toBeVisible();
  await page.getByText('Show the working').click();
  await expect(chosen(page).getByRole('row', {name: /Base damage/})).toBeVisible();
  await expectSound(page, 'calculator');

  const defender = region(page, 'Pokémon 2');
  await pick(defender, 'Item', 'specs');
  await expect(page.getByRole('button', {name: /^Ice Beam/})).toContainText('guaranteed OHKO');
  await defender.getByRole('button', {name: 'Reflect'}).click();
  await expect(chosen(page)).toContainText('through Reflect');
  await defender.getByRole('button', {name: 'Tera', exact: true}).click();
  await page.getByRole('button', {name: /^Scale Shot/}).click();
  await expect(chosen(page)).toContainText(/Scale Shot.*Tera Steel Clefable/);
});

test('a sentence is answered exactly, and fills the form', async ({page}) => {
  await page.goto('./');
  await ask(page, '252+ SpA Choice Specs Hydreigon Draco Meteor into 252 HP Leftovers Snorlax in Rain');
  await expect(chosen(page)).toContainText('97.5% chance to 3HKO after Leftovers');
  await expect(region(page, 'Pokémon 1').getByRole('combobox', {name: 'Item'})).toHaveValue('Choice Specs');
  await expect(page.getByLabel('Weather')).toHaveValue('Rain');
  await region(page, 'Pokémon 2').getByLabel('SpD EVs').fill('252');
  await expect(chosen(page)).toContainText('Hydreigon Draco Meteor vs. 252 HP / 252 SpD Snorlax');
});

test('a link restores a calculation @phone', async ({page, context}) => {
  await page.goto('./');
  await pick(page, 'Format', 'gen 7 ou');
  await region(page, 'Pokémon 1').getByLabel('Atk stage').selectOption('2');
  await region(page, 'Pokémon 2').getByLabel('HP, %').fill('61');
  await page.getByRole('button', {name: /^Moonblast/}).click();
  await expect(chosen(page)).toContainText('Moonblast');
  await expect(page).toHaveURL((url) => url.hash.startsWith('#/calculator/gen7ou/1/'));
  await page.waitForTimeout(300);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator('.results')).toHaveText(await page.locator('.results').textContent());
  await expect(region(other, 'Pokémon 2').getByLabel('HP, %')).toHaveValue('61');
});

test('a link of version 1 still opens', async ({page}) => {
  await page.goto(
    './#/calculator/gen3ou/1/N4IgZglg5gFgLgUwE4GcQC4DaoULhnABwQGMIE10QBlAQwBtaBbBAOxIRABoRXa4Arkk5UAggBNmtVvh4IAbpVD8A1hgBMAVnUBfHkwD28ihkwgASgZIqABNXoRxnALp6QAIwMGUcJSFUYAIw6ejh4BCAoxGQmVABatITi3twgCn4whBraITquQA',
  );
  await expect(chosen(page)).toContainText('+1 252+ Atk Salamence Rock Slide vs. 252 HP / 0 Def Zapdos');
});

test('a link opens with its characters escaped', async ({page}) => {
  await page.goto('./');
  await ask(page, 'Scizor Bullet Punch into Mew');
  await expect(chosen(page)).toContainText('Scizor');
  await page.waitForTimeout(300);
  const escaped = page.url().replace(/[^/]*$/, (data) => data.replace(/./g, (c) => `%${c.charCodeAt(0).toString(16)}`));
  await page.goto('about:blank');
  await page.goto(escaped);
  await expect(chosen(page)).toContainText('Scizor');
});

test('bad input is refused in place, and stays @phone', async ({page}) => {
  await page.goto('./#/calculator/gen9ou/1/N4IgZglg5gFgLgUwE4');
  await expect(page.getByRole('alert')).toContainText('link cannot be read');
  await expect(chosen(page)).toContainText('Garchomp');

  await ask(page, 'Garchomp Earthqauke into Mew');
  await expect(page.getByLabel('Ask in words')).toHaveAccessibleDescription(/did you mean "Earthquake"/);
  await expect(page.getByLabel('Ask in words')).toHaveValue('Garchomp Earthqauke into Mew');

  const attacker = region(page, 'Pokémon 1');
  await attacker.getByText('Paste or copy a set').click();
  const paste = attacker.getByLabel('A set or a team');
  await paste.fill('Pikachu\n- Tackel');
  await expect(paste).toHaveAccessibleDescription(/line 2: unknown move "Tackel"/);
  await attacker.getByLabel('Atk EVs').fill('999');
  await expect(attacker.getByRole('alert').filter({hasText: '0 to 255'})).toBeVisible();
  await attacker.getByLabel('Anything else').fill('<img src=x>');
  await expect(attacker.getByLabel('Anything else')).toHaveAccessibleDescription(/img/);
  await expectSound(page, 'refusals');

  await attacker.getByLabel('Anything else').fill('');
  await paste.fill(example('teams/gen9singles-balance.txt'));
  await attacker.getByRole('button', {name: 'Tyranitar'}).click();
  await expect(chosen(page)).toContainText('Tyranitar Stone Edge');
});

test('every switch of every game is taken by the engine', async ({page}) => {
  test.slow();
  await page.goto('./');
  for (const side of ['Pokémon 1', 'Pokémon 2']) {
    await region(page, side).getByText('Paste or copy a set').click();
    await region(page, side).getByLabel('A set or a team').fill('Alakazam\n- Psychic');
  }
  const settled = async () => {
    await expect(page.locator('.results')).toHaveAttribute('aria-busy', 'false');
    expect(await page.getByRole('alert').allTextContents()).toEqual([]);
    await expect(chosen(page)).toContainText('Psychic');
  };
  for (const format of [
    'gen 1 ou',
    'gen 2 ou',
    'gen 3 doubles',
    'gen 6 doubles ou',
    'gen 8 doubles any',
    'gen 9 doubles ou',
    'champions doubles any',
  ]) {
    await pick(page, 'Format', format);
    await expect(page.locator('main')).toHaveAttribute('aria-busy', 'false');
    await settled();
    for (const toggle of await page.locator('.field .toggle, .side-1 .toggle').all()) {
      await toggle.dispatchEvent('click');
      await settled();
      await toggle.dispatchEvent('click');
    }
    for (const select of await page
      .locator('.field select')
      .or(region(page, 'Pokémon 2').getByLabel(/^(Spikes|Status)$/))
      .all()) {
      const count = await select.locator('option').count();
      for (let index = count - 1; index >= 0; index--) {
        await select.selectOption({index});
        await settled();
      }
    }
  }
});

test('it works by keyboard', async ({page}) => {
  await page.goto('./');
  await region(page, 'Pokémon 2').getByRole('combobox', {name: 'Species'}).focus();
  await page.keyboard.type('rotom');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Tab');
  await expect(chosen(page)).toContainText('Rotom-Fan');
  await page.getByRole('button', {name: /^Earthquake/}).focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(chosen(page)).toContainText('Iron Head');
});

test('the first answer needs under 2.5 MB', async ({page, context}) => {
  let bytes = 0;
  await context.route('**', async (route) => {
    // If the first answer needed this, it would never come.
    if (route.request().url().includes('/engine')) return;
    const response = await route.fetch();
    bytes += gzipSync(await response.body()).length;
    await route.fulfill({response});
  });
  await page.goto('./');
  await expect(chosen(page)).toContainText('Earthquake');
  console.log(`The first answer took ${bytes} bytes, gzipped.`);
  expect(bytes).toBeGreaterThan(1e6);
  expect(bytes).toBeLessThan(2.5e6);
});

test.describe(() => {
  test.use({serviceWorkers: 'allow'});

  test('it works offline once it has loaded', async ({page, context}) => {
    await page.goto('./');
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await expect(chosen(page)).toContainText('Earthquake');
    await page.getByRole('link', {name: 'Team'}).click();
    await expect(page.getByRole('table', {name: 'Damage both ways'})).toBeVisible();
  });
});
