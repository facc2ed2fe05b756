// What a command found as a whole: the counts, a sweep, the devices, and what `check` proved.

const sweep_cells_in_a_row = 64;

function header_view() {
  const {errors, warnings, launches, suppressed} = report;
  return el('header', el('h1', 'gridsan'),
            errors > 0 && badge('error', counted(errors, 'error')),
            warnings > 0 && badge('warning', counted(warnings, 'warning')),
            !report.all_checked && badge('unchecked', 'not everything was checked'),
            errors === 0 && report.all_checked && badge('passed', 'no errors'),
            launches > 0 && el('span.dim', `${launches} launch${launches === 1 ? '' : 'es'}`),
            suppressed > 0 && el('span.dim', `${suppressed} suppressed`));
}

/** `bits` has one for each outcome in the cell. It takes the colour of the gravest. */
function outcome_cell(bits, label) {
  const outcomes = report.outcomes.filter((_, bit) => bits >> bit & 1);
  const is_mixed = outcomes.includes('passed') && outcomes.at(-1) !== 'passed';
  return el(`i.${outcomes.at(-1)}.${is_mixed ? 'mixed' : ''}`,
            {title: label + outcomes.join(', ').replace('_', ' ')});
}

function sweep_view({name, columns, rows, cells: bits, counts, pattern, smallest, reproduce}) {
  const across = Math.min(columns.length, sweep_cells_in_a_row);
  const values = ([first, last]) => first === last ? first : `${first} to ${last}`;
  const strips = rows.map((row, y) => range(Math.ceil(columns.length / across)).map(part => {
    const own = columns.slice(part * across, (part + 1) * across);
    const lead = row && `${row}, `;
    return [
      el('span.axis', `${lead}${name} = ${own[0][0]}${own.length > 1 ? ' …' : ''}`),
      cells(across, 22, own.map((column, x) =>
          outcome_cell(bits[y * columns.length + part * across + x], `${lead}${name} = ${values(column)}: `))),
    ];
  }));
  const is_folded = bits.length < counts.reduce((sum, count) => sum + count);
  return card('sweep', ['The sweep: ', prose(pattern)], el('div.rows', strips),
              legend(...report.outcomes.map((outcome, index) =>
                         counts[index] > 0 && [outcome, `${counts[index]} ${outcome.replace('_', ' ')}`]),
                     is_folded && ['', 'a cell is several values, and has two colours if only some pass']),
              reproduce && [el('h3', `The smallest, ${smallest}`), el('pre', reproduce)]);
}

function devices_view(devices) {
  const why = row => [
    row.cells && cells(row.cells.length, 10, row.cells.map(bits => outcome_cell(bits, ''))),
    row.pattern && el('div', prose(row.pattern)),
    prose(row.why),
  ];
  return card('devices', 'On each device',
              table(['device', 'lanes', 'verdict', 'why'],
                    devices.map(row => [row.device, row.lanes, badge(row.verdict, row.verdict), why(row)])));
}

function kernels_view(kernels) {
  const tone = kernel => ['proved', 'reproduced'].includes(kernel.barriers) ? kernel.barriers : 'unknown';
  return card('kernels', 'Kernels', table(['kernel', 'file', 'barriers', 'verdict', 'needs of its launch'],
      kernels.map(kernel => [el('code', kernel.name), kernel.file, kernel.barrier_count,
                             badge(tone(kernel), kernel.barriers), kernel.needs.map(need => el('div', prose(need)))])));
}
