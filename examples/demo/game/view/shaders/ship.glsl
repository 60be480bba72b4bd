// The player: a dart with a flame, inside a ring that shows what is left of the shield.
VARYING vec2 offset;

#ifdef VERTEX
void main() {
  offset = 36.0 * corner();
  gl_Position = project(player + offset);
}
#else
void main() {
  float pixel = 1.0 / scale;
  vec2 point = facing(offset, vec2(cos(heading), sin(heading)));
  float side = abs(point.y);
  float outside = max(0.39 * (point.x - 13.0) + 0.92 * side, -0.86 * (point.x + 4.5) - 0.5 * side);
  float hull = fill(outside, pixel);
  float shadow = fill(outside - 2.0, pixel);
  vec3 paint = point.y > 0.0 ? vec3(1.0) : mix(ICE, vec3(1.0), 0.35);

  float flameLength = 5.0 + thrust * (12.0 + 2.0 * sin(40.0 * time));
  float flame = max(1.0 - length(vec2((point.x + 12.0) / flameLength, side / 4.0)), 0.0);

  float charged = step(abs(atan(offset.x, offset.y + 1e-4)), 3.1416 * shield);
  float ring = fill(abs(length(offset) - 19.0) - 0.6, pixel) * (0.15 + 0.6 * charged);
  vec3 light = 1.6 * ICE * flame + mix(ROSE, ICE, smoothstep(0.2, 0.6, shield)) * ring;
  color = vec4(paint * hull + light * (1.0 - shadow), shadow);
}
#endif
