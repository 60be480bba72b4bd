import { TEXT_INTERVAL_MS, element, launch, watchContext } from '../shared/page.js';
import { loadBackend } from './backends.js';
import { Game } from './game.js';
import { Input } from './input.js';
import { createLevel } from './level.js';
import { Race } from './race/race.js';
import { Chart } from './ui/chart.js';
import { Gain } from './ui/gain.js';
import { showStatus } from './ui/hud.js';
import { bindSettings } from './ui/settings.js';
import { Renderer } from './view/renderer.js';
import { LONGEST_STEP } from './world.js';

/** While nobody is playing, a new run starts by itself this many seconds after the last. */
const AUTOPILOT_PAUSE = 4;

launch(async () => {
  const canvas = element<HTMLCanvasElement>('view');
  const newRenderer = (): Renderer => new Renderer(canvas, element('minimap'));
  let renderer = newRenderer();
  const fastest = await loadBackend('auto');
  const settings = bindSettings(fastest, canvas);
  const input = new Input(canvas);
  const chart = new Chart(element('chart'));
  const gain = new Gain();
  let spatial = await loadBackend(settings.backend, settings.threads);
  let game = newGame();
  let race = newRace();
  let lastFrame = 0;

  function newGame(best?: number): Game {
    return new Game(
      spatial,
      settings.structure,
      createLevel(spatial, settings.count, settings.spread, settings.walls),
      best,
    );
  }

  function newRace(): Race {
    const { structure, threads } = settings;
    const backend = settings.backend === 'js' ? fastest.backend : settings.backend;
    chart.clear();
    gain.clear();
    return new Race({ backend, threads, structure, level: game.level }, (report) => {
      chart.add(report.times);
      gain.add(report);
    });
  }

  async function applySetting(name: string): Promise<void> {
    if (name === 'count' || name === 'spread' || name === 'walls') {
      game.queries.dispose();
      game = newGame(game.best);
    } else if (name === 'backend' || name === 'threads') {
      const next = await loadBackend(settings.backend, settings.threads);
      spatial.dispose();
      game.switchIndex((spatial = next), settings.structure);
    } else if (name === 'structure') game.switchIndex(spatial, settings.structure);
    else return;
    race.dispose();
    race = newRace();
  }

  function frame(now: number): void {
    requestAnimationFrame(frame);
    const dt = Math.min((now - lastFrame) / 1000, LONGEST_STEP);
    lastFrame = now;
    if (renderer.isLost) return;
    if (input.isAutopilot && game.time > (game.endTime ?? Infinity) + AUTOPILOT_PAUSE) game.startRun();
    game.step(input.direction(game.player.thrust, dt), settings.k, dt);
    race.offer(game, settings.k, settings.cells);
    renderer.draw(game, settings.zoom, settings.cells ? race.cells : undefined);
  }

  // Changes are applied in turn, since loading a backend takes a while.
  let changes = Promise.resolve();
  element('settings').addEventListener('change', ({ target }) => {
    changes = changes.then(() => applySetting((target as HTMLInputElement).name)).catch(reportError);
  });
  element('again').addEventListener('click', () => game.startRun());
  addEventListener('resize', () => renderer.fitCanvas());
  watchContext(canvas, () => (renderer = newRenderer()));
  setInterval(() => showStatus(game, spatial, race, input), TEXT_INTERVAL_MS);
  requestAnimationFrame(frame);
});
