// One side of a polygon, as a pale line with round ends.
VARYING vec2 place; // along and across it, from its middle
VARYING float halfLength;

const float HALF_WIDTH = 0.7;

#ifdef VERTEX
in vec4 ends;

void main() {
  vec2 along = normalize(ends.zw - ends.xy);
  halfLength = 0.5 * distance(ends.xy, ends.zw);
  place = corner() * (vec2(halfLength, 0.0) + HALF_WIDTH + 1.0 / scale);
  gl_Position = project(0.5 * (ends.xy + ends.zw) + place.x * along + place.y * vec2(-along.y, along.x));
}
#else
void main() {
  float outside = length(vec2(max(abs(place.x) - halfLength, 0.0), place.y)) - HALF_WIDTH;
  color = fill(outside, 1.0 / scale) * vec4(0.8, 0.83, 0.9, 1.0);
}
#endif
