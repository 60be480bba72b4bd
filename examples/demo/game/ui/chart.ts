import { formatTime, show } from '../../shared/page.js';
import type { Lane, Times } from '../race/messages.js';
import { SAMPLES, median } from './samples.js';

const GRID_LINES = 4;

/** In the order that they are drawn, so that the last is on top. */
const LANES: Lane[] = ['js', 'grid', 'wasm'];

/** The least round number that is not below `time`, and whose half is round too. */
function roundUp(time: number): number {
  const power = 10 ** Math.floor(Math.log10(time));
  return power * [1, 2, 3, 4, 6, 8, 10].find((step) => step * power >= time)!;
}

/** A running chart of the time that a frame's spatial work takes in each lane of the race. */
export class Chart {
  private readonly context: CanvasRenderingContext2D;
  /** Oldest first. */
  private samples: Times[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d')!;
    new ResizeObserver(() => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      this.draw();
    }).observe(canvas);
  }

  clear(): void {
    this.samples = [];
    this.draw();
  }

  add(times: Times): void {
    this.samples = [...this.samples.slice(1 - SAMPLES), times];
    this.draw();
  }

  private timesOf(lane: Lane): number[] {
    return this.samples.flatMap((times) => times[lane] ?? []);
  }

  private draw(): void {
    const ceiling = roundUp(Math.max(1, ...LANES.flatMap((lane) => this.timesOf(lane))));
    this.drawGrid();
    show('ceiling', `${ceiling} ms`);
    show('half-ceiling', `${ceiling / 2}`);
    for (const lane of LANES) {
      this.drawLine(lane, ceiling);
      const time = median(this.timesOf(lane));
      const ratio = time / median(this.timesOf('wasm'));
      show(`${lane}-time`, time ? formatTime(time) : '–');
      if (lane !== 'wasm')
        show(`${lane}-ratio`, Number.isFinite(ratio) ? `${ratio.toFixed(1)}× as long` : '');
    }
  }

  private drawGrid(): void {
    const { context } = this;
    const { width, height } = this.canvas;
    context.clearRect(0, 0, width, height);
    context.fillStyle = '#ffffff18';
    for (let line = 0; line <= GRID_LINES; line++)
      context.fillRect(0, Math.round(((height - 1) * line) / GRID_LINES), width, 1);
  }

  private drawLine(lane: Lane, ceiling: number): void {
    const { context } = this;
    const { width, height } = this.canvas;
    const times = this.timesOf(lane);
    const thickness = (context.lineWidth = 1.5 * devicePixelRatio);
    context.strokeStyle = getComputedStyle(this.canvas).getPropertyValue(`--${lane}`);
    context.lineJoin = 'round';
    context.beginPath();
    times.forEach((time, i) => {
      const age = (times.length - 1 - i) / (SAMPLES - 1);
      context.lineTo(width * (1 - age), height - ((height - thickness) * time) / ceiling);
    });
    context.stroke();
  }
}
