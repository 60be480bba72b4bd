import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';

/** The version, and a hash of the kernel's source: bindings and a hosted kernel must agree on more than a number. */
export function nameRelease() {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const files = readdirSync('assembly', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.replaceAll('\\', '/'));
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(readFileSync(`assembly/${file}`));
  return `${version}+${hash.digest('hex').slice(0, 8)}`;
}
