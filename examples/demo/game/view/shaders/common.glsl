precision highp float;

layout(std140) uniform Frame {
  vec2 player;
  vec2 resolution;
  float scale; // pixels to a world unit
  float time;
  float reach; // the distance to the farthest of the nearest
  float heading;
  float thrust;
  float shield;
  float sinceEnd; // the seconds since the shield failed, or -1
  float edge;
  float pixelRatio;
  float monsterRadius;
};

const vec3 ICE = vec3(0.35, 0.92, 1.0);
const vec3 GOLD = vec3(1.0, 0.84, 0.32);
const vec3 EMBER = vec3(1.0, 0.42, 0.2);
const vec3 ROSE = vec3(0.98, 0.18, 0.52);

// 1 inside a shape and 0 outside, from the signed distance to its outline and the width of a pixel.
float fill(float outside, float pixel) {
  return clamp(0.5 - outside / pixel, 0.0, 1.0);
}

// `point` as seen by something that faces along the unit vector `forward`: x is ahead, y to the side.
vec2 facing(vec2 point, vec2 forward) {
  return vec2(dot(point, forward), dot(point, vec2(-forward.y, forward.x)));
}

#ifdef VERTEX

#define VARYING out

const vec4 OUT_OF_VIEW = vec4(2.0, 2.0, 2.0, 1.0);

vec4 project(vec2 world) {
  return vec4(2.0 * (world - player) * scale / resolution, 0.0, 1.0);
}

// Places a point sprite, or moves it out of view. Returns a pixel's width in the units of `spritePoint`.
float placeSprite(vec2 world, float size, bool visible) {
  float pixels = max(size * scale, 2.0);
  gl_Position = visible ? project(world) : OUT_OF_VIEW;
  gl_PointSize = pixels;
  return 2.0 / pixels;
}

// The corners of a square from -1 to 1, as a triangle strip.
vec2 corner() {
  return 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
}

// A number from 0 to 1 that stays with an item.
float trait() {
  return float((uint(gl_VertexID) * 2654435761u) >> 16) / 65535.0;
}

#else

#define VARYING in
out vec4 color;

// The place in a point sprite, from -1 to 1 with y up.
vec2 spritePoint() {
  return vec2(2.0, -2.0) * (gl_PointCoord - 0.5);
}

#endif
