import type { Spatial } from 'nearfield';
import * as THREE from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export const ISLAND_RADIUS = 24;
/** It rises away from where the camera starts, so that its ground can be seen. */
const TILT = 0.3;
/** Too steep to climb: x, z and height. */
const CRAGS = [
  [-10, -9, 8],
  [11, -2, 6],
  [3, -15, 5],
];

/** An island over the belt: one mesh, and an index of its triangles. */
export class Island {
  readonly index;
  readonly mesh = new THREE.Mesh(
    createGeometry(),
    new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true }),
  );

  constructor(spatial: Spatial) {
    const { mesh } = this;
    mesh.position.set(5, 27, 330);
    mesh.rotation.y = -0.35;
    mesh.updateMatrixWorld();
    const { attributes, index } = mesh.geometry;
    this.index = spatial.createMesh(attributes.position.array, index?.array, {
      matrix: mesh.matrixWorld.elements,
    });
  }
}

function cragsAt(x: number, z: number): number {
  return CRAGS.reduce(
    (sum, [atX, atZ, height]) => sum + height * Math.exp(-((x - atX) ** 2 + (z - atZ) ** 2) / 7),
    0,
  );
}

/** A ball, with its top pressed into hills and its bottom into a keel. */
function createGeometry(): THREE.BufferGeometry {
  // Triangles that share their vertices leave no crack.
  const geometry = mergeVertices(
    new THREE.IcosahedronGeometry(1, 15).deleteAttribute('normal').deleteAttribute('uv'),
  );
  const { position } = geometry.attributes;
  const colors = new THREE.BufferAttribute(new Float32Array(3 * position.count), 3);
  const [moss, stone, color] = [0x2f7f78, 0x77708a, 0].map((it) => new THREE.Color(it));
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [ISLAND_RADIUS * position.getX(i), position.getY(i), ISLAND_RADIUS * position.getZ(i)];
    const hills = 2.2 + 1.3 * Math.sin(x / 3.7 + 1) * Math.cos(z / 4.9) + 0.15 * Math.sin(1.3 * x + 1.7 * z);
    const crags = cragsAt(x, z);
    position.setXYZ(i, x, y * (y > 0 ? hills + crags : 6 + hills) - TILT * z, z);
    color.lerpColors(moss, stone, y > 0.2 ? Math.min(crags / 2, 1) : 1).toArray(colors.array, 3 * i);
  }
  return geometry.setAttribute('color', colors);
}
