import { load } from 'nearfield';
import * as THREE from 'three';
import { describe, expect, it, vi } from 'vitest';
import { Belt, ROCKS } from '../../examples/demo/three/belt.js';
import { Culling } from '../../examples/demo/three/culling.js';
import { Island } from '../../examples/demo/three/island.js';
import { Picking } from '../../examples/demo/three/picking.js';
import { createPlanet } from '../../examples/demo/three/scenery.js';
import { BODY } from '../../examples/demo/three/walker.js';
import { DESKTOP, PHONE, eventually, radiusHolding } from './demo-page.js';
import { addressOf, expectFits, open } from './demo-site.js';

const isCyan = (r, g, b) => r < 130 && g > 170 && b > 190;
const isGold = (r, g, b) => r > 180 && g > 0.6 * r && b < 0.45 * r;
const isMarker = (r, g, b) => g > 200 && r < 130 && b < 180;
const isWalker = (r, g, b) => Math.min(r, g, b) > 215;
const isRock = (r, g, b) => b > 90 && b > r;

const WIDE = { width: 1280, height: 800 };
/** Software WebGL is quicker with fewer pixels. */
const SMALL = { viewport: { width: 480, height: 480 } };

const spatial = await load();

/** The page's scene as it starts, built here in Node, where three.js's `Raycaster` can judge it. */
function startingScene({ width, height }) {
  const belt = new Belt(spatial);
  const island = new Island(spatial);
  const planet = createPlanet();
  const camera = new THREE.PerspectiveCamera(40, width / height, 1, 2500);
  camera.zoom = Math.min(Math.sqrt(camera.aspect), 1);
  camera.updateProjectionMatrix();
  camera.position.set(-30, 42, 430);
  camera.lookAt(5, 22, 330);
  camera.updateMatrixWorld();

  const toDevice = (x, y) => new THREE.Vector2((2 * x) / width - 1, 1 - (2 * y) / height);
  const raycaster = new THREE.Raycaster();
  function hitAt(point) {
    raycaster.setFromCamera(point, camera);
    return raycaster.intersectObjects([belt.mesh, island.mesh, planet])[0];
  }
  const rockAt = (point) => hitAt(point)?.instanceId;
  /** What the page should pick at `point`, and what its `Picking` does: a rock and a triangle. */
  function expectedAt(point) {
    const hit = hitAt(point);
    return [hit?.instanceId, hit?.object === island.mesh ? hit.faceIndex : undefined];
  }
  const picking = new Picking(belt, island, planet, camera);
  function pickedAt(point) {
    picking.pickAt(point);
    return [picking.picked, picking.triangle];
  }
  const centerOf = (id) =>
    new THREE.Vector3().setFromMatrixPosition(belt.mesh.getMatrixAt(id, new THREE.Matrix4()));
  const pixelOf = (id) => pixelAt(centerOf(id));
  function pixelAt(place) {
    const { x, y } = place.clone().project(camera);
    return { x: Math.round(((1 + x) * width) / 2), y: Math.round(((1 - y) * height) / 2) };
  }
  /** The middle of the largest rock that is near `column` and clear of the panels. */
  function pixelOnRock(column) {
    const isThere = ({ x, y }) => Math.abs(x - column) < 30 && y > 0.65 * height && y < 0.8 * height;
    const ids = [...belt.index.radii.keys()].filter((id) => isThere(pixelOf(id)));
    return pixelOf(ids.sort((a, b) => belt.index.radii[b] - belt.index.radii[a])[0]);
  }
  return {
    belt,
    island,
    planet,
    camera,
    toDevice,
    hitAt,
    rockAt,
    expectedAt,
    pickedAt,
    centerOf,
    pixelAt,
    pixelOf,
    pixelOnRock,
  };
}

async function pickedRock(demo) {
  const id = (await demo.text('picked')).match(/^rock (\d+)$/)?.[1];
  return id && Number(id);
}

/** Waits for a frame, and then for the figures to be written again. */
async function settle(demo) {
  await demo.frames(2);
  await demo.page.locator('#in-use').evaluate((it) => it.replaceChildren());
  await demo.page.locator('#in-use:not(:empty)').waitFor({ state: 'attached' });
}

/** A real click waits for many frames, each of them slow while the rocks move. */
const toggle = ({ page }, label) => page.getByLabel(label, { exact: true }).dispatchEvent('click');

