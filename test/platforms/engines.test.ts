/** Engines with a fault or a restriction, imitated by altering a context's `WebAssembly`. */
import { describe, expect, it } from 'vitest';
import { answersOf, createHost, kernelBytes } from './host.js';

const globals = { TextDecoder, URL };
const loadOn = (prepare, options = {}) => createHost({ globals, prepare }).load(options);
const moduleOf = (flavor: string) => new WebAssembly.Module(kernelBytes(flavor));

function flavorOf(module): string {
  const [section] = WebAssembly.Module.customSections(module, 'nearfield');
  return Buffer.from(section).toString().split(' ')[1];
}

function fail(message: string): never {
  throw new Error(message);
}

/** Passes the exports of each new instance through `alter`. */
function onInstance(wasm, alter) {
  wasm.Instance = new Proxy(wasm.Instance, {
    construct: (Instance, [module, imports]) => ({
      exports: alter(new Instance(module, imports).exports, module),
    }),
  });
}

function onCompile(wasm, check) {
  const { compile } = wasm;
  wasm.compile = async (bytes) => (check(bytes), compile(bytes));
}

const onKernel = (alter) => (wasm, flavors) =>
  onInstance(wasm, (exports, module) => (flavors.includes(flavorOf(module)) ? alter(exports) : exports));

const refusesToCompile = (wasm, flavors) =>
  onCompile(wasm, (bytes) => {
    if (flavors.some((flavor) => Buffer.from(bytes).equals(kernelBytes(flavor)))) fail('too complex');
  });

const FAULTS = [
  ['refuses an instance', onKernel(() => fail('larger than 4KB')), /larger than 4KB/],
  ['traps', onKernel((exports) => ({ ...exports, ask: () => fail('unreachable') })), /unreachable/],
  ['answers wrongly', onKernel((exports) => ({ ...exports, ask: () => 0 })), /wrong results/],
];

async function expectStepDown(loading, backend: string, reason: RegExp) {
  const spatial = await loading;
  expect(spatial).toMatchObject({ backend, fallbackReason: expect.stringMatching(reason) });
  expect(answersOf(spatial)).toEqual([1, 1]);
}

describe.each([['refuses to compile', refusesToCompile, /too complex/], ...FAULTS])(
  'an engine that %s',
  (_, fault, reason) => {
    const onSimd = (wasm) => fault(wasm, ['simd']);

    it('on simd steps down to scalar', () => expectStepDown(loadOn(onSimd), 'scalar', reason));

    it('on both steps down to js', () =>
      expectStepDown(
        loadOn((wasm) => fault(wasm, ['simd', 'scalar'])),
        'js',
        reason,
      ));

    it('rejects a backend asked for by name', async () => {
      await expect(loadOn(onSimd, { backend: 'simd' })).rejects.toThrow(reason);
    });
  },
);

describe.each(FAULTS)('a hosted kernel that %s', (_, fault, reason) => {
  it('steps down if the embedded copy does too', async () => {
    const loading = loadOn((wasm) => fault(wasm, ['simd']), { wasm: { simd: kernelBytes('simd') } });
    await expectStepDown(loading, 'scalar', reason);
  });

  it('is rejected as damaged if the embedded copy runs', async () => {
    const faulty = ['simd'];
    const { load, WebAssembly: wasm } = createHost({ globals, prepare: (it) => fault(it, faulty) });
    const simd = new wasm.Module(kernelBytes('simd'));
    onCompile(wasm, (bytes) => bytes.length > 1000 && faulty.pop());
    const { message } = await load({ wasm: { simd } }).catch((error) => error);
    expect(message).toMatch(/wasm\.simd.*damaged/);
    expect(message).toMatch(reason);
  });
});

it('an engine without bulk memory takes js, and asks for no hosted file', async () => {
  // The instructions of bulk memory begin with 0xfc, and those of SIMD with 0xfd.
  const isNewer = (byte: number) => byte === 0xfc || byte === 0xfd;
  const lackBulkMemory = (wasm) => {
    const { validate } = wasm;
    wasm.validate = (bytes) => !bytes.some(isNewer) && validate(bytes);
  };
  await expectStepDown(loadOn(lackBulkMemory, { wasm: { scalar: 'absent.wasm' } }), 'js', /bulk memory/);
});

describe('where compiling is forbidden', () => {
  const { load } = createHost({ globals, mayCompile: false });

  it.each(['simd', 'scalar'])('a given %s module runs', async (backend) => {
    for (const asked of ['auto', backend]) {
      const spatial = await load({ backend: asked, wasm: { [backend]: moduleOf(backend) } });
      expect(spatial.backend).toBe(backend);
      expect(answersOf(spatial)).toEqual([1, 1]);
    }
  });

  it('a module of the wrong build is rejected', async () => {
    await expect(load({ wasm: { simd: moduleOf('scalar') } })).rejects.toThrow(/scalar build/);
  });

  it('given bytes step down', () =>
    expectStepDown(load({ wasm: { simd: kernelBytes('simd') } }), 'js', /policy/));

  it('a given module steps down if instances are forbidden too', async () => {
    const prepare = (wasm) => onInstance(wasm, () => fail('no instances'));
    const host = createHost({ globals, mayCompile: false, prepare });
    await expectStepDown(host.load({ wasm: { simd: moduleOf('simd') } }), 'js', /no instances/);
  });
});

describe.each(['simd', 'scalar'])('the memories of %s', (backend) => {
  /** Loads twice, and returns the module of each instance. */
  async function modulesUsed(isJavaScriptCore: boolean, source) {
    const modules = [];
    const { load, WebAssembly: wasm } = createHost({ globals });
    onInstance(wasm, (exports, module) => (modules.push(module), exports));
    if (isJavaScriptCore) {
      onCompile(wasm, (bytes) => wasm.validate(bytes) || fail("WebAssembly.Module doesn't parse at byte 0"));
    }
    const options = { backend, wasm: { [backend]: source?.(wasm) } };
    const loaded = [await load(options), await load(options)];
    // The bytes are the caller's again once `load` has resolved.
    options.wasm[backend]?.fill?.(0);
    expect(loaded.flatMap(answersOf)).toEqual([1, 1, 1, 1]);
    expect(modules).toHaveLength(4);
    return modules;
  }

  describe.each([
    ['the embedded copy', undefined, 2],
    ['given bytes', () => kernelBytes(backend), 2],
    ['a given module', (wasm) => new wasm.Module(kernelBytes(backend)), 1],
  ])('from %s', (_, source, compilations) => {
    it('have a module each on JavaScriptCore', async () => {
      expect(new Set(await modulesUsed(true, source)).size).toBe(4);
    });

    it('share their module on other engines', async () => {
      expect(new Set(await modulesUsed(false, source)).size).toBe(compilations);
    });
  });
});
