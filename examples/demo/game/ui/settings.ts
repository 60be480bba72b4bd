import type { Backend, Spatial } from 'nearfield';
import { bindAddress } from '../../shared/address.js';
import { element, formatCount, show } from '../../shared/page.js';
import type { Structure2D } from '../radar.js';
import type { Spread } from '../spreads.js';

export interface Settings {
  structure: Structure2D;
  backend: Backend;
  spread: Spread;
  count: number;
  k: number;
  zoom: number;
  cells: boolean;
}

/**
 * Returns settings that follow the form as it is edited. `onChange` hears of a slider only when it is let go,
 * so it is the place for slow work.
 */
export function bindSettings(
  backends: Spatial[],
  canvas: HTMLCanvasElement,
  onChange: (name: string) => void,
): Settings {
  const form = element<HTMLFormElement>('settings');
  element('backend').append(...backends.map((it) => new Option(it.backend, it.backend)));
  element('backend').title = backends[0].fallbackReason ?? '';
  element<HTMLDetailsElement>('drawer').open = matchMedia('(width > 720px) and (height > 560px)').matches;
  bindAddress(form);

  const settings = read(form);
  const refresh = (): void => {
    Object.assign(settings, read(form));
    show('count-value', formatCount(settings.count));
    show('k-value', formatCount(settings.k));
    show('zoom-value', `${settings.zoom.toFixed(1)}×`);
  };
  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    element<HTMLInputElement>('zoom').valueAsNumber *= Math.exp(-event.deltaY / 600);
    refresh();
  };
  form.addEventListener('input', refresh);
  form.addEventListener('change', (event) => onChange((event.target as HTMLInputElement).name));
  canvas.addEventListener('wheel', zoomByWheel, { passive: false });
  refresh();
  return settings;
}

function read(form: HTMLFormElement): Settings {
  const data = new FormData(form);
  return {
    structure: data.get('structure') as Structure2D,
    backend: data.get('backend') as Backend,
    spread: data.get('spread') as Spread,
    count: Number(data.get('count')),
    k: Number(data.get('k')),
    zoom: Number(data.get('zoom')),
    cells: data.has('cells'),
  };
}
