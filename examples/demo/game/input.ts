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
  private course = 0;
  private readonly steering = { x: 0, y: 0 };
  private readonly heldKeys = new Set<string>();
  /** The latest event of each pointer that is down, in the order that they came down. */
  private readonly pointers = new Map<number, PointerEvent>();
  /** The arrows adjust a control only for someone who has reached it with Tab. */
  private isTabbing = false;

  constructor(private readonly canvas: HTMLCanvasElement) {
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('keyup', (event) => this.heldKeys.delete(event.code) && this.follow());
    addEventListener('pointerdown', () => (this.isTabbing = false));
    addEventListener('blur', () => {
      this.heldKeys.clear();
      this.follow();
    });
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.isAutopilot = false;
      this.pointers.set(event.pointerId, event);
      this.follow();
    });
    canvas.addEventListener('pointermove', (event) => {
      if (!this.pointers.has(event.pointerId)) return;
      this.pointers.set(event.pointerId, event);
      this.follow();
    });
    for (const end of ['pointerup', 'pointercancel'] as const)
      canvas.addEventListener(end, (event) => this.pointers.delete(event.pointerId) && this.follow());
  }

  /** Where to fly: a vector at most 1 long, with y up. */
  direction(thrust: number, dt: number): Vector {
    if (this.isAutopilot) {
      // It flies a wide circle, and turns sharply when a wall holds it up.
      this.course += (thrust < 0.3 ? 2.5 : 0.13) * dt;
      this.steer(0.6 * Math.cos(this.course), 0.6 * Math.sin(this.course));
    }
    return this.steering;
  }

  private press(event: KeyboardEvent): void {
    if (event.code === 'Tab') this.isTabbing = true;
    if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target as HTMLElement;
    if (target.matches('input, select')) {
      if (this.isTabbing && event.code.startsWith('Arrow')) return;
      target.blur();
    }
    event.preventDefault();
    this.isAutopilot = false;
    this.heldKeys.add(event.code);
    this.follow();
  }

  private follow(): void {
    const [first] = this.pointers.values();
    if (first) this.followPointer(first);
    else this.followKeys();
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
