import type * as THREE from 'three';
import { OFFSET, OUTER_RADIUS, ROCKS, STRIDE, type Belt } from './belt.js';
import { PLANET } from './scenery.js';

const SIDE = 480;
const SCALE = SIDE / (2.1 * OUTER_RADIUS);

/** The belt from above with the drawn rocks lit: culling done right cannot be seen from the camera itself. */
export class BeltMap {
  private readonly context: CanvasRenderingContext2D;
  private readonly image = new ImageData(SIDE, SIDE);

  constructor(
    canvas: HTMLCanvasElement,
    private readonly belt: Belt,
  ) {
    canvas.width = canvas.height = SIDE;
    this.context = canvas.getContext('2d')!;
  }

  draw(drawn: THREE.InstancedMesh, camera: THREE.Camera): void {
    this.image.data.fill(0);
    this.plot(this.belt.index.positions, ROCKS, 84, 80, 170);
    this.plot(drawn.instanceMatrix.array, drawn.count, 89, 235, 255);
    this.context.putImageData(this.image, 0, 0);
    this.disc(PLANET.center, PLANET.radius * SCALE, '#b8406c');
    this.disc(camera.position, 7, '#fff');
  }

  private plot(matrices: ArrayLike<number>, count: number, red: number, green: number, blue: number): void {
    const { data } = this.image;
    for (let i = 0; i < count; i++) {
      const column = Math.round(toMap(matrices[i * STRIDE + OFFSET]));
      const row = Math.round(toMap(matrices[i * STRIDE + OFFSET + 2]));
      const pixel = 4 * (row * SIDE + column);
      data[pixel] = red;
      data[pixel + 1] = green;
      data[pixel + 2] = blue;
      data[pixel + 3] = 255;
    }
  }

  private disc({ x, z }: THREE.Vector3, radius: number, color: string): void {
    this.context.beginPath();
    this.context.arc(toMap(x), toMap(z), radius, 0, 2 * Math.PI);
    this.context.fillStyle = color;
    this.context.fill();
  }
}

function toMap(coordinate: number): number {
  return SIDE / 2 + coordinate * SCALE;
}
