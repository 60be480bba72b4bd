/** Markdown, with its tables aligned so that it reads as well in a terminal. */
import type { HostReport, Report, Table } from './report.js';

export function renderTable({ title, note, head, rows }: Table): string {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => row[column].length)));
  const numeric = head.map((_, column) => rows.every((row) => /^(\**\d|$)/.test(row[column])));
  const pad = (cell: string, column: number): string =>
    numeric[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  const rule = widths.map((width, column) => (numeric[column] ? ':' : '').padStart(width, '-'));
  const lines = [head, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`);
  return [`### ${title}`, note, lines.join('\n')].filter(Boolean).join('\n\n');
}

export function verdict(met: boolean): string {
  return met ? 'yes' : '**no**';
}

function renderHost({ host, version, tables, checks }: HostReport): string[] {
  const others: Table = {
    title: 'Other targets',
    head: ['what', 'target', 'measured', 'met'],
    rows: checks.map(({ what, target, measured, met }) => [what, target, measured, verdict(met)]),
  };
  const heading = `## ${host[0].toUpperCase()}${host.slice(1)} ${version}`;
  return [heading, ...[...tables, others].filter(({ rows }) => rows.length > 0).map(renderTable)];
}

export function renderReport({ command, hardware, versions, hosts }: Report): string {
  const packages = Object.entries(versions).map((entry) => entry.join(' '));
  const setting = `Measured by \`${command}\` on ${hardware}, with ${packages.join(', ')}.`;
  return `${[setting, ...hosts.flatMap(renderHost)].join('\n\n')}\n`;
}
