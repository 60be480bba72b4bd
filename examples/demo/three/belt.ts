import type { Spatial } from 'nearfield';
import * as THREE from 'three';

export const ROCKS = 50_000;
export const OUTER_RADIUS = 560;
const INNER_RADIUS = 200;
const LANES = 5;

/** A 4×4 matrix is 16 floats, and its translation starts at offset 12. */
export const STRIDE = 16;
export const OFFSET = 12;

const random = THREE.MathUtils.seededRandom;

/** A belt of rocks: one `InstancedMesh`, and one index that reads the mesh's matrices where they lie. */
export class Belt {
  readonly index;
  readonly mesh: THREE.InstancedMesh;
  private readonly orbitRadii = new Float32Array(ROCKS);
  private readonly startAngles = new Float32Array(ROCKS);
  private time = 0;

  constructor(spatial: Spatial) {
    this.index = spatial.createIndex({
      capacity: ROCKS,
      axes: 'xyz',
      shape: 'sphere',
      stride: STRIDE,
      offset: OFFSET,
    });

    const material = new THREE.MeshLambertMaterial({ flatShading: true });
    this.mesh = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(1), material, ROCKS);
    // The mesh keeps its matrices in the index's array, so `setMatrixAt` writes to both.
    this.mesh.instanceMatrix = new THREE.InstancedBufferAttribute(this.index.positions, STRIDE);
    this.mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    this.mesh.frustumCulled = false;

    random(1);
    for (let id = 0; id < ROCKS; id++) this.place(id);
    this.index.build(ROCKS);
  }

  /** Moves every rock, the inner ones faster. Call `index.update()` afterwards. */
  orbit(dt: number): void {
    const matrices = this.mesh.instanceMatrix.array;
    this.time += dt;
    for (let id = 0; id < ROCKS; id++) {
      const radius = this.orbitRadii[id];
      const angle = this.startAngles[id] + (this.time * 70) / (radius * Math.sqrt(radius));
      matrices[id * STRIDE + OFFSET] = radius * Math.cos(angle);
      matrices[id * STRIDE + OFFSET + 2] = radius * Math.sin(angle);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  private place(id: number): void {
    const across = (Math.floor(random() * LANES) + 0.5 + 0.55 * (random() - random())) / LANES;
    const radius = THREE.MathUtils.lerp(INNER_RADIUS, OUTER_RADIUS, across);
    const angle = 2 * Math.PI * random();
    const size = 0.5 + 0.9 * random() + 3.4 * random() ** 30;
    const height = 14 * (random() - random()) * random();

    const matrix = new THREE.Matrix4()
      .makeRotationFromEuler(new THREE.Euler(7 * random(), 7 * random(), 7 * random()))
      .scale(new THREE.Vector3(1, 0.7 + 0.3 * random(), 0.7 + 0.3 * random()).multiplyScalar(size))
      .setPosition(radius * Math.cos(angle), height, radius * Math.sin(angle));
    const hue = 0.76 - 0.2 * across;
    this.mesh.setMatrixAt(id, matrix);
    this.mesh.setColorAt(id, new THREE.Color().setHSL(hue, 0.45, 0.16 + 0.34 * random()));
    // Picking and culling are exact only if the sphere encloses the rock: the geometry's radius is 1,
    // and `size` is the largest of the three scales.
    this.index.radii[id] = size;
    this.orbitRadii[id] = radius;
    this.startAngles[id] = angle;
  }
}
