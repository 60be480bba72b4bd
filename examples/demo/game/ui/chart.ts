import type { Backend } from 'nearfield';
import { formatTime, show } from '../../shared/page.js';

const FRAMES = 120;
const GRID_LINES = 4;

interface Timed {
  readonly backend: Backend;
  readonly milliseconds: number | undefined;
}

/** One backend's times over the last frames. */
class Series {
  /** Oldest first; the last `count` are in use. */
  readonly times = new Float32Array(FRAMES);
  readonly color: string;
  count = 0;

  constructor(readonly name: 'wasm' | 'js') {
    this.color = getComputedStyle(document.body).getPropertyValue(`--${name}`);
  }

  add(milliseconds: number): void {
    this.times.copyWithin(0, 1);
    this.times[FRAMES - 1] = milliseconds;
    this.count = Math.min(this.count + 1, FRAMES);
  }

  /** Unlike the mean, it is not thrown by the first frames, before the JIT has warmed up. */
  median(): number {
    return this.times.slice(FRAMES - this.count).sort()[this.count >> 1] ?? 0;
  }
}

/** A running chart of the index's time a frame, WebAssembly beside JavaScript. */
export class Chart {
  private readonly context: CanvasRenderingContext2D;
  private readonly wasm = new Series('wasm');
  private readonly js = new Series('js');
  /** The time at the top edge. */
  private ceiling = 1;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d')!;
    new ResizeObserver(() => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
    }).observe(canvas);
  }

  clear(): void {
    this.wasm.count = this.js.count = 0;
  }

  add(one: Timed, other: Timed): void {
    this.record(one);
    // Where WebAssembly is switched off, both run on JavaScript.
    if (other.backend !== one.backend) this.record(other);
    this.drawGrid();
    this.drawSeries(this.js);
    this.drawSeries(this.wasm);
  }

  /** Fits the scale to the times, and writes the figures around the chart. */
  label(): void {
    const wasm = this.wasm.median();
    const js = this.js.median();
    this.ceiling = 2 ** Math.ceil(Math.log2(1.3 * Math.max(wasm, js, 0.1)));
    show('ceiling', `${this.ceiling} ms`);
    show('wasm-time', this.wasm.count ? formatTime(wasm) : '–');
    show('js-time', this.js.count ? formatTime(js) : '–');
    show('ratio', wasm > 0 && js > 0 ? `${(js / wasm).toFixed(1)}×` : '–');
  }

  private record({ backend, milliseconds }: Timed): void {
    if (milliseconds !== undefined) (backend === 'js' ? this.js : this.wasm).add(milliseconds);
  }

  private drawGrid(): void {
    const { context } = this;
    const { width, height } = this.canvas;
    context.clearRect(0, 0, width, height);
    context.fillStyle = '#fff';
    context.globalAlpha = 0.08;
    for (let line = 0; line < GRID_LINES; line++) {
      context.fillRect(0, Math.round((height * line) / GRID_LINES), width, 1);
    }
  }

  private drawSeries({ times, count, color }: Series): void {
    const { context } = this;
    const { width, height } = this.canvas;
    const first = FRAMES - count;
    const step = width / (FRAMES - 1);
    context.beginPath();
    // Whole pixels: each fraction passed to the canvas would be a number on the heap.
    for (let i = first; i < FRAMES; i++) {
      context.lineTo((i * step) | 0, (height * (1 - times[i] / this.ceiling)) | 0);
    }
    context.strokeStyle = context.fillStyle = color;
    context.lineWidth = 1.5 * devicePixelRatio;
    context.lineJoin = 'round';
    context.globalAlpha = 1;
    context.stroke();
    context.lineTo(width, height);
    context.lineTo(first * step, height);
    context.globalAlpha = 0.16;
    context.fill();
  }
}
