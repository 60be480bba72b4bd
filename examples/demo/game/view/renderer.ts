import type { Game } from '../game.js';
import { MAX_BULLETS } from '../gun.js';
import { MAX_SPARKS } from '../sparks.js';
import { EDGE, type Outline } from '../world.js';
import { Pass } from './pass.js';
import bulletShader from './shaders/bullet.glsl?raw';
import cellShader from './shaders/cell.glsl?raw';
import chaserShader from './shaders/chaser.glsl?raw';
import groundShader from './shaders/ground.glsl?raw';
import minimapShader from './shaders/minimap.glsl?raw';
import rimShader from './shaders/rim.glsl?raw';
import roamerShader from './shaders/roamer.glsl?raw';
import shipShader from './shaders/ship.glsl?raw';
import sparkShader from './shaders/spark.glsl?raw';
import wallShader from './shaders/wall.glsl?raw';

/** At zoom 1, a screen of any shape shows as much of the world as a square with this side. */
const VIEW_SIDE = 1050;
const MAX_PIXEL_RATIO = 2;

/** Draws the game with WebGL 2. The index's arrays and results go to the GPU as they are. */
export class Renderer {
  private readonly gl: WebGL2RenderingContext;
  private readonly buffers;
  private readonly passes;
  /** The `Frame` block of common.glsl. */
  private readonly frame = new Float32Array(16);
  /** What has been uploaded of those that seldom change. */
  private cells: Float32Array | undefined;
  private walls: Outline[] | undefined;
  private wallCorners = 0;
  private pixelRatio = 1;
  /** In the canvas's pixels, from its lower left corner. */
  private mapArea = { x: 0, y: 0, side: 0 };

  /** `minimap` is an empty element over the canvas, so that the style sheet decides where the map goes. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly minimap: HTMLElement,
  ) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error('This demo needs WebGL 2, which this browser does not offer.');
    this.gl = gl;

    const buffer = (): WebGLBuffer => gl.createBuffer();
    const [frame, positions, layers, nearest, sparks, cells] = Array.from({ length: 6 }, buffer);
    const [bullets, flying, walls, rims] = Array.from({ length: 4 }, buffer);
    const itemPass = (shader: string): Pass =>
      new Pass(gl, shader).floats('position', positions, 2).integers('layer', layers);
    this.buffers = {
      frame,
      positions,
      layers,
      nearest,
      sparks,
      cells,
      bullets,
      flying,
      walls,
      rims,
    };
    this.passes = {
      ground: new Pass(gl, groundShader),
      cells: new Pass(gl, cellShader).floats('box', cells, 4, 1),
      roamers: itemPass(roamerShader),
      chasers: new Pass(gl, chaserShader).floats('position', positions, 2),
      sparks: new Pass(gl, sparkShader).floats('spark', sparks, 3),
      walls: new Pass(gl, wallShader).floats('position', walls, 2),
      rims: new Pass(gl, rimShader).floats('ends', rims, 4, 1),
      bullets: new Pass(gl, bulletShader).floats('position', bullets, 2).integers('mask', flying),
      ship: new Pass(gl, shipShader),
      minimap: itemPass(minimapShader),
    };

    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, frame);
    // Colours are premultiplied: with alpha 1 they cover what is behind, and with alpha 0 they add light.
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0.035, 0.043, 0.11, 1);

    this.fitCanvas();
  }

  /** While the browser has taken the context away. Once it is back, a new renderer is needed. */
  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  /** `cells` has the least and the greatest corner of each. */
  draw(game: Game, zoom: number, cells?: Float32Array): void {
    const { gl, buffers, passes } = this;
    const { monsters, nearest } = game.queries;
    this.describeFrame(game, zoom);
    this.upload(gl.UNIFORM_BUFFER, buffers.frame, this.frame);
    this.upload(gl.ARRAY_BUFFER, buffers.positions, monsters.positions);
    this.upload(gl.ARRAY_BUFFER, buffers.layers, monsters.layers);
    this.upload(gl.ARRAY_BUFFER, buffers.sparks, game.sparks.data);
    this.upload(gl.ARRAY_BUFFER, buffers.bullets, game.gun.bullets.from);
    this.upload(gl.ARRAY_BUFFER, buffers.flying, game.gun.bullets.masks);

    gl.viewport(0, 0, this.canvas.width, this.canvas.height);
    passes.ground.use();
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    if (cells) this.drawCells(cells);
    passes.roamers.use();
    gl.drawArrays(gl.POINTS, 0, game.swarm.count);

    // A query's ids are an index buffer: they pick the nearest out of the same positions.
    passes.chasers.use();
    this.upload(gl.ELEMENT_ARRAY_BUFFER, buffers.nearest, nearest.ids);
    gl.drawElements(gl.POINTS, nearest.count, gl.UNSIGNED_INT, 0);

    this.drawWalls(game);
    passes.sparks.use();
    gl.drawArrays(gl.POINTS, 0, MAX_SPARKS);
    passes.bullets.use();
    gl.drawArrays(gl.POINTS, 0, MAX_BULLETS);
    passes.ship.use();
    if (!game.isOver) gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    if (this.mapArea.side > 0) this.drawMinimap(game.swarm.count);
  }

