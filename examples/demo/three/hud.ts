import { element, formatCount, formatTime, show } from '../shared/page.js';
import { ROCKS } from './belt.js';
import type { Picking } from './picking.js';
import type { Walker } from './walker.js';

function describePick({ picked, triangle }: Picking): string {
  if (picked !== undefined) return `rock ${picked}`;
  return triangle === undefined ? 'nothing' : `triangle ${triangle}`;
}

export function showStatus(
  drawn: number,
  picking: Picking,
  walker: Walker,
  index: string,
  milliseconds: number,
): void {
  show('drawn', formatCount(drawn));
  show('total', formatCount(ROCKS));
  element('share').style.scale = `${drawn / ROCKS} 1`;
  show('picked', describePick(picking));
  show('gilded', formatCount(picking.gilded.size));
  show('walker', !walker.isGrounded ? 'in the air' : walker.isWalking ? 'walking' : 'standing');
  show(
    'walker-at',
    walker.mesh.position
      .toArray()
      .map((it) => it.toFixed(0))
      .join(', '),
  );
  show('in-use', index);
  show('time', formatTime(milliseconds));
}
