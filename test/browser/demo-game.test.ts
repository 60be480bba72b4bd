import { describe, expect, it } from 'vitest';
import { DESKTOP, PHONE, eventually, radiusHolding } from './demo-page.js';
import { addressOf, expectFits, newPage, open } from './demo-site.js';

const isChaser = (r, g, b) => r > 200 && b < 150;
const isRoamer = (r, g, b) => b > 120 && r < 0.6 * b && g < 0.55 * b;
const isCellLine = (r, g, b) => g > 80 && g > 2 * r && g >= 0.95 * b;
const isViolet = (r, g, b) => r > 150 && g < 170 && b > 210;
const isWall = (r, g, b) => r > 70 && r < 85 && g > 75 && g < 90 && b > 95 && b < 110;
const isCyan = (r, g, b) => r < 130 && g > 170 && b > 190;
const isGold = (r, g, b) => r > 180 && g > 0.6 * r && b < 0.45 * r;

const CENTER = { x: DESKTOP.viewport.width / 2, y: DESKTOP.viewport.height / 2 };
/** Few enough monsters for software WebGL to draw quickly. */
const SMALL = '?count=20000&spread=uniform&k=200&walls=0';
const WALLED = '?count=5000&spread=uniform&k=50&walls=100';
const TINY = '?count=5000&spread=uniform&k=50&walls=0';

/** Waits until the ship has flown well along the unit vector `x`, `y`. */
async function expectFlight(demo, x, y) {
  const along = async () => {
    const [shipX, shipY] = (await demo.text('position')).split(',').map(Number);
    return shipX * x + shipY * y;
  };
  await eventually(along).toBeGreaterThan((await along()) + 30);
}

const settingsOf = ({ page }) =>
  page.locator('#settings').evaluate((form) => Object.fromEntries(new FormData(form)));

/** Runs in the page. Both `stats()` and `cells()` walk the whole structure, and the kernel's exports show them. */
function countSlowCalls() {
  const STAT_CELLS = 3;
  const calls = (globalThis.kernelCalls = { slow: 0, all: 0 });
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const { exports } = new Instance(...args);
      const cells = (index) => (calls.slow++, exports.cells(index));
      const statistic = (index, stat) => (
        calls.all++,
        (calls.slow += stat === STAT_CELLS),
        exports.statistic(index, stat)
      );
      return { exports: { ...exports, cells, statistic } };
    },
  });
}

describe.each(['dev', 'build'])('from Vite’s %s', (server) => {
  it('the game lights the 1,000 nearest of 100,000 and shoots them', async () => {
    const demo = await open('', { server });
    expect(demo.wasmFiles).toContain('simd');
    expect(await demo.text('in-use')).toMatch(/ on simd$/);
    expect(await demo.text('monsters')).toBe('100,000');
    await eventually(() => demo.text('chasing')).toBe('1,000');
    await eventually(() => demo.number('best')).toBeGreaterThan(0);
    await eventually(() => demo.number('dead')).toBeGreaterThan(0);
    await eventually(() => demo.number('sliding')).toBeGreaterThan(100);
    expect(await demo.number('sliding')).toBeLessThan(10_000);

    const view = await demo.view();
    const [chasers, roamers] = [view.find(isChaser), view.find(isRoamer)];
    expect(chasers.length).toBeGreaterThan(5000);
    expect(roamers.length).toBeGreaterThan(5000);
    expect(view.count(isWall)).toBeGreaterThan(500);
    expect(radiusHolding(0.9, chasers, CENTER)).toBeLessThan(radiusHolding(0.01, roamers, CENTER));
  });
});

