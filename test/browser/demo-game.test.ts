import { describe, expect, it } from 'vitest';
import { DESKTOP, PHONE, eventually, radiusHolding } from './demo-page.js';
import { addressOf, expectFits, newPage, open } from './demo-site.js';

const isChaser = (r, g, b) => r > 200 && b < 150;
const isRoamer = (r, g, b) => b > 120 && r < 0.6 * b && g < 0.55 * b;
const isCellLine = (r, g, b) => g > 38 && g > 2 * r && g >= 0.95 * b;
const isCyan = (r, g, b) => r < 130 && g > 170 && b > 190;
const isGold = (r, g, b) => r > 180 && g > 0.6 * r && b < 0.45 * r;

const CENTER = { x: DESKTOP.viewport.width / 2, y: DESKTOP.viewport.height / 2 };
/** Few enough monsters for software WebGL to draw quickly. */
const SMALL = '?count=20000&spread=uniform&k=200';

/** Waits until the ship has flown well along the unit vector `x`, `y`. */
async function expectFlight(demo, x, y) {
  const along = async () => {
    const [shipX, shipY] = (await demo.text('position')).split(',').map(Number);
    return shipX * x + shipY * y;
  };
  await eventually(along).toBeGreaterThan((await along()) + 30);
}

describe.each(['dev', 'build'])('from Vite’s %s', (server) => {
  it('the game lights the 1,000 nearest of 100,000 and shoots them', async () => {
    const demo = await open('', { server });
    expect(demo.wasmFiles).toContain('simd');
    expect(await demo.text('in-use')).toMatch(/ on simd$/);
    expect(await demo.text('monsters')).toBe('100,000');
    await eventually(() => demo.text('chasing')).toBe('1,000');
    await eventually(() => demo.number('best')).toBeGreaterThan(0);

    const view = await demo.view();
    const [chasers, roamers] = [view.find(isChaser), view.find(isRoamer)];
    expect(chasers.length).toBeGreaterThan(5000);
    expect(roamers.length).toBeGreaterThan(5000);
    expect(radiusHolding(0.9, chasers, CENTER)).toBeLessThan(radiusHolding(0.01, roamers, CENTER));
  });
});

