// A wall: a dark box at any angle, with a pale rim.
VARYING vec2 place; // on the wall's own axes
VARYING vec2 size;

#ifdef VERTEX
in vec2 center;
in vec2 halfSize;
in vec2 turn; // cosine and sine

void main() {
  size = halfSize;
  place = corner() * (halfSize + 1.0 / scale);
  gl_Position = project(center + place.x * turn + place.y * vec2(-turn.y, turn.x));
}
#else
void main() {
  float pixel = 1.0 / scale;
  vec2 past = abs(place) - size;
  float outside = max(past.x, past.y);
  vec3 paint = mix(vec3(0.8, 0.83, 0.9), vec3(0.3, 0.32, 0.4), fill(outside + 1.3, pixel));
  color = fill(outside, pixel) * vec4(paint, 1.0);
}
#endif
