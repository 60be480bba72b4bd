/** Opens the demo's pages and reads what they show: text, and pixels by colour. */
import { PNG } from 'pngjs';
import { expect } from 'vitest';

export const DESKTOP = { viewport: { width: 900, height: 640 } };
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

/** Software WebGL can take seconds over a frame. */
export const PATIENCE = 90_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

export class DemoPage {
  /** Uncaught errors, and whatever the page or WebGL complains of. */
  problems = [];
  /** The names of the `.wasm` files that it has downloaded, without Vite's hash. */
  wasmFiles = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' || /INVALID_/.test(message.text())) this.problems.push(message.text());
    });
    page.on('response', (response) => {
      const isWasm = response.headers()['content-type'] === 'application/wasm';
      if (isWasm) this.wasmFiles.push(response.url().match(/(simd|scalar)[^/]*\.wasm/)[1]);
    });
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  async number(id) {
    return parseFloat((await this.text(id)).replaceAll(',', ''));
  }

  async frames(count) {
    for (let i = 0; i < count; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Resolves once the page has drawn and has written its figures. */
  async ready() {
    await this.page.locator('#in-use:not(:empty)').waitFor({ state: 'attached' });
    await this.frames(2);
  }

  /** The scene, without the panels that lie over it. */
  async view() {
    const style = '.panel, #hint { visibility: hidden }';
    return new Picture(await this.page.screenshot({ style }));
  }

  async picture(id) {
    const clip = await this.page.locator(`#${id}`).boundingBox();
    return new Picture(await this.page.screenshot({ clip }));
  }
}

class Picture {
  constructor(png) {
    const { width, height, data } = PNG.sync.read(png);
    Object.assign(this, { width, height, data });
  }

  /** The places of the pixels for which `matches(red, green, blue, byteOffset)` holds. */
  find(matches) {
    const { width, data } = this;
    const found = [];
    for (let at = 0; at < data.length; at += 4) {
      if (!matches(data[at], data[at + 1], data[at + 2], at)) continue;
      found.push({ x: (at / 4) % width, y: Math.floor(at / 4 / width) });
    }
    return found;
  }

  count(matches) {
    return this.find(matches).length;
  }

  /** The share of pixels that are plainly different in `other`. */
  difference({ data }) {
    const gap = (r, g, b, at) =>
      Math.abs(r - data[at]) + Math.abs(g - data[at + 1]) + Math.abs(b - data[at + 2]);
    return this.count((...pixel) => gap(...pixel) > 24) / (this.width * this.height);
  }
}

/** The distance from `center` within which `share` of the `places` lie. */
export function radiusHolding(share, places, center) {
  const distances = Float64Array.from(places, ({ x, y }) => Math.hypot(x - center.x, y - center.y)).sort();
  return distances[Math.floor(share * (distances.length - 1))];
}
