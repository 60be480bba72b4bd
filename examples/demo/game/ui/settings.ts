import type { Backend, Spatial } from 'nearfield';
import { bindAddress } from '../../shared/address.js';
import { element, formatCount, show } from '../../shared/page.js';
import { backendsFrom } from '../backends.js';
import type { Spread } from '../level.js';
import type { GameStructure } from '../queries.js';

const MOST_THREADS = 8;

/** Where there is space to have the panels open from the start. */
const LARGE_SCREEN = '(width >= 900px) and (height > 560px)';

export interface Settings {
  structure: GameStructure;
  backend: Backend;
  threads: number;
  spread: Spread;
  count: number;
  walls: number;
  k: number;
  zoom: number;
  cells: boolean;
}

function offerChoices(fastest: Spatial): void {
  const cores = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
  element('backend').append(...backendsFrom(fastest.backend).map((it) => new Option(it)));
  element('backend').title = fastest.fallbackReason ?? '';
  element('threads').append(...Array.from({ length: cores }, (_, i) => new Option(`${i + 1}`)));
  element<HTMLSelectElement>('threads').disabled = cores === 1;
}

/** Returns settings that follow the form as it is edited. Slow work should wait for `change`, which comes when a slider is let go. */
export function bindSettings(fastest: Spatial, canvas: HTMLCanvasElement): Settings {
  const form = element<HTMLFormElement>('settings');
  offerChoices(fastest);
  for (const id of ['drawer', 'legend'])
    element<HTMLDetailsElement>(id).open = matchMedia(LARGE_SCREEN).matches;
  bindAddress(form);

  const settings = read(form);
  const refresh = (): void => {
    Object.assign(settings, read(form));
    show('count-value', formatCount(settings.count));
    show('walls-value', formatCount(settings.walls));
    show('k-value', formatCount(settings.k));
    show('zoom-value', `${settings.zoom.toFixed(1)}×`);
  };
  let wheelTimer = 0;
  const zoomByWheel = (event: WheelEvent): void => {
    const zoom = element<HTMLInputElement>('zoom');
    event.preventDefault();
    zoom.valueAsNumber = +(zoom.valueAsNumber * Math.exp(-event.deltaY / 600)).toFixed(3);
    refresh();
    // As a slider's does, the change comes once it has stopped. Browsers limit how often the address may be rewritten.
    clearTimeout(wheelTimer);
    wheelTimer = window.setTimeout(() => zoom.dispatchEvent(new Event('change', { bubbles: true })), 200);
  };
  form.addEventListener('input', refresh);
  canvas.addEventListener('wheel', zoomByWheel, { passive: false });
  refresh();
  return settings;
}

function read(form: HTMLFormElement): Settings {
  const data = new FormData(form);
  return {
    structure: data.get('structure') as GameStructure,
    backend: data.get('backend') as Backend,
    threads: Number(data.get('threads') ?? 1),
    spread: data.get('spread') as Spread,
    count: Number(data.get('count')),
    walls: Number(data.get('walls')),
    k: Number(data.get('k')),
    zoom: Number(data.get('zoom')),
    cells: data.has('cells'),
  };
}
