import {example, expect, expectSound, region, test, upload} from './fixtures.mjs';

const log = example('logs/random-battle.log');
const open = (page, name, content) => page.getByLabel('Open a replay').setInputFiles(upload(name, content));

test('a replay is stepped through, with its chances, sets and odds @phone', async ({page}) => {
  await page.goto('./#/review');
  await expect(region(page, 'The board')).toContainText('Before turn 1');
  await open(page, 'mine.json', JSON.stringify({log: log.replaceAll('Red', 'Crimson')}));
  await expect(page.getByRole('img', {name: /The chance that Crimson wins goes from \d+% to 100%/})).toBeVisible();
  const costliest = region(page, 'The chance to win').getByRole('listitem').first();
  const [, turn] = /Turn (\d+): .* lost \d+ points/.exec(await costliest.textContent());
  await costliest.getByRole('button').click();
  await expect(region(page, 'The board')).toContainText(`Before turn ${turn}`);

  await page.getByRole('slider', {name: 'Turn'}).fill('6');
  await page.getByRole('button', {name: 'Next turn'}).click();
  await expect(region(page, "Player 1's side")).toContainText(/Iron Thorns.*77%.*\+1 Atk/);
  await expect(region(page, 'The board')).toContainText('Dugtrio used Earthquake.');
  await expect(region(page, 'What the sets must be')).toContainText(/Dugtrio \d+ of \d+ sets left/);
  await expect(region(page, 'The odds of the turn')).toContainText('Iron Thorns Crimson, from 77%');
  await expectSound(page, 'review');
});

test('the search can be cancelled, and started again', async ({page}) => {
  await page.goto('./#/review');
  const longer = page.getByRole('button', {name: 'Search ten times as long'});
  await longer.click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d+/);
  await page.getByRole('button', {name: 'Cancel'}).click();
  await page.getByRole('button', {name: 'Start again'}).click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await longer.click();
  await expect(page.getByText('The costliest choices')).toBeVisible();
});

test('a bad file is refused in place, and the replay before it stays @phone', async ({page}) => {
  await page.goto('./#/review');
  await page.getByRole('button', {name: 'Next turn'}).click();
  await open(page, 'broken.log', log.replace('|turn|3\n', '|turn|3\n|switch|p1a: X|Nothingmon|100/100\n'));
  await expect(page.getByRole('alert')).toContainText(/broken.log: line \d+: .*Nothingmon/);
  await expect(region(page, 'The board')).toContainText('Before turn 2');
});

test('nicknames and chat stay text, and given sets are weighed', async ({page}) => {
  const markup = '<img src=x onerror=alert(1)>';
  await page.goto('./#/review');
  await open(
    page,
    'chat.log',
    log.replace('|turn|1\n', `|turn|1\n|c|Red|${markup}\n`).replaceAll(': Dugtrio', ': <i>Boo</i>'),
  );
  await expect(region(page, 'The board')).toContainText(`Red: ${markup}`);
  await expect(region(page, 'The board')).toContainText('“<i>Boo</i>”');
  await expect(page.locator('main img, main i')).toHaveCount(0);

  await open(page, 'duel.log', example('logs/duel.log'));
  await page.getByLabel('Add sets to expect').setInputFiles(upload('sets.txt', example('logs/duel-sets.txt')));
  await expect(page.getByRole('button', {name: 'Remove sets.txt'})).toBeVisible();
  await page.getByRole('slider', {name: 'Turn'}).press('End');
  await expect(region(page, 'What the sets must be')).toContainText(/Heatran \d+ of \d+ sets left/);
});
