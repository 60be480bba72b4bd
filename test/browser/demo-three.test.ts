import { describe, expect, it } from 'vitest';
import { PHONE, eventually, radiusHolding } from './demo-page.js';
import { expectFits, open } from './demo-site.js';

const isCyan = (r, g, b) => r < 130 && g > 170 && b > 190;
const isGold = (r, g, b) => r > 180 && g > 0.6 * r && b < 0.45 * r;
const isMarker = (r, g, b) => g > 200 && r < 130 && b < 180;
const isRock = (r, g, b) => b > 90 && b > r;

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
    // A real click waits for many frames, each of them slow while the rocks move.
    await page.getByLabel('Orbit').dispatchEvent('click');
    await demo.frames(3);
    await page.getByLabel('Orbit').dispatchEvent('click');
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

    await page.getByLabel('Culling').dispatchEvent('click');
    await eventually(() => demo.number('drawn')).toBe(50_000);
    expect((await demo.view()).difference(culled)).toBeLessThan(0.0002);
    expect((await demo.picture('map')).count(isCyan)).toBeGreaterThan(2 * litOnMap);
  });

  it('picks the rock under the mouse, and gilds it on a click', async () => {
    const demo = await open('three.html?orbit=off');
    const before = await demo.view();
    const rock = before.find(isRock).find(({ x, y }) => x === 400 && y > 480);
    expect(before.count(isGold) + before.count(isMarker)).toBe(0);

    await demo.page.mouse.move(rock.x, rock.y);
    await eventually(() => demo.text('picked')).toMatch(/^rock \d+, \d+ away$/);
    expect(radiusHolding(0.5, (await demo.view()).find(isMarker), rock)).toBeLessThan(60);

    await demo.page.mouse.click(rock.x, rock.y);
    await demo.page.mouse.move(500, 20);
    await eventually(() => demo.text('picked')).toBe('nothing');
    expect(await demo.number('gilded')).toBe(40);
    const after = await demo.view();
    expect(after.count(isMarker)).toBe(0);
    expect(radiusHolding(0, after.find(isGold), rock)).toBeLessThan(6);
  });

  it('fits a phone and picks by touch', async () => {
    const demo = await open('three.html?orbit=off', { device: PHONE });
    const rock = (await demo.view()).find(isRock).find(({ x, y }) => x === 200 && y > 420);
    await demo.page.touchscreen.tap(rock.x, rock.y);
    await eventually(() => demo.number('gilded')).toBe(40);
    await expectFits(demo);
  });
});