describe('the three.js page’s parts', () => {
  it('index a sphere that encloses each rock', () => {
    const { mesh, index } = new Belt(spatial);
    const { position } = mesh.geometry.attributes;
    const [matrix, corner] = [new THREE.Matrix4(), new THREE.Vector3()];
    let furthest = 0;
    for (let id = 0; id < ROCKS; id++) {
      mesh.getMatrixAt(id, matrix);
      matrix.setPosition(0, 0, 0);
      for (let i = 0; i < position.count; i++) {
        const reach = corner.fromBufferAttribute(position, i).applyMatrix4(matrix).length();
        furthest = Math.max(furthest, reach / index.radii[id]);
      }
    }
    expect(furthest).toBeLessThanOrEqual(1);
  });

  it.each([0, 30])('pick what Raycaster does, %i s into the orbit', (seconds) => {
    const { belt, toDevice, expectedAt, pickedAt } = startingScene(WIDE);
    belt.orbit(seconds);
    belt.index.update();
    const points = Array.from({ length: 300 }, (_, i) => toDevice((i * 791) % 1280, 150 + ((i * 269) % 650)));
    const expected = points.map(expectedAt);
    expect(points.map(pickedAt)).toEqual(expected);
    const [onRocks, onIsland] = [0, 1].map((i) => expected.filter((it) => it[i] !== undefined).length);
    expect(Math.min(onRocks, points.length - onRocks)).toBeGreaterThan(50);
    expect(onIsland).toBeGreaterThan(15);
  });

  it('pick no rock through the planet, and every rock just past its edge', () => {
    const { planet, camera, expectedAt, pickedAt, centerOf } = startingScene(WIDE);
    const points = [];
    for (let id = 0; id < ROCKS; id++) {
      const center = centerOf(id);
      const gap = new THREE.Ray(camera.position).lookAt(center).distanceToPoint(planet.position);
      if (center.z < 0 && Math.abs(gap - 100) < 0.3) points.push(center.project(camera));
    }
    expect(points.length).toBeGreaterThan(20);
    expect(points.map(pickedAt)).toEqual(points.map(expectedAt));
  });

  it('pick as far as the far plane and no further, even at the side of the view', () => {
    const { belt, camera, toDevice, rockAt, pickedAt, centerOf, pixelOnRock } = startingScene(WIDE);
    const { x, y } = pixelOnRock(40);
    const point = toDevice(x, y);
    const rock = rockAt(point);
    const depth = -centerOf(rock).applyMatrix4(camera.matrixWorldInverse).z;
    camera.far = depth + belt.index.radii[rock];
    expect(pickedAt(point)[0]).toBe(rock);
    camera.far = depth - belt.index.radii[rock];
    expect(pickedAt(point)[0]).toBeUndefined();
  });

  it.each([
    ['WebGL', false],
    ['WebGL', true],
    ['WebGPU', false],
    ['WebGPU', true],
  ])('cull as Frustum does in %s coordinates, with reversedDepth %s', (system, reversedDepth) => {
    const { belt, camera } = startingScene(WIDE);
    // Both planes cut through the belt. A renderer sets the other two at its first frame.
    Object.assign(camera, { near: 120, far: 600 });
    camera.coordinateSystem = THREE[`${system}CoordinateSystem`];
    vi.spyOn(camera, 'reversedDepth', 'get').mockReturnValue(reversedDepth);
    camera.updateProjectionMatrix();
    const culling = new Culling(belt);
    culling.findInView(camera);
    culling.fillMesh();

    const matrix = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    const frustum = new THREE.Frustum().setFromProjectionMatrix(
      matrix,
      camera.coordinateSystem,
      reversedDepth,
    );
    const sphere = new THREE.Sphere();
    const inView = belt.index.radii.filter((radius, id) => {
      sphere.center.setFromMatrixPosition(belt.mesh.getMatrixAt(id, matrix));
      sphere.radius = radius;
      return frustum.intersectsSphere(sphere);
    });
    expect(culling.mesh.count).toBe(inView.length);
  });
});

describe.each(['dev', 'build'])('from Vite’s %s', (server) => {
  it('the three.js page draws only the rocks in view', async () => {
    const demo = await open('three.html?orbit=off', { server });
    expect(demo.wasmFiles).toEqual(['simd']);
    expect(await demo.number('total')).toBe(50_000);
    await eventually(() => demo.number('drawn')).toBeLessThan(30_000);
    expect((await demo.view()).count(isRock)).toBeGreaterThan(50_000);
  });
});

