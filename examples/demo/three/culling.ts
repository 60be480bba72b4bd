import { Hits, frustumPlanes } from 'nearfield';
import * as THREE from 'three';
import { ROCKS, type Belt } from './belt.js';

/** three.js culls an `InstancedMesh` whole or not at all. This draws just the instances in view. */
export class Culling {
  readonly mesh: THREE.InstancedMesh;
  private readonly inView = new Hits();
  private readonly viewProjection = new THREE.Matrix4();
  private readonly planes = new Float32Array(24);
  private readonly queryOptions = { sorted: false, out: this.inView };

  constructor(private readonly belt: Belt) {
    this.mesh = new THREE.InstancedMesh(belt.mesh.geometry, belt.mesh.material, ROCKS);
    this.mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * ROCKS), 3);
    this.mesh.instanceColor.setUsage(THREE.DynamicDrawUsage);
    this.mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    this.mesh.frustumCulled = false;
  }

  findInView(camera: THREE.Camera): void {
    this.viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    frustumPlanes(this.viewProjection.elements, { depth: depthRange(camera), out: this.planes });
    this.belt.index.withinPlanes(this.planes, this.queryOptions);
  }

  /** Packs the instances in view into the front of `mesh`. */
  fillMesh(): void {
    gather(this.belt.mesh.instanceMatrix, this.inView, this.mesh.instanceMatrix);
    gather(this.belt.mesh.instanceColor!, this.inView, this.mesh.instanceColor!);
    this.mesh.count = this.inView.count;
  }
}

/**
 * Ask the camera, and every frame: `WebGPURenderer` may fall back to WebGL, and a renderer sets the camera up
 * only when it first draws with it. Reversed depth runs from 1 to 0 on either API.
 */
function depthRange(camera: THREE.Camera): 'webgl' | 'webgpu' {
  const isZeroToOne = camera.coordinateSystem === THREE.WebGPUCoordinateSystem || camera.reversedDepth;
  return isZeroToOne ? 'webgpu' : 'webgl';
}

function gather(from: THREE.BufferAttribute, hits: Hits, to: THREE.BufferAttribute): void {
  for (let i = 0; i < hits.count; i++) to.copyAt(i, from, hits.id(i));
  to.needsUpdate = true;
}
