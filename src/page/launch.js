// The grid as tiles of groups, each of which opens into subgroups and lanes.

/** A set of threads, as findings/picture_json.cpp writes it. */
const has_thread = (hex, thread) => (parseInt(hex[thread >> 2] ?? '0', 16) >> (thread & 3) & 1) === 1;

const position_in = (box, index) =>
    [index % box[0], Math.floor(index / box[0]) % box[1], Math.floor(index / box[0] / box[1])];
const index_in = (box, position) => position[0] + box[0] * (position[1] + box[1] * position[2]);

/** The geometry of abi/geometry.hpp, in an API's words. */
class Launch {
  constructor(api, dimensions, threads, group_size, lanes) {
    Object.assign(this, {dimensions, threads, group_size, lanes});
    this.words = report.words[api] ?? report.words.CUDA;
    this.groups = threads.map((side, axis) => Math.ceil(side / group_size[axis]));
  }

  shape_of(group) {
    return group.map((at, axis) =>
        Math.max(1, Math.min(this.group_size[axis], this.threads[axis] - at * this.group_size[axis])));
  }

  is_short(group) { return volume(this.shape_of(group)) < volume(this.group_size); }

  /** Between the order of the pictures, with x first, and the one that the API writes; either way. */
  reordered(sides) {
    if (!this.words.reverses_axes) return sides;
    return [...sides.slice(0, this.dimensions).reverse(), ...sides.slice(this.dimensions)];
  }

  size_words(size) { return this.reordered(size).slice(0, Math.max(this.dimensions, 1)).join(' × '); }
  place_words(place) {
    return this.dimensions > 1 ? `(${this.reordered(place).slice(0, this.dimensions).join(', ')})` : place[0];
  }
}

/** `is_culprit` takes a thread's index in the group. */
function group_view(launch, group, tone, is_culprit) {
  const {lanes, words} = launch;
  const shape = launch.shape_of(group);
  const size = volume(shape);
  const lane = thread => {
    if (thread >= size) return el('i.lane.idle', {title: 'an idle lane'});
    const local = position_in(shape, thread);
    const global = local.map((at, axis) => at + group[axis] * launch.group_size[axis]);
    const title = `${words.thread} ${launch.place_words(local)}; ${launch.place_words(global)} in the grid`;
    return el(`i.lane.${is_culprit(thread) ? tone : 'fine'}`, {title});
  };
  const culprits = range(size).filter(is_culprit).length;
  const rows = range(Math.ceil(size / lanes)).map(subgroup => [
    el('span.axis', `${words.subgroup} ${subgroup}`),
    cells(lanes, 14, range(lanes).map(each => lane(subgroup * lanes + each))),
  ]);
  // With none at fault, those in the middle are all alike.
  if (culprits === 0 && rows.length > 8) rows.splice(3, rows.length - 6, [el('span.axis', '⋮'), el('span')]);
  return [
    el('h3', `Inside ${words.group} ${launch.place_words(group)}: ${counted(size, words.thread)}`),
    el('div.rows', rows),
    legend(culprits > 0 && [tone, `${culprits} at fault`], ['fine', words.thread],
           size % lanes !== 0 && ['idle', counted(lanes - size % lanes, 'idle lane')]),
  ];
}

/** The faults of a picture, by the number of their tile. */
function faults_by_tile(tiles, tile_of) {
  const faults = new Map();
  let threads = '';
  for (const [group, hits, own_threads] of tiles) {
    threads = own_threads ?? threads;
    faults.set(tile_of(group), {group, hits, threads});
  }
  return faults;
}

/**
 * The layers of a 3D grid lie one under the other. `faults` is as in a finding's picture, and `example` is the
 * finding's thread, which is marked where no others are known.
 */
function grid_view(launch, {tile: [tile_width, tile_height], tiles}, tone, example) {
  const {groups, words} = launch;
  const [width, height] = [groups[0], groups[1] * groups[2]];
  const [columns, rows] = [Math.ceil(width / tile_width), Math.ceil(height / tile_height)];
  const tile_of = group =>
      Math.floor(group % width / tile_width) + Math.floor(group / width / tile_height) * columns;
  const corners = tile => {
    const [x, y] = [tile % columns * tile_width, Math.floor(tile / columns) * tile_height];
    const last = Math.min(x + tile_width, width) - 1 + (Math.min(y + tile_height, height) - 1) * width;
    return [x + y * width, last].map(group => position_in(groups, group));
  };
  const faults = faults_by_tile(tiles, tile_of);
  const inside = el('div.inside');

  const open = tile => {
    buttons.forEach((button, each) => button.setAttribute('aria-pressed', each === tile));
    const fault = faults.get(tile);
    const group = fault ? position_in(groups, fault.group) : corners(tile)[1];
    const is_example = fault && example && index_in(groups, example.group) === fault.group;
    const is_culprit = thread => fault?.threads
        ? has_thread(fault.threads, thread)
        : Boolean(is_example) && thread === index_in(launch.shape_of(group), example.local);
    inside.replaceChildren(...group_view(launch, group, tone, is_culprit));
  };
  const buttons = range(columns * rows).map(tile => {
    const [first, last] = corners(tile).map(group => launch.place_words(group));
    const fault = faults.get(tile);
    const title = (first === last ? `${words.group} ${first}` : `${words.group}s ${first} to ${last}`) +
        (fault ? `: hit ${counted(fault.hits, 'time')}` : '');
    const edge = launch.is_short(corners(tile)[1]) ? 'edge' : '';
    return el(`button.${fault ? tone : 'fine'}.${edge}`, {title, onclick: () => open(tile)});
  });
  open(faults.size ? faults.keys().next().value : buttons.length - 1);

  const across = height === 1 ? Math.min(columns, 32) : columns;
  const each = tile_width * tile_height;
  return el('div.columns.grid',
            el('div',
               el('h3', `The grid: ${launch.size_words(launch.threads)} ${words.thread}s in ` +
                            `${launch.size_words(groups)} ${words.group}${volume(groups) === 1 ? '' : 's'}`),
               cells(across, across > 16 || rows > 8 ? 14 : 22, buttons),
               legend(faults.size > 0 && [tone, 'hit'], ['fine', each > 1 ? `up to ${each} ${words.group}s` : words.group],
                      launch.is_short(groups.map(side => side - 1)) && ['', 'a cut corner: short'],
                      groups[2] > 1 && ['', 'layers lie one under another'], ['', 'click one to open it'])),
            inside);
}
