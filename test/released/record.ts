// Writes a release's answers.json from a built checkout of that release. See README.md.
import { writeFileSync } from 'node:fs';
import { answersPath, BACKENDS, faultsOf, run } from './run.js';

const [release, checkout] = process.argv.slice(2);
if (!checkout) throw new Error('Usage: npx tsx test/released/record.ts <folder in test/released> <checkout>');

const reports = [];
for (const backend of BACKENDS) reports.push(await run(release, checkout, backend));
const recorded = Object.fromEntries(reports[0].answers.map(({ step, summary }) => [step, summary]));

// A step whose value varies with the structure or the backend is not one that the manual fixes.
const faults = reports.flatMap((report) => faultsOf(report, recorded));
if (faults.length > 0) throw new Error(`The release disagrees with itself:\n${faults.join('\n')}`);

writeFileSync(answersPath(release), `${JSON.stringify(recorded, null, 2)}\n`);
console.log(`Recorded ${Object.keys(recorded).length} steps in ${answersPath(release)}`);