describe('the game', () => {
  it('brings dead monsters back', async () => {
    const demo = await open(SMALL, { device: PHONE });
    await eventually(async () => (await demo.number('best')) - (await demo.number('dead'))).toBeGreaterThan(
      20,
    );
  });

  it('charts WASM beside JS on every backend, with the same answers', async () => {
    const demo = await open(SMALL);
    for (const backend of ['js', 'scalar', 'simd']) {
      await demo.page.getByLabel('Backend').selectOption(backend);
      await eventually(() => demo.text('in-use')).toMatch(new RegExp(` on ${backend}$`));
      await demo.frames(20);
      await eventually(() => demo.text('agreement')).toBe('identical');
      for (const id of ['wasm-time', 'js-time']) await eventually(() => demo.text(id)).toMatch(/^[\d.]+ ms$/);
    }
    await eventually(async () => (await demo.picture('chart')).count(isCyan)).toBeGreaterThan(20);
    await eventually(async () => (await demo.picture('chart')).count(isGold)).toBeGreaterThan(20);
  });

  it('plays on in every structure, and draws its cells', async () => {
    const demo = await open(SMALL);
    const cellPixels = async () => (await demo.view()).count(isCellLine);
    const menu = demo.page.getByLabel('Structure');
    const [auto, bruteForce, ...withCells] = await menu.locator('option').allTextContents();
    expect([auto, bruteForce, withCells.length]).toEqual(['auto', 'brute-force', 6]);

    await demo.page.getByLabel('Show cells').check();
    for (const structure of [bruteForce, ...withCells]) {
      await menu.selectOption(structure);
      await eventually(() => demo.text('in-use')).toBe(`${structure} on simd`);
      await demo.frames(3);
      await eventually(() => demo.text('agreement')).toBe('identical');
      expect((await cellPixels()) > 2000, structure).toBe(structure !== bruteForce);
    }
    await demo.page.getByLabel('Show cells').uncheck();
    await eventually(cellPixels).toBeLessThan(500);
  });

  it('follows the sliders for k and the count', async () => {
    const demo = await open(SMALL);
    const before = await demo.view();
    await demo.page.getByLabel('Nearest k').fill('1000');
    await eventually(() => demo.number('chasing')).toBe(1000);
    expect((await demo.view()).count(isChaser)).toBeGreaterThan(3 * before.count(isChaser));

    await demo.page.getByLabel('Monsters').and(demo.page.locator('input')).fill('150000');
    await eventually(() => demo.number('monsters')).toBe(150_000);
    await demo.frames(2);
    expect((await demo.view()).count(isRoamer)).toBeGreaterThan(4 * before.count(isRoamer));
  });

  it('zooms out to show the world, spread as asked', async () => {
    const demo = await open(SMALL);
    await demo.page.mouse.move(CENTER.x, CENTER.y);
    await demo.page.mouse.wheel(0, 2000);
    await eventually(() => demo.text('zoom-value')).toBe('0.2×');
    await demo.frames(2);
    const halfRadius = async () => radiusHolding(0.5, (await demo.view()).find(isRoamer), CENTER);
    const uniform = await halfRadius();
    await demo.page.getByLabel('Spread').selectOption('galaxy');
    await eventually(halfRadius).toBeLessThan(0.93 * uniform);
  });

  it('is steered by keyboard and mouse', async () => {
    const demo = await open(SMALL);
    const { keyboard, mouse } = demo.page;
    expect(await demo.page.isVisible('#hint')).toBe(true);
    for (const [key, x, y] of [
      ['a', -1, 0],
      ['ArrowDown', 0, -1],
      ['ArrowRight', 1, 0],
      ['w', 0, 1],
    ]) {
      await keyboard.down(key);
      await expectFlight(demo, x, y);
      await keyboard.up(key);
    }
    expect(await demo.page.isVisible('#hint')).toBe(false);

    await mouse.move(CENTER.x - 150, CENTER.y);
    await mouse.down();
    await expectFlight(demo, -1, 0);
    await mouse.move(CENTER.x, CENTER.y + 150);
    await expectFlight(demo, 0, -1);
  });

  it('fits a phone and is steered by touch', async () => {
    const demo = await open(SMALL, { device: PHONE });
    await expectFits(demo);
    const session = await demo.page.context().newCDPSession(demo.page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x: 40, y: 360 });
    await eventually(() => demo.page.isVisible('#hint')).toBe(false);
    await expectFlight(demo, -1, 0);
    await touch('touchMove', { x: 180, y: 480 });
    await expectFlight(demo, 0, -1);
    await touch('touchEnd');

    expect(await demo.page.getByLabel('Structure').isVisible()).toBe(false);
    await demo.page.getByText('Settings').tap();
    await eventually(() => demo.page.getByLabel('Structure').isVisible()).toBe(true);
    await expectFits(demo);
  });

  it('runs on JavaScript where there is no WebAssembly', async () => {
    const demo = await open(SMALL, { initScript: 'delete globalThis.WebAssembly' });
    expect(await demo.page.locator('#backend option').allTextContents()).toEqual(['js']);
    await eventually(() => demo.number('best')).toBeGreaterThan(0);
    expect(await demo.text('wasm-time')).toBe('–');
  });

  it('says so when the .wasm file is missing', async () => {
    const demo = await newPage();
    await demo.page.route('**/*.wasm', (route) => route.fulfill({ status: 404 }));
    await demo.page.goto(addressOf(''));
    await eventually(() => demo.text('notice')).toMatch(/404/);
    expect(await demo.page.isVisible('#notice')).toBe(true);
  });
});
