import type { Backend, LoadOptions, Spatial, WasmSource } from 'nearfield';
import type { Host, Report } from '../report.js';

function closestOfThree(spatial: Spatial): number {
  const index = spatial.createIndex({ capacity: 3 });
  index.buildFrom([0, 0, 5, 5, 9, 9]);
  return index.closest([4, 4]);
}

/** Returns the host's backend, loaded by name. */
export async function loadEveryWay({ library, backend, wasm }: Host, report: Report): Promise<Spatial> {
  async function loadAs(expected: Backend, variant: string, options?: LoadOptions): Promise<Spatial> {
    const spatial = await library.load(options);
    const reason: string | undefined = spatial.fallbackReason;
    report.answer('load', [spatial.backend === expected, reason, closestOfThree(spatial)], variant);
    return spatial;
  }

  await loadAs('simd', 'no options');
  await loadAs('simd', 'auto', { backend: 'auto' });
  if (backend !== 'js') {
    const { url, bytes } = wasm[backend];
    const sources: Record<string, WasmSource> = {
      URL: url,
      'URL string': url.href,
      Response: new Response(bytes),
      bytes,
      Module: new WebAssembly.Module(bytes),
    };
    for (const [kind, source] of Object.entries(sources)) {
      await loadAs(backend, kind, {
        backend,
        wasm: backend === 'simd' ? { simd: source } : { scalar: source },
      });
    }
  }
  return loadAs(backend, 'by name', { backend });
}
