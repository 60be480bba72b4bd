import { Hits } from 'nearfield';
import * as THREE from 'three';
import type { Belt } from './belt.js';
import type { Island } from './island.js';

const GREEN = 0x40ff90;
const GOLD = new THREE.Color(2.2, 1.05, 0.08);
/** A click gilds the picked rock and those nearest to it, this many in all. */
const GILDED_PER_CLICK = 40;

/**
 * Finds the rock or the triangle that three.js's `Raycaster` would, without trying them all. The island's index holds its triangles.
 * The belt's offers the few rocks whose spheres the ray crosses, nearest first, and `refine` tests their triangles.
 */
export class Picking {
  /** The id of the picked rock. */
  picked: number | undefined;
  /** The picked triangle of the island, as a `faceIndex`, and the place on it. */
  triangle: number | undefined;
  readonly spot = new THREE.Vector3();
  readonly gilded = new Set<number>();
  /** A cage around the picked rock. */
  readonly marker = new THREE.Mesh(
    new THREE.IcosahedronGeometry(1.35),
    new THREE.MeshBasicMaterial({ color: GREEN, wireframe: true, fog: false }),
  );
  /** Covers the picked triangle. */
  readonly patch = new THREE.Mesh(
    new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(new Float32Array(9), 3)),
    new THREE.MeshBasicMaterial({
      color: GREEN,
      fog: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
    }),
  );

  private readonly raycaster = new THREE.Raycaster();
  private readonly forward = new THREE.Vector3();
  /** Stands in for one instance at a time, and is never drawn. */
  private readonly rock: THREE.Mesh;
  private readonly islandOptions = { limit: 1, maxDistance: Infinity, backfaces: false, out: new Hits() };
  private readonly rockOptions = {
    limit: 1,
    maxDistance: Infinity,
    refine: (id: number): number => this.distanceToRock(id),
    out: new Hits(),
  };

  constructor(
    private readonly belt: Belt,
    private readonly island: Island,
    private readonly planet: THREE.Mesh,
    private readonly camera: THREE.PerspectiveCamera,
  ) {
    this.rock = new THREE.Mesh(belt.mesh.geometry, belt.mesh.material);
    this.marker.matrixAutoUpdate = false;
    this.patch.frustumCulled = false;
  }

  /** Picks what is drawn at `point`, which runs from -1 to 1 across the canvas. */
  pickAt(point: THREE.Vector2): void {
    const { raycaster, islandOptions, rockOptions } = this;
    const { origin, direction } = raycaster.ray;
    this.clear();
    raycaster.setFromCamera(point, this.camera);
    raycaster.far = Infinity;
    // Nothing is drawn past the far plane, which a slanting ray takes longer to reach.
    islandOptions.maxDistance = this.camera.far / direction.dot(this.camera.getWorldDirection(this.forward));
    const triangles = this.island.index.raycast(origin, direction, islandOptions);
    rockOptions.maxDistance = triangles.count > 0 ? triangles.distance(0) : islandOptions.maxDistance;
    const rocks = this.belt.index.raycast(origin, direction, rockOptions);
    const first = rocks.count > 0 ? rocks : triangles;
    if (first.count === 0) return;

    // The planet is in no index, and may be in the way.
    raycaster.far = first.distance(0);
    if (raycaster.intersectObject(this.planet).length > 0) return;
    raycaster.ray.at(first.distance(0), this.spot);
    if (first === rocks) this.picked = first.id(0);
    else this.triangle = first.id(0);
  }

  clear(): void {
    this.picked = this.triangle = undefined;
  }

  /** Call it every frame, as the picked rock moves. */
  moveMarkers(): void {
    this.marker.visible = this.picked !== undefined;
    if (this.picked !== undefined) this.belt.mesh.getMatrixAt(this.picked, this.marker.matrix);

    this.patch.visible = this.triangle !== undefined;
    if (this.triangle === undefined) return;
    const { position } = this.patch.geometry.attributes;
    position.array.set(this.island.index.vertices.subarray(9 * this.triangle, 9 * this.triangle + 9));
    position.needsUpdate = true;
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
