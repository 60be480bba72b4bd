// The kernel's layers, lowest first. Each folder may import only from those before it, and no file from itself in a cycle.
const LAYERS = [
  'base',
  'select',
  'shapes',
  'store',
  'workspace',
  'predicates',
  'structures',
  'index',
  'queries',
  'abi',
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const inKernel = (...folders) => `^assembly/(${folders.join('|')})/`;

export default {
  forbidden: [
    forbid('no-cycle', { path: '^assembly/' }, { circular: true }),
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
    forbid('bindings-know-only-the-protocol', { path: '^bindings/' }, { path: inKernel(...LAYERS) }),
  ],
  options: {
    // Without this, imports that are used only as types would not count.
    tsPreCompilationDeps: true,
    exclude: '^(node_modules|build)',
  },
};
