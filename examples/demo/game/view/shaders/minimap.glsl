// The whole world in a corner: every living monster as one dot.
VARYING vec3 tint;

#ifdef VERTEX
in vec2 position;
in uint layer;

void main() {
  tint = distance(position, player) <= reach ? 0.6 * EMBER : vec3(0.022, 0.026, 0.085);
  gl_Position = layer != 0u ? vec4(position / edge, 0.0, 1.0) : OUT_OF_VIEW;
  gl_PointSize = pixelRatio;
}
#else
void main() {
  color = vec4(tint, 0.03);
}
#endif
