// The dark inside of a wall's polygon.
#ifdef VERTEX
in vec2 position;

void main() {
  gl_Position = project(position);
}
#else
void main() {
  color = vec4(0.3, 0.32, 0.4, 1.0);
}
#endif
