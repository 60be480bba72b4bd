import { element, formatTime, show } from '../../shared/page.js';
import type { Report } from '../race/race.js';
import { SAMPLES, median } from './samples.js';

/** What threads do to the time of all of a frame's nearfield work. It shows a loss as plainly as a gain. */
export class Gain {
  private samples: { one: number; many: number }[] = [];

  clear(): void {
    this.samples = [];
    element('gain').hidden = true;
  }

  add({ times: { wasm, single }, threads, unshared }: Report): void {
    if (wasm === undefined || single === undefined) return;
    this.samples = [...this.samples.slice(1 - SAMPLES), { one: single + unshared, many: wasm + unshared }];
    const one = median(this.samples.map((it) => it.one));
    const many = median(this.samples.map((it) => it.many));
    if (!many) return;
    element('gain').hidden = false;
    show('gain-ratio', `${(one / many).toFixed(2)}× the speed`);
    show('gain-times', `${formatTime(many)} on ${threads} threads, ${formatTime(one)} on one`);
  }
}
