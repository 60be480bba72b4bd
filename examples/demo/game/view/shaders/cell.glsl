// The outline of one cell of the index.
#ifdef VERTEX
in vec4 box;

void main() {
  vec2 side = vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID == 2 || gl_VertexID == 3);
  gl_Position = project(mix(box.xy, box.zw, side));
}
#else
void main() {
  color = 0.42 * vec4(0.1, 0.85, 0.6, 1.0);
}
#endif