describe('the game', () => {
  it('charts both backends beside the grid, whichever the game runs on, with the same answers', async () => {
    const demo = await open(WALLED);
    for (const backend of ['js', 'scalar', 'simd']) {
      await demo.page.locator('#backend').selectOption(backend);
      await eventually(() => demo.text('in-use')).toMatch(new RegExp(` on ${backend}$`));
      for (const lane of ['wasm', 'grid', 'js'])
        await eventually(() => demo.text(`${lane}-time`)).toMatch(/^[\d.]+ ms$/);
      expect(await demo.text('grid-ratio')).toMatch(/^[\d.]+× as long$/);
      await eventually(() => demo.text('agreement')).toBe('identical');
    }
    for (const isLine of [isCyan, isGold, isViolet])
      await eventually(async () => (await demo.picture('chart')).count(isLine)).toBeGreaterThan(20);
  });

  it('times every lane in the worker, gives no figure from its first frames, and cuts off no peak', async () => {
    // This worker's times are slow at first, as a cold engine's are, and have one peak later.
    function fakeWorker() {
      globalThis.Worker = class {
        frames = 0;
        terminate() {}
        postMessage({ monsters }) {
          if (!monsters) return;
          const js = ++this.frames <= 8 ? 178_000 : this.frames === 20 ? 55_000 : 6000;
          setTimeout(() =>
            this.onmessage({
              data: { monsters, times: { wasm: 1000, single: 500, grid: 2, js }, threads: 2, digests: [] },
            }),
          );
        }
      };
      const seen = (globalThis.ratios = new Set());
      setInterval(() => seen.add(document.getElementById('js-ratio')?.textContent ?? ''), 5);
    }
    const demo = await open(TINY, { initScript: fakeWorker });
    await eventually(() => demo.text('ceiling')).toBe('60000 ms');
    expect(await demo.page.evaluate(() => [...globalThis.ratios])).toEqual(['', '6.0× as long']);
    // Threads that lose are shown to. The game's own few queries are added to both sides.
    expect(await demo.text('gain')).toMatch(
      /0\.5\d× the speed\s+10\d\d\.\d ms on 2 threads, 5\d\d\.\d ms on one/,
    );
    const [label, chart] = await Promise.all(
      ['#ceiling', '#chart'].map((it) => demo.page.locator(it).boundingBox()),
    );
    expect(label.x + label.width).toBeLessThanOrEqual(chart.x);
  });

  it('plays on in every structure, and draws its cells plainly', async () => {
    const demo = await open(SMALL);
    const cellPixels = async () => (await demo.view()).count(isCellLine);
    const menu = demo.page.getByLabel('Structure');
    const structures = await menu.locator('option').allTextContents();
    expect([structures[0], structures.length]).toEqual(['auto', 7]);

    await demo.page.getByLabel('Show cells').check();
    for (const structure of structures) {
      await menu.selectOption(structure);
      if (structure !== 'auto') await eventually(() => demo.text('in-use')).toBe(`${structure} on simd`);
      await eventually(() => demo.text('agreement')).toBe('identical');
      await eventually(cellPixels).toBeGreaterThan(2000);
    }
    await demo.page.getByLabel('Show cells').uncheck();
    await eventually(cellPixels).toBeLessThan(500);
  });

  it('calls neither stats() nor cells() on the page’s thread', async () => {
    const demo = await open(`${TINY}&structure=grid&cells=on`, { initScript: countSlowCalls });
    await eventually(async () => (await demo.view()).count(isCellLine)).toBeGreaterThan(2000);
    const { slow, all } = await demo.page.evaluate(() => globalThis.kernelCalls);
    expect([slow, all > 0]).toEqual([0, true]);
  });

  it('has a control for threads where the page is isolated, and a word where it is not', async () => {
    const fourCores = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 })';
    const demo = await open(WALLED, { initScript: fourCores });
    expect(await demo.page.isVisible('#gain')).toBe(false);
    await demo.page.getByLabel('Threads').selectOption('3');
    await eventually(() => demo.text('game-time')).toMatch(/on 3 threads$/);
    await eventually(() => demo.page.isVisible('#gain')).toBe(true);
    expect(await demo.text('gain-times')).toMatch(/^[\d.]+ ms on 3 threads, [\d.]+ ms on one$/);
    expect(await demo.text('agreement')).toBe('identical');
    await demo.page.getByLabel('Threads').selectOption('1');
    await eventually(() => demo.page.isVisible('#gain')).toBe(false);
    await demo.page.close();

    const plain = await open(`${TINY}&threads=2`, {
      initScript: 'Object.defineProperty(globalThis, "crossOriginIsolated", { value: false })',
    });
    expect(await plain.page.getByLabel('Threads').isDisabled()).toBe(true);
    expect(await plain.text('threads-note')).toMatch(/isolated/);
    expect(await plain.text('game-time')).toMatch(/on 1 thread$/);
  });

  it('keeps its settings in the address, through a reload and the back button', async () => {
    const demo = await open(TINY);
    const { page } = demo;
    await page.getByLabel('Structure').selectOption('bvh');
    await page.getByLabel('Show cells').check();
    await page.getByLabel('Nearest k').fill('1000');
    await page.mouse.move(CENTER.x, CENTER.y);
    await page.mouse.wheel(0, -300);
    await eventually(() => new URL(page.url()).search).toMatch(
      /^\?count=5000&spread=uniform&walls=0&structure=bvh&cells=on&zoom=1\.6/,
    );
    const before = await settingsOf(demo);
    await page.goto(addressOf('?count=5000'));
    for (const leave of [() => page.goBack(), () => page.reload()]) {
      await leave();
      await demo.ready();
      expect(await settingsOf(demo)).toEqual(before);
    }
  });

  it.each([
    [
      'count=abc&k=abc&cells=false&structure=r-tree&zoom=',
      { count: '100000', k: '1000', structure: 'auto', zoom: '1' },
    ],
    [
      'count=10,000&k=2k&cells=TRUE&structure=BVH',
      { count: '10000', k: '2000', cells: 'on', structure: 'bvh' },
    ],
  ])('reads ?%s as it was plainly meant', async (search, expected) => {
    const settings = await settingsOf(await open(`?${search}`, { device: PHONE }));
    expect(settings).toMatchObject(expected);
    expect(settings.cells).toBe(expected.cells);
  });

  it('is steered by the arrows after a control has been used, unless that was reached by Tab', async () => {
    const demo = await open(TINY);
    const { page } = demo;
    await page.getByLabel('Zoom').click();
    const before = await settingsOf(demo);
    await page.keyboard.down('ArrowLeft');
    await expectFlight(demo, -1, 0);
    await page.keyboard.up('ArrowLeft');
    expect(await settingsOf(demo)).toEqual(before);

    await page.getByLabel('Zoom').click();
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('ArrowRight');
    expect((await settingsOf(demo)).k).toBe('100');
  });

  it('keeps the best score when the level changes', async () => {
    const demo = await open(SMALL);
    await eventually(() => demo.number('best')).toBeGreaterThan(40);
    // The page writes down every best score that it shows.
    await demo.page.evaluate(() => {
      const best = document.getElementById('best');
      globalThis.bests = [best.textContent];
      new MutationObserver(() => globalThis.bests.push(best.textContent)).observe(best, { childList: true });
    });
    await demo.page.getByLabel('Spread').selectOption('clumps');
    await demo.page.locator('[name=count]').fill('5000');
    await eventually(() => demo.number('monsters')).toBe(5000);
    const bests = (await demo.page.evaluate(() => globalThis.bests)).map((it) => +it.replace(',', ''));
    expect(bests).toEqual(bests.toSorted((a, b) => a - b));
  });

  it('says that the run is over when a ship has stood still, and plays again', async () => {
    const demo = await open(TINY, { device: { viewport: { width: 400, height: 500 } } });
    await demo.page.keyboard.press('w');
    await eventually(() => demo.page.isVisible('#over')).toBe(true);
    expect(await demo.text('over')).toMatch(/run is over[^]*You shot \d+ monsters/);
    expect(await demo.text('final-score')).toBe(await demo.text('score'));
    await demo.page.keyboard.press('Enter');
    await eventually(() => demo.page.isVisible('#over')).toBe(false);
  });

  it('says so while the graphics are lost, and draws again when they return', async () => {
    const demo = await open(SMALL);
    const context = await demo.page.evaluateHandle(() =>
      document.getElementById('view').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await context.evaluate((it) => it.loseContext());
    await eventually(() => demo.page.isVisible('#notice')).toBe(true);
    await context.evaluate((it) => it.restoreContext());
    await eventually(() => demo.page.isVisible('#notice')).toBe(false);
    await eventually(async () => (await demo.view()).count(isChaser)).toBeGreaterThan(1000);
  });

  it.each([
    [667, 375],
    [768, 1024],
    [360, 720],
  ])('leaves room to play at %i × %i, and has large touch targets', async (width, height) => {
    const demo = await open(TINY, { device: { ...PHONE, viewport: { width, height } } });
    const boxesOf = (selector) =>
      demo.page
        .locator(selector)
        .evaluateAll((all) =>
          all.filter((it) => it.checkVisibility()).map((it) => it.getBoundingClientRect().toJSON()),
        );
    const gapToShip = ({ left, right, top, bottom }) =>
      Math.hypot(
        Math.max(left - width / 2, width / 2 - right, 0),
        Math.max(top - height / 2, height / 2 - bottom, 0),
      );
    const panels = await boxesOf('header, aside');
    expect(panels.reduce((sum, it) => sum + it.width * it.height, 0) / (width * height)).toBeLessThan(
      width < 400 ? 0.45 : 0.25,
    );
    expect(Math.min(...panels.map(gapToShip))).toBeGreaterThan(100);

    await demo.page.getByText('Settings').tap();
    await expectFits(demo);
    expect(Math.min(...(await boxesOf('aside')).map(gapToShip))).toBeGreaterThan(20);
    const targets = await boxesOf('nav a, summary, label, select, [type=range]');
    expect(targets.length).toBeGreaterThan(15);
    expect(Math.min(...targets.flatMap((it) => [it.width, it.height]))).toBeGreaterThanOrEqual(40);
  });

  it('follows the sliders for k and the count', async () => {
    const demo = await open(SMALL);
    const before = await demo.view();
    await demo.page.getByLabel('Nearest k').fill('1000');
    await eventually(() => demo.number('chasing')).toBe(1000);
    expect((await demo.view()).count(isChaser)).toBeGreaterThan(3 * before.count(isChaser));

    await demo.page.locator('[name=count]').fill('150000');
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

  it('says how to play, and is steered by keyboard and mouse', async () => {
    const demo = await open(SMALL);
    const { keyboard, mouse } = demo.page;
    expect(await demo.page.isVisible('#hint')).toBe(true);
    expect(await demo.page.locator('#legend').innerText()).toMatch(
      /lit monsters[^]*ring[^]*gun aims itself[^]*shield/,
    );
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
    const first = { x: 180, y: 480, id: 0 };
    await touch('touchMove', first);
    await expectFlight(demo, 0, -1);

    // A second finger comes and goes. The ship would coast less than one of these flights.
    await touch('touchStart', first, { x: 300, y: 300, id: 1 });
    await touch('touchEnd', { x: 300, y: 300, id: 1 });
    for (let flight = 0; flight < 3; flight++) await expectFlight(demo, 0, -1);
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
