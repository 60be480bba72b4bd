import type { Spatial } from 'nearfield';
import { TEXT_INTERVAL_MS, element, launch } from '../shared/page.js';
import { loadBackends } from './backends.js';
import { Game } from './game.js';
import { Input } from './input.js';
import { Rival } from './rival/rival.js';
import { scatter } from './spreads.js';
import { Chart } from './ui/chart.js';
import { showStatus } from './ui/hud.js';
import { bindSettings } from './ui/settings.js';
import { Renderer } from './view/renderer.js';

/** Slower frames slow the game down, rather than let bullets jump over monsters. */
const LONGEST_STEP = 1 / 30;

launch(async () => {
  const canvas = element<HTMLCanvasElement>('view');
  const renderer = new Renderer(canvas, element('minimap'));
  const backends = await loadBackends();
  const settings = bindSettings(backends, canvas, applySetting);
  const input = new Input(canvas);
  const chart = new Chart(element('chart'));
  let game = newGame();
  let rival = newRival();
  let lastFrame = 0;

  function chosenBackend(): Spatial {
    return backends.find((it) => it.backend === settings.backend)!;
  }

  function newGame(): Game {
    return new Game(chosenBackend(), settings.structure, scatter(settings.count, settings.spread));
  }

  /** WebAssembly races against JavaScript, and JavaScript against the fastest there is. */
  function newRival(): Rival {
    const { backend } = backends.at(settings.backend === 'js' ? 0 : -1)!;
    return new Rival(backend, settings.structure, game.radar.index.capacity);
  }

  function applySetting(name: string): void {
    if (name === 'count' || name === 'spread') {
      game.radar.index.dispose();
      game = newGame();
    } else if (name === 'structure' || name === 'backend') {
      game.switchIndex(chosenBackend(), settings.structure);
    } else {
      return;
    }
    rival.dispose();
    rival = newRival();
    chart.clear();
  }

  function frame(now: number): void {
    const dt = Math.min((now - lastFrame) / 1000, LONGEST_STEP);
    lastFrame = now;
    game.step(input.direction(game.time), settings.k, dt);
    rival.repeat(game.radar, game.player, settings.k);
    renderer.draw(game, settings.zoom, settings.cells);
    chart.add(game.radar, rival);
    requestAnimationFrame(frame);
  }

  requestAnimationFrame(frame);
  setInterval(() => {
    showStatus(game, rival, input);
    chart.label();
    // `cells()` is a debugging aid that makes an object for each cell, so it too stays out of the frame.
    if (settings.cells) renderer.setCells(game.radar.index.cells());
  }, TEXT_INTERVAL_MS);
});
