import { Hits } from 'nearfield';
import * as THREE from 'three';
import type { Belt } from './belt.js';
import { PLANET } from './scenery.js';

const GOLD = new THREE.Color(2.2, 1.05, 0.08);
/** A click gilds the picked rock and those nearest to it, this many in all. */
const GILDED_PER_CLICK = 40;
/** A press that moves further than this many pixels is a drag, not a click. */
const CLICK_SLOP = 6;

/** Finds the rock under the pointer with one `raycast`, where three.js would test every instance. */
export class Picking {
  /** Holds the picked rock, or nothing. */
  readonly hit = new Hits();
  readonly gilded = new Set<number>();
  /** A cage around the picked rock. */
  readonly marker = new THREE.Mesh(
    new THREE.IcosahedronGeometry(1.35),
    new THREE.MeshBasicMaterial({ color: 0x40ff90, wireframe: true, fog: false }),
  );

  private readonly pointer = new THREE.Vector2();
  private readonly raycaster = new THREE.Raycaster();
  private readonly onPlanet = new THREE.Vector3();
  private readonly options = { limit: 1, maxDistance: Infinity, out: this.hit };
  private isPointing = false;

  constructor(
    private readonly belt: Belt,
    private readonly camera: THREE.PerspectiveCamera,
    canvas: HTMLCanvasElement,
  ) {
    const pressedAt = new THREE.Vector2();
    const aim = ({ offsetX, offsetY }: PointerEvent): void => {
      this.pointer.set((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
      this.isPointing = true;
    };
    canvas.addEventListener('pointermove', aim);
    canvas.addEventListener('pointerdown', (event) => pressedAt.set(event.x, event.y));
    canvas.addEventListener('pointerup', (event) => {
      if (pressedAt.distanceTo(event) > CLICK_SLOP) return;
      aim(event);
      this.pick();
      if (this.hit.count > 0) this.gildAroundPicked();
    });
    this.marker.matrixAutoUpdate = false;
    this.marker.visible = false;
  }

  pick(): void {
    if (!this.isPointing) return;
    this.raycaster.setFromCamera(this.pointer, this.camera);
    const { ray } = this.raycaster;
    // Rocks behind the planet, or past the far plane, cannot be seen and so cannot be picked.
    const isBlocked = ray.intersectSphere(PLANET, this.onPlanet) !== null;
    this.options.maxDistance = isBlocked ? ray.origin.distanceTo(this.onPlanet) : this.camera.far;
    this.belt.index.raycast(ray.origin, ray.direction, this.options);

    this.marker.visible = this.hit.count > 0;
    if (this.marker.visible) this.belt.mesh.getMatrixAt(this.hit.id(0), this.marker.matrix);
  }

  private gildAroundPicked(): void {
    const { index, mesh } = this.belt;
    const center = new THREE.Vector3().setFromMatrixPosition(this.marker.matrix);
    for (const id of index.nearest(center, GILDED_PER_CLICK)) {
      mesh.setColorAt(id, GOLD);
      this.gilded.add(id);
    }
    mesh.instanceColor!.needsUpdate = true;
  }
}
