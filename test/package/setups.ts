/** Each way of building an app's `entry` and serving it. */
import { esbuildBuild, esbuildSplit, viteBuild, webpackBuild } from './bundlers.js';
import { importByPath } from './reports.js';
import { serve, serveWithVite, type Serving, type Site } from './site.js';

export const SETUPS: Record<string, (app: string, entry: string, serving?: Serving) => Promise<Site>> = {
  'a plain module script': (app, _, serving) => serve(importByPath(app), serving),
  'Vite dev': (app, _, serving) => serveWithVite(app, serving),
  'Vite build': async (app, _, serving) => serve(await viteBuild(app), serving),
  webpack: async (app, entry, serving) => serve(await webpackBuild(app, entry), serving),
  'esbuild, one file': async (app, entry, serving) =>
    serve(await esbuildBuild(app, entry, { format: 'esm' }), serving),
  'esbuild, split': async (app, entry, serving) => serve(await esbuildSplit(app, entry), serving),
};
