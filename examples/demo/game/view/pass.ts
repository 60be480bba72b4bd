import common from './shaders/common.glsl?raw';

/** A shader program with its vertex inputs. One source holds both stages, split by `#ifdef VERTEX`. */
export class Pass {
  private readonly program: WebGLProgram;
  private readonly inputs: WebGLVertexArrayObject;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    source: string,
  ) {
    this.inputs = gl.createVertexArray();
    this.program = gl.createProgram();
    this.compile(gl.VERTEX_SHADER, `#define VERTEX\n${common}\n${source}`);
    this.compile(gl.FRAGMENT_SHADER, `${common}\n${source}`);
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error(`A shader did not link: ${gl.getProgramInfoLog(this.program)}`);
    }
  }

  use(): void {
    this.gl.useProgram(this.program);
    this.gl.bindVertexArray(this.inputs);
  }

  /** Feeds an attribute `size` floats a vertex, or with `divisor` 1, an instance. */
  floats(name: string, buffer: WebGLBuffer, size: number, divisor = 0): this {
    const location = this.enable(name, buffer);
    this.gl.vertexAttribPointer(location, size, this.gl.FLOAT, false, 0, 0);
    this.gl.vertexAttribDivisor(location, divisor);
    return this;
  }

  /** Feeds an attribute one unsigned integer a vertex. */
  integers(name: string, buffer: WebGLBuffer): this {
    this.gl.vertexAttribIPointer(this.enable(name, buffer), 1, this.gl.UNSIGNED_INT, 0, 0);
    return this;
  }

  private enable(name: string, buffer: WebGLBuffer): number {
    const location = this.gl.getAttribLocation(this.program, name);
    this.use();
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, buffer);
    this.gl.enableVertexAttribArray(location);
    return location;
  }

  private compile(stage: GLenum, source: string): void {
    const { gl } = this;
    const shader = gl.createShader(stage)!;
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw new Error(`A shader did not compile: ${gl.getShaderInfoLog(shader)}`);
    }
    gl.attachShader(this.program, shader);
  }
}
