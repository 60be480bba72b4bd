import { element, formatCount, formatTime, show } from '../shared/page.js';
import { ROCKS } from './belt.js';
import type { Picking } from './picking.js';

export function showStatus(
  drawn: number,
  { picked, gilded }: Picking,
  index: string,
  milliseconds: number,
): void {
  show('drawn', formatCount(drawn));
  show('total', formatCount(ROCKS));
  element('share').style.scale = `${drawn / ROCKS} 1`;
  show('picked', picked === undefined ? 'nothing' : `rock ${picked}`);
  show('gilded', formatCount(gilded.size));
  show('in-use', index);
  show('time', formatTime(milliseconds));
}
