import { load } from 'nearfield';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { bindAddress } from '../shared/address.js';
import { TEXT_INTERVAL_MS, element, launch } from '../shared/page.js';
import { wasm } from '../shared/wasm.js';
import { Belt } from './belt.js';
import { Culling } from './culling.js';
import { showStatus } from './hud.js';
import { BeltMap } from './map.js';
import { Picking } from './picking.js';
import { createScenery } from './scenery.js';

launch(async () => {
  const canvas = element<HTMLCanvasElement>('view');
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(40, 1, 1, 2500);
  camera.position.set(-30, 42, 430);
  const controls = new OrbitControls(camera, canvas);
  controls.target.set(5, 22, 330);
  controls.maxDistance = 900;

  const spatial = await load({ wasm });
  const belt = new Belt(spatial);
  const culling = new Culling(belt);
  const picking = new Picking(belt, camera, canvas);
  const map = new BeltMap(element('map'), belt);
  const scene = createScenery().add(belt.mesh, culling.mesh, picking.marker);

  bindAddress(element('settings'));
  const cull = element<HTMLInputElement>('cull');
  const orbit = element<HTMLInputElement>('orbit');
  const timer = new THREE.Timer();
  let milliseconds = 0;
  let isStale = true;

  function drawnMesh(): THREE.InstancedMesh {
    return culling.mesh.visible ? culling.mesh : belt.mesh;
  }

  function fitCanvas(): void {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.zoom = Math.min(Math.sqrt(camera.aspect), 1); // a phone held upright needs a wider lens
    camera.updateProjectionMatrix();
  }

  function frame(now: number): void {
    timer.update(now);
    if (!orbit.checked && !isStale) return;
    isStale = false;
    controls.update();
    camera.updateMatrixWorld();
    if (orbit.checked) belt.orbit(Math.min(timer.getDelta(), 0.1));

    const start = performance.now();
    if (orbit.checked) belt.index.update();
    if (cull.checked) culling.findInView(camera);
    picking.pick();
    milliseconds = performance.now() - start;

    if (cull.checked) culling.fillMesh();
    culling.mesh.visible = cull.checked;
    belt.mesh.visible = !cull.checked;
    renderer.render(scene, camera);
    map.draw(drawnMesh(), camera);
  }

  fitCanvas();
  addEventListener('resize', fitCanvas);
  // While the rocks stand still, only the user can change the picture.
  for (const type of ['pointermove', 'pointerup', 'wheel', 'input', 'resize']) {
    addEventListener(type, () => (isStale = true));
  }
  renderer.setAnimationLoop(frame);
  setInterval(() => {
    const index = `${belt.index.stats().structure} on ${spatial.backend}`;
    showStatus(drawnMesh().count, picking, index, milliseconds);
  }, TEXT_INTERVAL_MS);
});