describe('the three.js page', () => {
  it('looks the same with and without culling, after the rocks and the camera have moved', async () => {
    const demo = await open('three.html?orbit=off');
    const { page } = demo;
    const start = await demo.view();
    await toggle(demo, 'Orbit');
    await demo.frames(3);
    await toggle(demo, 'Orbit');
    expect((await demo.view()).difference(start)).toBeGreaterThan(0.02);

    const drawnBefore = await demo.number('drawn');
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(480, 240);
    await page.mouse.up();
    await eventually(() => demo.number('drawn')).toBeLessThan(0.8 * drawnBefore);
    expect(await demo.number('gilded')).toBe(0);
    const culled = await demo.view();
    const litOnMap = (await demo.picture('map')).count(isCyan);

    await toggle(demo, 'Culling');
    await eventually(() => demo.number('drawn')).toBe(50_000);
    expect((await demo.view()).difference(culled)).toBeLessThan(0.0002);
    expect((await demo.picture('map')).count(isCyan)).toBeGreaterThan(2 * litOnMap);
  });

  it('picks the rock that Raycaster gives, and none in empty space or under a panel', async () => {
    const demo = await open('three.html?orbit=off', { device: { viewport: WIDE } });
    const { toDevice, rockAt } = startingScene(WIDE);
    for (const [x, y] of [
      [274, 602],
      [470, 620], // empty, but inside a rock's sphere
      [420, 640],
    ]) {
      await demo.page.mouse.move(x, y);
      await settle(demo);
      expect(await pickedRock(demo), `at ${x}, ${y}`).toBe(rockAt(toDevice(x, y)));
    }
    await demo.page.mouse.move(100, 60);
    await settle(demo);
    expect(await demo.text('picked')).toBe('nothing');
  });

  it('marks the rock under the mouse, and gilds as many as the hint says on a left click only', async () => {
    const demo = await open('three.html?orbit=off');
    const { mouse } = demo.page;
    const before = await demo.view();
    const rock = startingScene(DESKTOP.viewport).pixelOnRock(400);
    expect(before.count(isGold) + before.count(isMarker)).toBe(0);

    await mouse.move(rock.x, rock.y);
    await eventually(() => demo.text('picked')).toMatch(/^rock \d+$/);
    expect(radiusHolding(0.5, (await demo.view()).find(isMarker), rock)).toBeLessThan(60);

    for (const button of ['right', 'middle']) await mouse.click(rock.x, rock.y, { button });
    await settle(demo);
    expect(await demo.number('gilded')).toBe(0);

    await mouse.click(rock.x, rock.y);
    await mouse.move(500, 20);
    await eventually(() => demo.text('picked')).toBe('nothing');
    expect(await demo.number('gilded')).toBe(40);
    expect(await demo.page.locator('#hint').innerText()).toMatch(/Click .* nearest.* 40 in all/);
    const after = await demo.view();
    expect(after.count(isMarker)).toBe(0);
    expect(radiusHolding(0, after.find(isGold), rock)).toBeLessThan(6);
  });

  it('picks the triangle that Raycaster gives on a tap, and walks the character to stand there', async () => {
    const demo = await open('three.html?orbit=off', { device: PHONE });
    const { island, toDevice, hitAt, pixelAt } = startingScene(PHONE.viewport);
    const tap = pixelAt(island.mesh.localToWorld(new THREE.Vector3(-4, 2, 2)));
    const { object, faceIndex, point } = hitAt(toDevice(tap.x, tap.y));
    expect(object).toBe(island.mesh);
    await demo.page.touchscreen.tap(tap.x, tap.y);
    await eventually(() => demo.text('picked')).toBe(`triangle ${faceIndex}`);
    await eventually(() => demo.text('walker')).toBe('standing');

    // The page rounds to whole numbers.
    const middle = point.clone().setY(point.y + BODY.height / 2);
    (await demo.text('walker-at')).split(',').forEach((it, axis) => {
      expect(Math.abs(it - middle.getComponent(axis))).toBeLessThan(0.75);
    });
    const view = await demo.view();
    expect(radiusHolding(0.5, view.find(isWalker), pixelAt(middle))).toBeLessThan(12);
    expect(radiusHolding(0.5, view.find(isMarker), tap)).toBeLessThan(15);
    expect(await demo.number('gilded')).toBe(0);
  });

  it('keeps a tapped rock marked while the belt turns', async () => {
    const demo = await open('three.html?orbit=off', { device: PHONE });
    const { belt, toDevice, rockAt, pixelOf, pixelOnRock } = startingScene(PHONE.viewport);
    const tap = pixelOnRock(200);
    const rock = rockAt(toDevice(tap.x, tap.y));
    await demo.page.touchscreen.tap(tap.x, tap.y);
    await eventually(() => demo.number('gilded')).toBe(40);
    expect(await pickedRock(demo)).toBe(rock);

    await toggle(demo, 'Orbit');
    await demo.frames(10);
    await toggle(demo, 'Orbit');
    await settle(demo);
    expect(await pickedRock(demo)).toBe(rock);

    // The page's clock is unknown, so the mark may be anywhere on the rock's path but its start.
    const marker = (await demo.view()).find(isMarker);
    const gaps = Array.from({ length: 20 }, () => {
      const gap = radiusHolding(1, marker, pixelOf(rock));
      belt.orbit(0.1);
      return gap;
    });
    expect(Math.min(...gaps)).toBeLessThan(Math.min(gaps[0] - 3, 40));
  });

  it('picks nothing on a drag, even one that ends where it began, or with two fingers', async () => {
    const demo = await open('three.html?orbit=off', { device: PHONE });
    const rock = startingScene(PHONE.viewport).pixelOnRock(200);
    const session = await demo.page.context().newCDPSession(demo.page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });

    await touch('touchStart', rock);
    await touch('touchMove', { x: rock.x + 40, y: rock.y });
    await touch('touchMove', rock);
    await touch('touchEnd');
    await touch('touchStart', { ...rock, id: 0 }, { x: 100, y: 300, id: 1 });
    await touch('touchEnd');
    await settle(demo);
    expect([await demo.text('picked'), await demo.text('gilded')]).toEqual(['nothing', '0']);

    await demo.page.touchscreen.tap(rock.x, rock.y);
    await eventually(() => demo.number('gilded')).toBe(40);
  });

  it('keeps its settings in the address, and does not call stats(), which walks the whole index', async () => {
    const demo = await open('three.html?orbit=0', { device: SMALL });
    const { page } = demo;
    const settings = async () => [await page.isChecked('#cull'), await page.isChecked('#orbit')];
    expect(await settings()).toEqual([true, false]);
    await toggle(demo, 'Culling');
    expect(new URL(page.url()).search).toBe('?orbit=off&cull=off');

    await page.reload();
    await demo.ready();
    expect(await settings()).toEqual([false, false]);
    expect(await demo.number('drawn')).toBe(50_000);

    await page.coverage.startJSCoverage();
    await page.goto(addressOf('three.html?orbit=false'));
    await demo.ready();
    expect(await settings()).toEqual([true, false]);
    const functions = (await page.coverage.stopJSCoverage()).flatMap((script) => script.functions);
    const called = functions.filter((it) => it.ranges[0].count > 0).map((it) => it.functionName);
    expect(called).toContain('withinPlanes');
    expect(called).not.toContain('stats');
  });

  it('says when the WebGL context is lost, and draws again when it returns', async () => {
    const demo = await open('three.html?orbit=off', { device: SMALL });
    const before = await demo.view();
    const notice = demo.page.locator('#notice');
    const extension = await demo.page
      .locator('#view')
      .evaluateHandle((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));

    await extension.evaluate((it) => it.loseContext());
    await settle(demo);
    expect(await notice.isVisible()).toBe(true);
    expect(await notice.textContent()).toMatch(/graphics/);

    await extension.evaluate((it) => it.restoreContext());
    await notice.waitFor({ state: 'hidden' });
    await demo.frames(2);
    expect((await demo.view()).difference(before)).toBeLessThan(0.0002);
  });

  it.each([
    [360, 720],
    [667, 375],
    [768, 1024],
  ])('leaves most of %i × %i to the scene, with controls that fit a finger', async (width, height) => {
    const demo = await open('three.html?orbit=off', { device: { ...PHONE, viewport: { width, height } } });
    const boxesOf = (selector) =>
      demo.page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

    const panels = await boxesOf('header, aside, #hint');
    const middle = { left: 0.35 * width, right: 0.65 * width, top: 0.35 * height, bottom: 0.65 * height };
    expect(panels.reduce((sum, it) => sum + it.width * it.height, 0) / (width * height)).toBeLessThan(0.3);
    for (const panel of panels) {
      expect([middle, ...panels].filter((other) => overlap(panel, other))).toEqual([panel]);
      expect(Math.min(panel.left, width - panel.right)).toBeGreaterThan(0);
    }
    for (const target of await boxesOf('a, summary, label')) {
      expect(Math.min(target.width, target.height)).toBeGreaterThanOrEqual(40);
    }
    await expectFits(demo);
    // A trial fails if something else would take the tap.
    for (const label of await demo.page.locator('label').all()) await label.tap({ trial: true });

    await demo.page.locator('summary').tap();
    await eventually(async () => (await demo.picture('map')).count(isCyan)).toBeGreaterThan(50);
    await expectFits(demo);
  });
});
