import { load } from 'nearfield';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { bindAddress } from '../shared/address.js';
import { TEXT_INTERVAL_MS, element, launch, watchContext } from '../shared/page.js';
import { wasm } from '../shared/wasm.js';
import { Belt } from './belt.js';
import { Culling } from './culling.js';
import { showStatus } from './hud.js';
import { Island } from './island.js';
import { BeltMap } from './map.js';
import { Picking } from './picking.js';
import { Pointer } from './pointer.js';
import { createPlanet, createScenery } from './scenery.js';
import { Walker } from './walker.js';

/** On a screen smaller than this, the map and the figures start folded away. */
const ROOMY = '(width >= 900px) and (height > 480px)';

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
  const planet = createPlanet();
  const island = new Island(spatial);
  const walker = new Walker(island);
  const picking = new Picking(belt, island, planet, camera);
  const pointer = new Pointer(canvas, {
    onClick() {
      picking.pickAt(pointer.position);
      picking.gildAroundPicked();
      if (picking.triangle !== undefined) walker.walkTo(picking.spot);
    },
    onHoverEnd() {
      picking.clear();
    },
  });
  const map = new BeltMap(element('map'), belt);
  const scene = createScenery().add(planet, belt.mesh, culling.mesh, island.mesh, walker.mesh);
  scene.add(picking.marker, picking.patch);

  bindAddress(element('settings'));
  const cull = element<HTMLInputElement>('cull');
  const orbit = element<HTMLInputElement>('orbit');
  const drawer = element<HTMLDetailsElement>('drawer');
  drawer.open = matchMedia(ROOMY).matches;
  const timer = new THREE.Timer();
  let milliseconds = 0;
  let isStale = true;

  function drawnMesh(): THREE.InstancedMesh {
    return culling.mesh.visible ? culling.mesh : belt.mesh;
  }

  function redraw(): void {
    isStale = true;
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
    if (!orbit.checked && walker.isAtRest && !isStale) return;
    isStale = false;
    controls.update();
    camera.updateMatrixWorld();
    const dt = Math.min(timer.getDelta(), 0.1);
    if (orbit.checked) belt.orbit(dt);

    const start = performance.now();
    if (orbit.checked) belt.index.update();
    if (cull.checked) culling.findInView(camera);
    if (pointer.isHovering) picking.pickAt(pointer.position);
    walker.step(dt);
    milliseconds = performance.now() - start;

    picking.moveMarkers();
    if (cull.checked) culling.fillMesh();
    culling.mesh.visible = cull.checked;
    belt.mesh.visible = !cull.checked;
    renderer.render(scene, camera);
    if (drawer.open) map.draw(drawnMesh(), camera);
  }

  fitCanvas();
  addEventListener('resize', fitCanvas);
  // While the rocks and the walker stand still, only the user can change the picture.
  for (const type of ['pointermove', 'pointerup', 'pointerout', 'wheel', 'input', 'resize']) {
    addEventListener(type, redraw);
  }
  drawer.addEventListener('toggle', redraw);
  watchContext(canvas, redraw); // three.js uploads everything again by itself
  renderer.setAnimationLoop(frame);
  setInterval(() => {
    const index = `${belt.index.structure} on ${spatial.backend}`;
    showStatus(drawnMesh().count, picking, walker, index, milliseconds);
  }, TEXT_INTERVAL_MS);
});
