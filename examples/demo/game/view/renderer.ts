import type { Cell } from 'nearfield';
import type { Game } from '../game.js';
import { MAX_BULLETS } from '../gun.js';
import { MAX_SPARKS } from '../sparks.js';
import { EDGE } from '../world.js';
import { Pass } from './pass.js';
import bulletShader from './shaders/bullet.glsl?raw';
import cellShader from './shaders/cell.glsl?raw';
import chaserShader from './shaders/chaser.glsl?raw';
import groundShader from './shaders/ground.glsl?raw';
import minimapShader from './shaders/minimap.glsl?raw';
import roamerShader from './shaders/roamer.glsl?raw';
import shipShader from './shaders/ship.glsl?raw';
import sparkShader from './shaders/spark.glsl?raw';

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
  private cellCount = 0;
  private pixelRatio = 1;
  /** In the canvas's pixels, from its lower left corner. */
  private minimap = { x: 0, y: 0, side: 0 };

  /** `minimap` is an empty element over the canvas, so that the style sheet decides where the map goes. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    minimap: HTMLElement,
  ) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error('This demo needs WebGL 2, which this browser does not offer.');
    this.gl = gl;

    const buffer = (): WebGLBuffer => gl.createBuffer();
    const [frame, positions, layers, nearest, sparks, cells] = Array.from({ length: 6 }, buffer);
    const itemPass = (shader: string): Pass =>
      new Pass(gl, shader).floats('position', positions, 2).integers('layer', layers);
    this.buffers = { frame, positions, layers, nearest, sparks, cells };
    this.passes = {
      ground: new Pass(gl, groundShader),
      cells: new Pass(gl, cellShader).floats('box', cells, 4, 1),
      roamers: itemPass(roamerShader),
      chasers: new Pass(gl, chaserShader).floats('position', positions, 2),
      sparks: new Pass(gl, sparkShader).floats('spark', sparks, 3),
      bullets: itemPass(bulletShader),
      ship: new Pass(gl, shipShader),
      minimap: itemPass(minimapShader),
    };

    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, frame);
    // Colours are premultiplied: with alpha 1 they cover what is behind, and with alpha 0 they add light.
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0.035, 0.043, 0.11, 1);

    this.fitCanvas(minimap);
    addEventListener('resize', () => this.fitCanvas(minimap));
  }

  setCells(cells: Cell[]): void {
    const leaves = cells.filter((cell) => cell.leaf);
    const boxes = new Float32Array(4 * leaves.length);
    leaves.forEach(({ min, max }, i) => {
      boxes.set(min, 4 * i);
      boxes.set(max, 4 * i + 2);
    });
    this.upload(this.gl.ARRAY_BUFFER, this.buffers.cells, boxes);
    this.cellCount = leaves.length;
  }

  draw(game: Game, zoom: number, showCells: boolean): void {
    const { gl, buffers, passes } = this;
    const { index, nearest } = game.radar;
    this.describeFrame(game, zoom);
    this.upload(gl.UNIFORM_BUFFER, buffers.frame, this.frame);
    this.upload(gl.ARRAY_BUFFER, buffers.positions, index.positions);
    this.upload(gl.ARRAY_BUFFER, buffers.layers, index.layers);
    this.upload(gl.ARRAY_BUFFER, buffers.sparks, game.sparks.data);

    gl.viewport(0, 0, this.canvas.width, this.canvas.height);
    passes.ground.use();
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    if (showCells && this.cellCount > 0) {
      passes.cells.use();
      gl.drawArraysInstanced(gl.LINE_STRIP, 0, 5, this.cellCount);
    }
    passes.roamers.use();
    gl.drawArrays(gl.POINTS, 0, game.swarm.count);

    // A query's ids are an index buffer: they pick the nearest out of the same positions.
    passes.chasers.use();
    this.upload(gl.ELEMENT_ARRAY_BUFFER, buffers.nearest, nearest.ids);
    gl.drawElements(gl.POINTS, nearest.count, gl.UNSIGNED_INT, 0);

    passes.sparks.use();
    gl.drawArrays(gl.POINTS, 0, MAX_SPARKS);
    passes.bullets.use();
    gl.drawArrays(gl.POINTS, game.swarm.count, MAX_BULLETS);
    passes.ship.use();
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    if (this.minimap.side > 0) this.drawMinimap(game.swarm.count);
  }

  private drawMinimap(monsters: number): void {
    const { gl } = this;
    const { x, y, side } = this.minimap;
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

  private fitCanvas(minimap: HTMLElement): void {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { left, bottom, width } = minimap.getBoundingClientRect();
    canvas.width = canvas.clientWidth * ratio;
    canvas.height = canvas.clientHeight * ratio;
    this.pixelRatio = ratio;
    this.minimap = { x: left * ratio, y: canvas.height - bottom * ratio, side: width * ratio };
  }

  private describeFrame({ player, radar, time, lastBlastTime }: Game, zoom: number): void {
    const { frame } = this;
    const { width, height } = this.canvas;
    frame[0] = player.x;
    frame[1] = player.y;
    frame[2] = width;
    frame[3] = height;
    frame[4] = (zoom * Math.sqrt(width * height)) / VIEW_SIDE;
    frame[5] = time;
    frame[6] = radar.reach;
    frame[7] = player.heading;
    frame[8] = player.thrust;
    frame[9] = player.shield;
    frame[10] = time - lastBlastTime;
    frame[11] = EDGE;
    frame[12] = this.pixelRatio;
  }
}
