import { Hits } from 'nearfield';
import * as THREE from 'three';
import type { Belt } from './belt.js';

const GOLD = new THREE.Color(2.2, 1.05, 0.08);
/** A click gilds the picked rock and those nearest to it, this many in all. */
const GILDED_PER_CLICK = 40;

/**
 * Finds the rock that three.js's `Raycaster` would, without trying every instance: the index offers the few
 * whose spheres the ray crosses, nearest first, and `refine` tests their triangles.
 */
export class Picking {
  /** The id of the picked rock. */
  picked: number | undefined;
  readonly gilded = new Set<number>();
  /** A cage around the picked rock. */
  readonly marker = new THREE.Mesh(
    new THREE.IcosahedronGeometry(1.35),
    new THREE.MeshBasicMaterial({ color: 0x40ff90, wireframe: true, fog: false }),
  );

  private readonly raycaster = new THREE.Raycaster();
  private readonly forward = new THREE.Vector3();
  /** Stands in for one instance at a time, and is never drawn. */
  private readonly rock: THREE.Mesh;
  private readonly options = {
    limit: 1,
    maxDistance: Infinity,
    refine: (id: number): number => this.distanceToRock(id),
    out: new Hits(),
  };

  constructor(
    private readonly belt: Belt,
    private readonly planet: THREE.Mesh,
    private readonly camera: THREE.PerspectiveCamera,
  ) {
    this.rock = new THREE.Mesh(belt.mesh.geometry, belt.mesh.material);
    this.marker.matrixAutoUpdate = false;
  }

  /** The rock drawn at `point`, which runs from -1 to 1 across the canvas. */
  rockAt(point: THREE.Vector2): number | undefined {
    const { raycaster } = this;
    raycaster.setFromCamera(point, this.camera);
    raycaster.far = Infinity;
    // Nothing is drawn past the far plane, which a slanting ray takes longer to reach.
    const slant = raycaster.ray.direction.dot(this.camera.getWorldDirection(this.forward));
    this.options.maxDistance = this.camera.far / slant;
    const hits = this.belt.index.raycast(raycaster.ray.origin, raycaster.ray.direction, this.options);
    if (hits.count === 0) return undefined;

    // The planet is not in the index, and may be in the way.
    raycaster.far = hits.distance(0);
    return raycaster.intersectObject(this.planet).length > 0 ? undefined : hits.id(0);
  }

  /** Call it every frame, as the picked rock moves. */
  moveMarker(): void {
    this.marker.visible = this.picked !== undefined;
    if (this.picked !== undefined) this.belt.mesh.getMatrixAt(this.picked, this.marker.matrix);
  }

  gildAroundPicked(): void {
    if (this.picked === undefined) return;
    const { index, mesh } = this.belt;
    const center = new THREE.Vector3().setFromMatrixPosition(
      mesh.getMatrixAt(this.picked, new THREE.Matrix4()),
    );
    for (const id of index.nearest(center, GILDED_PER_CLICK)) {
      mesh.setColorAt(id, GOLD);
      this.gilded.add(id);
    }
    mesh.instanceColor!.needsUpdate = true;
  }

  private distanceToRock(id: number): number {
    // The belt itself is never moved or turned, so an instance's matrix is its world matrix.
    this.belt.mesh.getMatrixAt(id, this.rock.matrixWorld);
    return this.raycaster.intersectObject(this.rock)[0]?.distance ?? Infinity;
  }
}
