// A bar chart as SVG.
const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [780, 235, 150, 68, 20, 12];

const escaped = (text) => text.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const text = (x, y, words, attributes = '') => `<text x="${x}" y="${y}"${attributes}>${escaped(words)}</text>`;

/** Each group has a `label` and `bars`, each with a `value`, a `label` and whether it is `ours`. */
export function barChart(title, subtitle, groups) {
  const most = Math.max(...groups.flatMap(({bars}) => bars.map(({value}) => value)));
  const shapes = [text(16, 28, title, ' font-size="17" font-weight="bold"'), text(16, 48, subtitle, ' fill="#555"')];
  let y = TOP;
  for (const {label, bars} of groups) {
    shapes.push(text(LEFT - 10, y + 14, label, ' text-anchor="end"'));
    for (const bar of bars) {
      const width = Math.max(1, Math.round((bar.value / most) * (WIDTH - LEFT - RIGHT)));
      shapes.push(`<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR - 2}" fill="${bar.ours ? '#2166ac' : '#999'}"/>`);
      shapes.push(text(LEFT + width + 6, y + 14, bar.label));
      y += BAR;
    }
    y += GAP;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" viewBox="0 0 ${WIDTH} ${y}" role="img" font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${escaped(title)}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...shapes,
    '</svg>\n',
  ].join('\n');
}
