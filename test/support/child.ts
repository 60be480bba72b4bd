import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const ROOT = new URL('../..', import.meta.url);

/** In bytes. Linux counts in `maxRSS` what the parent held when it forked, so there it is read from the process's status. */
function peakMemory() {
  const fs = process.getBuiltinModule('node:fs');
  const status = process.platform === 'linux' ? fs.readFileSync('/proc/self/status', 'utf8') : '';
  return 1024 * Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}

/**
 * Runs `task(nearfield, input)` in a Node process of its own, started with `flags` and killed after `seconds`.
 * The task is sent as source, so it cannot use anything around it, except a global `peakMemory()`.
 * Input and result travel as JSON.
 */
export async function inChild(task, { flags = [], input = null, seconds = 100 } = {}) {
  const source = `
    import * as nearfield from 'nearfield';
    globalThis.peakMemory = ${peakMemory};
    console.log(JSON.stringify(await (${task})(nearfield, ${JSON.stringify(input)})));`;
  const args = [...flags, '--input-type=module', '--eval', source];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: ROOT,
    timeout: seconds * 1000,
  });
  return JSON.parse(stdout);
}
