import { element, formatCount, formatTime, show } from '../shared/page.js';
import { ROCKS } from './belt.js';
import type { Picking } from './picking.js';

export function showStatus(
  drawn: number,
  { hit, gilded }: Picking,
  index: string,
  milliseconds: number,
): void {
  show('drawn', formatCount(drawn));
  show('total', formatCount(ROCKS));
  element('share').style.scale = `${drawn / ROCKS} 1`;
  show('picked', hit.count > 0 ? `rock ${hit.id(0)}, ${Math.round(hit.distance(0))} away` : 'nothing');
  show('gilded', formatCount(gilded.size));
  show('in-use', index);
  show('time', formatTime(milliseconds));
}
