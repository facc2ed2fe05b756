// What `gridsan explain` says. The sentences come with the report; this adds the pictures.

/** As explain/measurement.hpp orders them. */
const fates = ['untouched', 'read', 'written', 'both'];

function launch_view(launch) {
  const nearest = launch.nearest.map(other => [el('code', other.options), el('code', other.call), other.change]);
  return card('launch', [`${launch.api} on ${launch.device} `,
                         launch.valid ? badge('passed', 'valid') : badge('error', 'not valid')],
              el('pre', launch.kernel ? `${launch.kernel}: ` : '', launch.call),
              launch.refusal && el('p', el('b', 'Refused: '), prose(launch.refusal)),
              nearest.length > 0 && table(['the nearest valid launches', 'in the API', 'what changes'], nearest),
              launch.groups && [
                paragraphs(launch.notes),
                grid_view(new Launch(launch.api, launch.dimensions, launch.grid, launch.group_size, launch.subgroup_size),
                          {tile: launch.tile, tiles: []}),
              ]);
}

/** Rows are [label, tone, part, whole, remark]. */
const meters = rows => el('div.meters', rows.map(([label, tone, part, whole, remark]) =>
    [el('span', label), meter(tone, part / whole), el('span.dim', remark ?? `${part} of ${whole}`)]));

function residency_view(residency, words) {
  const {bounds, resident_groups: held, waves} = residency;
  const loosest = Math.max(...bounds.map(bound => bound.groups));
  return card('residency', ['What runs at once ', residency.estimate && badge('note', 'estimate')],
              paragraphs(residency.notes),
              el('div.columns',
                 el('div', el('h3', 'How much of the device it uses'), meters([
                   [`${residency.unit}s`, 'read', residency.units_used, residency.units],
                   [`${words.thread}s`, 'read', residency.resident_threads, residency.room_for_threads],
                   [waves > 1 ? `the last of ${waves} waves` : 'its one wave', 'read', residency.groups_in_last_wave, held],
                 ])),
                 el('div', el('h3', `The ${words.group}s that each resource allows`),
                    meters(bounds.map(({name, groups}) => groups > held
                        ? [name, 'fine', groups, loosest, groups]
                        : [name, 'warning', groups, loosest, `${groups}: the limit`])))));
}

function contest_view({alus, busy_alus, device_steps, cpu_steps, notes}) {
  const most = Math.max(device_steps, cpu_steps);
  return card('contest', ['Against a CPU ', badge('note', 'estimate: nothing here is timed')], paragraphs(notes),
              meters([
                ['ALUs with work', 'read', busy_alus, alus],
                ['steps on the device', 'both', device_steps, most, device_steps],
                ['steps on a CPU', 'both', cpu_steps, most, cpu_steps],
              ]));
}

function coverage_view({name, note, size: [width, height], tile: [tile_width, tile_height], tiles}) {
  const columns = Math.ceil(width / tile_width);
  const cell = (counts, tile) => {
    const total = counts.reduce((sum, count) => sum + count);
    const [x, y] = [tile % columns * tile_width, Math.floor(tile / columns) * tile_height];
    const parts = fates.map((fate, index) => [fate, counts[index]]).filter(([, count]) => count > 0);
    const title = `${total > 1 ? 'from ' : ''}${height > 1 ? `(${x}, ${y})` : x}: ` +
        parts.map(([fate, count]) => total > 1 ? `${count} ${fate}` : fate).join(', ');
    if (parts.length === 1) return el(`i.${parts[0][0]}`, {title});
    // Equal bands, so that one element in a million still shows.
    const bands = parts.map(([fate], index) => `var(--${fate === 'untouched' ? 'none' : fate}) ` +
        `${percent(index / parts.length)} ${percent((index + 1) / parts.length)}`);
    return el('i', {title, style: {background: `linear-gradient(135deg, ${bands})`}});
  };
  const each = tile_width * tile_height;
  const shape = height > 1 ? Math.min(Math.max(tile_width / tile_height, 0.5), 2) : 1;
  return el('div.coverage', {style: {cssText: `--shape: ${shape}`}},
            el('p', el('b', el('code', name)), `, ${note}`, each > 1 && el('span.dim', ` · a cell is ${each}`)),
            cells(height > 1 ? columns : Math.min(columns, 128), 12, tiles.map(cell)));
}

function lines_view({lines, branches, shared_accesses, global_accesses}, lanes) {
  const remarks = [...branches, ...shared_accesses, ...global_accesses].filter(each => each.note);
  return [...new Set(lines.map(line => line.file))].map(file => {
    const rows = lines.filter(line => line.file === file).map((line, index, own) => {
      const mean = line.lanes / line.runs;
      const figures = line.runs
          ? [line.runs, el('span', {title: `from ${line.fewest_lanes} to ${line.most_lanes}`}, mean.toFixed(1)),
             meter('read', mean / lanes)]
          : [line.runs ?? '', '', ''];
      const here = remarks.filter(each => each.file === file && each.line === line.line);
      return [
        index > 0 && own[index - 1].line + 1 < line.line && source_row('', ['', '', ''], '⋮', ''),
        source_row(here.length ? 'marked.warning' : '', figures, line.line, line.text),
        here.map(each => remark_row('warning', figures.length, line.text, each.column, each.note)),
      ];
    });
    return listing(file, ['runs', 'lanes', `of ${lanes}`], rows);
  });
}

function measured_views(measured, launch, words) {
  const tally = (list, noun, what) => {
    const bad = list.filter(each => each.note).length;
    return list.length > 0 && [badge(bad ? 'warning' : 'passed', `${bad} of ${list.length} ${noun} ${what}`), ' '];
  };
  return [
    measured.buffers.length > 0 &&
        card('buffers', 'What was read and written', measured.buffers.map(coverage_view),
             legend(['read', 'read'], ['written', 'written'], ['both', 'both'], ['untouched', 'untouched'])),
    card('lines', `Active lanes, each time that a ${words.subgroup} runs a line`, paragraphs(measured.notes),
         el('p', tally(measured.branches, 'branches', 'split'),
            tally(measured.shared_accesses, `${words.shared} accesses`, 'conflict'),
            tally(measured.global_accesses, 'global accesses', 'uncoalesced')),
         lines_view(measured, launch.subgroup_size)),
  ];
}

function each_device_view(explanations) {
  const row = ({launch, residency}) => residency
      ? [launch.device, badge('passes', 'valid'), launch.subgroup_size, launch.idle_lanes, residency.resident_groups,
         residency.waves, meter('read', residency.share), residency.limit + (residency.estimate ? ' (estimate)' : '')]
      : [launch.device, launch.valid ? badge('passes', 'valid') : badge('refuses', 'refuses'), '', '', '', '', '',
         prose(launch.refusal ?? 'runs nothing')];
  return card('devices', 'On each device',
              table(['device', 'launch', 'lanes', 'idle lanes', 'resident', 'waves', 'room used', 'limit'],
                    explanations.map(row)));
}

function explanation_views({launch, residency, against_cpu, measured, on_each_device}) {
  const words = report.words[launch.api];
  return [
    launch_view(launch),
    residency && residency_view(residency, words),
    against_cpu && contest_view(against_cpu),
    measured && measured_views(measured, launch, words),
    on_each_device && each_device_view(on_each_device),
  ];
}
