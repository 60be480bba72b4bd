import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const ROOT = new URL('../..', import.meta.url);

/**
 * Runs `task(nearfield, input)` in a Node process of its own, started with `flags` and killed after `seconds`.
 * The task is sent as source, so it cannot use anything around it. Input and result travel as JSON.
 */
export async function inChild(task, { flags = [], input = null, seconds = 100 } = {}) {
  const source = `
    import * as nearfield from 'nearfield';
    console.log(JSON.stringify(await (${task})(nearfield, ${JSON.stringify(input)})));`;
  const args = [...flags, '--input-type=module', '--eval', source];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: ROOT,
    timeout: seconds * 1000,
  });
  return JSON.parse(stdout);
}
