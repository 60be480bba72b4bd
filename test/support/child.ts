import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const ROOT = new URL('../..', import.meta.url);

/** In bytes. Linux counts in `maxRSS` what the parent held when it forked, so there it is read from the process's status. */
function peakMemory() {
  const fs = process.getBuiltinModule('node:fs');
  const status = process.platform === 'linux' ? fs.readFileSync('/proc/self/status', 'utf8') : '';
  return 1024 * Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}

/** The bytes that `work` allocates, less those that counting does. The young generation must not fill meanwhile. */
function garbageOf(work) {
  const { getHeapSpaceStatistics } = process.getBuiltinModule('node:v8');
  const used = () => getHeapSpaceStatistics().find((it) => it.space_name === 'new_space').space_used_size;
  globalThis.gc();
  used();
  const [first, second] = [used(), used()];
  work();
  return used() - second - (second - first);
}

/**
 * Runs `task(nearfield, input)` in a Node process of its own, started with `flags` and killed after `seconds`.
 * The task is sent as source, so it cannot use anything around it, except the globals `peakMemory` and `garbageOf`.
 * Input and result travel as JSON.
 */
export async function inChild(task, { flags = [], input = null, seconds = 100 } = {}) {
  const source = `
    import * as nearfield from 'nearfield';
    globalThis.peakMemory = ${peakMemory};
    globalThis.garbageOf = ${garbageOf};
    console.log(JSON.stringify(await (${task})(nearfield, ${JSON.stringify(input)})));`;
  const args = [...flags, '--input-type=module', '--eval', source];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: ROOT,
    timeout: seconds * 1000,
  });
  return JSON.parse(stdout);
}