  fitCanvas(): void {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { left, bottom, width } = this.minimap.getBoundingClientRect();
    canvas.width = canvas.clientWidth * ratio;
    canvas.height = canvas.clientHeight * ratio;
    this.pixelRatio = ratio;
    this.mapArea = { x: left * ratio, y: canvas.height - bottom * ratio, side: width * ratio };
  }

  private drawCells(cells: Float32Array): void {
    const { gl } = this;
    if (cells !== this.cells) this.upload(gl.ARRAY_BUFFER, this.buffers.cells, (this.cells = cells));
    this.passes.cells.use();
    gl.drawArraysInstanced(gl.LINE_STRIP, 0, 5, cells.length / 4);
  }

  private drawWalls({ level, queries }: Game): void {
    const { gl, buffers } = this;
    if (level.walls !== this.walls) {
      this.walls = level.walls;
      const fans = level.walls.flatMap(([hub, ...rest]) =>
        rest.slice(1).flatMap((corner, i) => [hub, rest[i], corner]),
      );
      this.wallCorners = fans.length;
      this.upload(gl.ARRAY_BUFFER, buffers.walls, Float32Array.from(fans.flat()));
      this.upload(gl.ARRAY_BUFFER, buffers.rims, queries.walls.vertices);
    }
    this.passes.walls.use();
    gl.drawArrays(gl.TRIANGLES, 0, this.wallCorners);
    this.passes.rims.use();
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, queries.walls.size);
  }

  private drawMinimap(monsters: number): void {
    const { gl } = this;
    const { x, y, side } = this.mapArea;
    gl.viewport(x, y, side, side);
    gl.scissor(x, y, side, side);
    gl.enable(gl.SCISSOR_TEST);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.passes.minimap.use();
    gl.drawArrays(gl.POINTS, 0, monsters);
    gl.disable(gl.SCISSOR_TEST);
  }

  private upload(target: GLenum, buffer: WebGLBuffer, data: Float32Array | Uint32Array): void {
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.DYNAMIC_DRAW);
  }

  private describeFrame({ player, queries, level, time, endTime }: Game, zoom: number): void {
    const { frame } = this;
    const { width, height } = this.canvas;
    frame[0] = player.x;
    frame[1] = player.y;
    frame[2] = width;
    frame[3] = height;
    frame[4] = (zoom * Math.sqrt(width * height)) / VIEW_SIDE;
    frame[5] = time;
    frame[6] = queries.reach;
    frame[7] = player.heading;
    frame[8] = player.thrust;
    frame[9] = player.shield;
    frame[10] = endTime === undefined ? -1 : time - endTime;
    frame[11] = EDGE;
    frame[12] = this.pixelRatio;
    frame[13] = level.monsterRadius;
  }
}
