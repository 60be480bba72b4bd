// The kernel's layers, lowest first. Each folder may import only from those before it, and no file from itself in a cycle.
const LAYERS = [
  'base',
  'select',
  'shapes',
  'store',
  'context',
  'predicates',
  'structures',
  'index',
  'queries',
  'abi',
];

// The bindings' layers. Those of one row do not import each other.
const BINDINGS = [
  ['abi'],
  ['check'],
  ['runtime'],
  ['results'],
  ['calls'],
  ['api'],
  ['saving', 'debug', 'threads'],
  ['loading'],
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const inKernel = (...folders) => `^assembly/(${folders.join('|')})/`;
const inBindings = (...folders) => `^bindings/(${folders.join('|')})/`;

export default {
  forbidden: [
    // The public types are one contract: an index has options, and one of those is an index.
    forbid('no-cycle', { pathNot: inBindings('types') }, { circular: true }),
    ...LAYERS.slice(0, -1).map((layer, i) =>
      forbid('no-upward-import', { path: inKernel(layer) }, { path: inKernel(...LAYERS.slice(i + 1)) }),
    ),
    forbid(
      'no-file-outside-the-layers',
      { path: '^assembly/' },
      { pathNot: [inKernel(...LAYERS), '^assembly/protocol.ts$', '^lanes$'] },
    ),
    forbid('protocol-imports-nothing', { path: '^assembly/protocol.ts$' }, {}),
    forbid(
      'queries-do-not-know-structures',
      { path: inKernel('queries', 'abi') },
      { path: inKernel('structures') },
    ),
    forbid(
      'only-shapes-know-a-shape',
      { pathNot: inKernel('shapes') },
      { path: '^assembly/shapes/(point|sphere|box).ts$' },
    ),
    ...BINDINGS.slice(0, -1).flatMap((row, i) =>
      row.map((layer) =>
        forbid(
          'no-upward-import',
          { path: inBindings(layer) },
          { path: inBindings(...BINDINGS.slice(i).flat()), pathNot: inBindings(layer) },
        ),
      ),
    ),
    forbid(
      'no-file-outside-the-layers',
      { path: '^bindings/' },
      { path: '^bindings/', pathNot: inBindings('types', ...BINDINGS.flat()) },
    ),
    forbid(
      'public-types-know-only-results',
      { path: inBindings('types') },
      { pathNot: inBindings('types', 'results') },
    ),
    forbid(
      'objects-use-only-the-public-api',
      { path: '^objects/' },
      { pathNot: ['^objects/', '^bindings/index.ts$'] },
    ),
    forbid('bindings-know-only-the-protocol', { path: '^bindings/' }, { path: inKernel(...LAYERS) }),
  ],
  options: {
    // Without this, imports that are used only as types would not count.
    tsPreCompilationDeps: true,
    exclude: '^(node_modules|build)',
  },
};
