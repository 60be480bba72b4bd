/** Tells hovering, clicking and dragging apart. Nothing here touches the index. */
import * as THREE from 'three';

/** A press that strays further than this many pixels is a drag, not a click. */
const CLICK_SLOP = 8;

interface Listeners {
  /** A left click or a tap. */
  onClick(): void;
  /** The mouse has left the canvas, or has begun to drag. */
  onHoverEnd(): void;
}

export class Pointer {
  /** From -1 to 1 across the canvas, as `Raycaster.setFromCamera` takes it. */
  readonly position = new THREE.Vector2();
  /** Only a mouse hovers: a finger that has lifted points at nothing. */
  isHovering = false;
  /** Where the press began, for as long as it may still be a click. */
  private pressedAt: THREE.Vector2 | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly listeners: Listeners,
  ) {
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('pointerup', (event) => this.release(event));
    canvas.addEventListener('pointerleave', () => this.endHover());
  }

  private press({ isPrimary, button, x, y }: PointerEvent): void {
    // A second finger makes it a pinch.
    this.pressedAt = isPrimary && button === 0 ? new THREE.Vector2(x, y) : undefined;
  }

  private move(event: PointerEvent): void {
    this.aim(event);
    if (this.pressedAt && this.pressedAt.distanceTo(event) > CLICK_SLOP) this.pressedAt = undefined;
    const isDragging = event.buttons !== 0 && !this.pressedAt;
    if (event.pointerType === 'mouse' && !isDragging) this.isHovering = true;
    else this.endHover();
  }

  private release(event: PointerEvent): void {
    if (!this.pressedAt) return;
    this.pressedAt = undefined;
    this.aim(event);
    this.listeners.onClick();
  }

  private aim({ offsetX, offsetY }: PointerEvent): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.position.set((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight);
  }

  private endHover(): void {
    if (this.isHovering) this.listeners.onHoverEnd();
    this.isHovering = false;
  }
}
