// Every living monster, dim and drowsy.
VARYING vec3 tint;
VARYING float pixel;

#ifdef VERTEX
in vec2 position;
in uint layer;

void main() {
  float breath = 0.8 + 0.2 * sin(2.0 * time + 400.0 * trait());
  tint = breath * mix(vec3(0.14, 0.36, 0.8), vec3(0.42, 0.26, 0.86), trait());
  pixel = placeSprite(position, monsterRadius * (1.7 + 0.6 * fract(37.0 * trait())), layer != 0u);
}
#else
void main() {
  vec2 point = spritePoint();
  float body = fill(length(point) - 0.8, pixel);
  float eyes = fill(length(vec2(abs(point.x) - 0.3, point.y - 0.12)) - 0.16, pixel) * step(pixel, 0.4);
  color = body * vec4(0.8 * tint * (1.0 - 0.8 * eyes), 0.45);
}
#endif
