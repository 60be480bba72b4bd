// A streak of light whose tail points back at the ship.
VARYING vec2 forward;
VARYING float tail;

#ifdef VERTEX
in vec2 position;
in uint mask;

const float LENGTH = 34.0;

void main() {
  vec2 flown = position - player;
  forward = normalize(flown + 1e-3);
  tail = clamp((length(flown) - 8.0) / LENGTH, 0.01, 1.0);
  placeSprite(position, 2.0 * LENGTH, mask != 0u);
}
#else
void main() {
  vec2 point = facing(spritePoint(), forward);
  float along = clamp(point.x, -tail, 0.0);
  float off = length(point - vec2(along, 0.0));
  float strength = 1.0 + along / tail;
  float halo = 1.0 - smoothstep(0.0, 0.13, off);
  float core = 1.0 - smoothstep(0.0, 0.045, off);
  color = vec4(strength * (0.7 * halo * ICE + core), 0.0);
}
#endif
