import { length, type Vector } from './world.js';

const KEYS: Record<string, Vector | undefined> = {
  KeyW: { x: 0, y: 1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: -1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
};

/** A pointer this many pixels from the ship asks for full speed. */
const FULL_SPEED_PIXELS = 90;

/** Turns keyboard, mouse and touch into one direction. Until any of them is used, the ship flies itself. */
export class Input {
  isAutopilot = true;
  private readonly steering = { x: 0, y: 0 };
  private readonly heldKeys = new Set<string>();

  constructor(private readonly canvas: HTMLCanvasElement) {
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('keyup', (event) => this.heldKeys.delete(event.code) && this.followKeys());
    addEventListener('blur', () => {
      this.heldKeys.clear();
      this.followKeys();
    });
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.isAutopilot = false;
      this.followPointer(event);
    });
    canvas.addEventListener('pointermove', (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.followPointer(event);
    });
    canvas.addEventListener('lostpointercapture', () => this.followKeys());
  }

  /** Where to fly: a vector at most 1 long, with y up. */
  direction(time: number): Vector {
    if (this.isAutopilot) {
      const angle = 0.6 + 0.13 * time + 0.6 * Math.sin(0.4 * time);
      this.steer(0.6 * Math.cos(angle), 0.6 * Math.sin(angle));
    }
    return this.steering;
  }

  private press(event: KeyboardEvent): void {
    if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
    const adjustsControl =
      event.code.startsWith('Arrow') && (event.target as Element).matches('input, select');
    if (adjustsControl) return;
    event.preventDefault();
    this.isAutopilot = false;
    this.heldKeys.add(event.code);
    this.followKeys();
  }

  private followKeys(): void {
    const sum = { x: 0, y: 0 };
    for (const code of this.heldKeys) {
      sum.x += KEYS[code]!.x;
      sum.y += KEYS[code]!.y;
    }
    this.steer(sum.x, sum.y);
  }

  /** The ship is always at the centre of the canvas. */
  private followPointer({ offsetX, offsetY }: PointerEvent): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.steer(
      (offsetX - clientWidth / 2) / FULL_SPEED_PIXELS,
      (clientHeight / 2 - offsetY) / FULL_SPEED_PIXELS,
    );
  }

  private steer(x: number, y: number): void {
    const excess = Math.max(length(x, y), 1);
    this.steering.x = x / excess;
    this.steering.y = y / excess;
  }
}
