// A finding: its source, and the pictures that it has.

/** The rest are drawn when they are opened. */
const findings_open_at_first = 6;

function source_view(finding) {
  const places = finding.related.map(place => ({...place, tone: 'fine'}));
  if (finding.location) places.unshift({...finding.location, message: finding.label, tone: finding.severity});
  return [...new Set(places.map(place => place.file))].map(file => {
    const here = places.filter(place => place.file === file);
    const lines = Object.hasOwn(finding.sources, file) ? finding.sources[file] : {};
    const numbers = Object.keys(lines).map(Number);
    while (lines[numbers.at(-1)] === '') numbers.pop();
    const rows = numbers.map((number, index) => {
      const marks = here.filter(place => place.line === number);
      return [
        index > 0 && numbers[index - 1] + 1 < number && source_row('', [], '⋮', ''),
        source_row(marks.length ? `marked.${marks[0].tone}` : '', [], number, lines[number]),
        marks.map(mark => remark_row(mark.tone, 0, lines[number], mark.column, mark.message ?? '')),
      ];
    });
    const without_text = here.filter(place => !numbers.includes(place.line));
    return listing(file, [], [rows, without_text.map(place =>
        source_row(`remark.${place.tone}`, [], place.line || '', place.message ?? ''))]);
  });
}

/** The runs [first, end) of the numbers below `count` for which `holds`. */
function runs_of(count, holds) {
  const runs = [];
  for (const at of range(count).filter(holds)) {
    if (runs.at(-1)?.[1] === at) runs.at(-1)[1]++;
    else runs.push([at, at + 1]);
  }
  return runs;
}

/** Lines between the lanes, or where those are too many, between the subgroups. */
const rules = (launch, size) =>
    el('i.ruled', {style: {backgroundSize: `${percent((size > 128 ? launch.lanes : 1) / size)} 100%`}});

/** Each lane runs down the source to the place where it has stopped. */
function stands_view(launch, stands, group) {
  const size = volume(launch.shape_of(group));
  const {thread: word} = launch.words;
  const spans = (tone, holds) =>
      runs_of(size, holds).map(([first, end]) => span(tone, first / size, end / size, `${word}s ${first} to ${end - 1}`));
  const rows = stands.map((stand, index) => {
    const stops = thread => has_thread(stand.threads, thread);
    const passes = thread => stands.slice(index + 1).some(later => has_thread(later.threads, thread));
    return [
      el(`div.where.${stand.role}`, quote(stand), stand.what),
      el('div.track', spans('fine.passing', passes), spans('fine.passing.arriving', stops),
         spans(`stopped.${stand.role}`, stops), rules(launch, size)),
    ];
  });
  return [
    el('h3', `Where the lanes of ${launch.words.group} ${launch.place_words(group)} have stopped`),
    el('div.stands', el('span'), el('div.ends.axis', el('span', `${word} 0`), el('span', size - 1)), rows),
  ];
}

function race_view(launch, {element, sides}) {
  const {words, lanes} = launch;
  const threads = sides.map(side => index_in(launch.shape_of(side.group), side.local));
  const [first, second] = sides.map((side, index) => {
    const size = volume(launch.shape_of(side.group));
    const tone = side.what.startsWith('reads') ? 'read' : 'error';
    const thread = threads[index];
    return el(`div.side.${tone}`, el('div', `${side.who} `, el('b', side.what)), quote(side),
              el('div.track.thin', {title: `${words.subgroup} ${Math.floor(thread / lanes)}, lane ${thread % lanes}`},
                 span(tone, thread / size, (thread + 1) / size), rules(launch, size)));
  });
  let kinship = `two ${words.group}s`;
  if (String(sides[0].group) === String(sides[1].group)) {
    const is_one = Math.floor(threads[0] / lanes) === Math.floor(threads[1] / lanes);
    kinship = is_one ? `one ${words.subgroup}` : `two ${words.subgroup}s of one ${words.group}`;
  }
  return [
    el('h3', `The two accesses, from ${kinship}`),
    el('div.race', first, el('div.element', '→ ', prose(element), ' ←', el('div.dim', 'in no order')), second),
  ];
}

/** An index that is far outside is drawn near, with its distance. */
function extent_view({name, elements, index, unwritten}, tone) {
  const title = el('h3', prose(`${name}: ${counted(elements, 'element')}`));
  if (unwritten) {
    const share = Math.min(index / elements, 0.99);
    return [title, el('div.track.extent', span('written', 0, share), span('untouched', share, 1)),
            legend(['written', `written up to ${index - 1}`], ['untouched', `${elements - index} left unwritten`])];
  }
  const distance = index < 0 ? -index : index - elements + 1;
  const gap = distance > 1 ? 0.1 : 0.003;
  const [array, access] = index < 0 ? [[0.015 + gap, 1], [0, 0.015]] : [[0, 0.985 - gap], [0.985, 1]];
  const where = index < 0 ? `${distance} before the first` : `${distance} past the last`;
  return [title, el('div.track.extent', span('fine', ...array), span(tone, ...access)),
          legend(['fine', elements ? `0 to ${elements - 1}` : 'empty'], [tone, `index ${index}: ${where}`])];
}

function picture_view({picture, severity, thread: as_written}) {
  if (!picture) return null;
  const launch = new Launch(picture.api, picture.dimensions, picture.threads, picture.group_size, picture.subgroup_size);
  const thread = as_written && {group: launch.reordered(as_written.group), local: launch.reordered(as_written.local)};
  return [
    picture.stands && thread && stands_view(launch, picture.stands, thread.group),
    picture.race && race_view(launch, picture.race),
    picture.extent && extent_view(picture.extent, severity),
    picture.faults.tiles.length > 0 && grid_view(launch, picture.faults, severity, thread),
  ];
}

function finding_body(finding) {
  const facts = [
    finding.kernel && `in kernel \`${finding.kernel}\``,
    finding.count > 1 && `hit ${finding.count} times`,
    ...Object.entries(finding.ranges).map(([name, values]) => `for ${name} = ${values}`),
    finding.devices.length > 0 && `on ${finding.devices.join(', ')}`,
  ].filter(Boolean);
  return el('div', facts.length > 0 && el('p.dim', prose(facts.join(' · '))), source_view(finding),
            picture_view(finding), finding.notes.length > 0 && el('h3', 'Notes'), paragraphs(finding.notes),
            finding.help && el('p', el('b', 'Help: '), prose(finding.help)),
            finding.reproduce && el('pre', finding.reproduce));
}

function finding_view(finding, index) {
  const view = el(`details.card.finding.${finding.severity}`,
                  el('summary', badge(finding.severity, `${finding.severity}: ${finding.kind}`), prose(finding.message)));
  const draw = () => view.children.length === 1 && view.append(finding_body(finding));
  view.ontoggle = draw;
  if (index < findings_open_at_first) {
    view.open = true;
    draw();
  }
  return view;
}
