// The pieces that every view is made of. Strings become text nodes, and never markup.
'use strict';

const report = JSON.parse(document.getElementById('data').textContent);

/** `el('p.dim', {title: 'x'}, 'text', child)`. Children that are false or null are left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const child of children.flat(Infinity)) {
    if (child === null || child === undefined || child === false) continue;
    if (child instanceof Node || typeof child !== 'object') {
      node.append(child);
      continue;
    }
    const {style, ...properties} = child;
    Object.assign(node, properties);
    Object.assign(node.style, style);
  }
  return node;
}

const range = count => Array.from({length: count}, (_, index) => index);
const volume = size => size[0] * size[1] * size[2];
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const percent = share => `${100 * share}%`;

/** Text in which `backticks` stand for code. */
const prose = text => text.split('`').map((part, index) => index % 2 ? el('code', part) : part);
const paragraphs = texts => texts.map(text => el('p', prose(text)));
const card = (id, title, ...children) => el('section.card', {id}, el('h2', title), children);
const badge = (tone, text) => el(`span.badge.${tone}`, text);

/** Entries are [tone, text]. */
const legend = (...entries) =>
    el('div.legend', entries.filter(Boolean).map(([tone, text]) => el('span', tone && el(`i.${tone}`), text)));

const cells = (columns, most_pixels, children) =>
    el('div.cells', {style: {gridTemplateColumns: `repeat(${columns}, minmax(0, ${most_pixels}px))`}}, children);

/** A part of a track, between two shares of its length. */
const span = (tone, from, to, title = '') =>
    el(`i.${tone}`, {title, style: {left: percent(from), width: percent(to - from)}});
const meter = (tone, share) => el('div.track.thin', share > 0 && span(tone, 0, share));

const table = (headings, rows) =>
    el('div.scroll', el('table.list', el('tr', headings.map(heading => el('th', heading))),
                        rows.map(row => el('tr', row.map(cell => el('td', cell))))));

const quote = place =>
    el('code.quote', {title: place.text}, el('span.dim', place.line ? `${place.line}: ` : ''), place.text.trim());

/** Rows are made by `source_row`. */
const listing = (file, headings, rows) =>
    el('div.listing.scroll',
       el('table.source', el('tr', headings.map(heading => el('th', heading)), el('th'), el('th', file)), rows));
const source_row = (tone, figures, number, text) =>
    el(`tr.${tone}`, figures.map(figure => el('td.number', figure)), el('td.number', number), el('td', text));

/** A row that points at a column, counted in bytes from 1, of the line above it. */
function remark_row(tone, figures, line, column, message) {
  const before = new TextDecoder().decode(new TextEncoder().encode(line).slice(0, Math.max(column - 1, 0)));
  const indent = column ? before.replace(/[^\t]/gu, ' ') : line.match(/^\s*/)[0];
  return source_row(`remark.${tone}`, range(figures).map(() => ''), '',
                    el('div', el('span', `${indent}^ `), el('span', message.replaceAll('`', ''))));
}
