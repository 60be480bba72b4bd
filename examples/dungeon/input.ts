// The keyboard and the mouse.

import type { Controls } from './game.js';

export class Input {
  private keys = new Set<string>();
  private aim: Controls['aim'];
  private isPressed = false;
  /** So that a click or a tap between two frames still shoots. */
  private wasPressed = false;

  constructor(canvas: HTMLCanvasElement, restart: () => void) {
    this.aim = { x: canvas.width / 2, y: canvas.height / 2 };
    const aimAt = (event: PointerEvent): void => {
      const box = canvas.getBoundingClientRect();
      this.aim = {
        x: ((event.clientX - box.left) * canvas.width) / box.width,
        y: ((event.clientY - box.top) * canvas.height) / box.height,
      };
    };
    addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
      if (event.code === 'Space') this.wasPressed = true;
      if (event.code === 'KeyR' && !event.repeat) restart();
      this.keys.add(event.code);
    });
    addEventListener('keyup', (event) => this.keys.delete(event.code));
    addEventListener('pointermove', aimAt);
    canvas.addEventListener('pointerdown', (event) => {
      aimAt(event);
      if (event.button === 0) this.isPressed = this.wasPressed = true;
    });
    for (const type of ['pointerup', 'pointercancel', 'blur'])
      addEventListener(type, () => (this.isPressed = false));
    addEventListener('blur', () => this.keys.clear());
  }

  read(): Controls {
    const held = (...codes: string[]): number => (codes.some((code) => this.keys.has(code)) ? 1 : 0);
    const move = {
      x: held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
      y: held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
    };
    const fire = this.isPressed || this.wasPressed || this.keys.has('Space');
    this.wasPressed = false;
    return { move, aim: this.aim, fire };
  }
}
