// The backdrop: a glow out to the farthest of the nearest, the world's edge, and the red that follows a failed shield.
VARYING vec2 offset;

#ifdef VERTEX
void main() {
  offset = corner() * resolution / (2.0 * scale);
  gl_Position = vec4(corner(), 0.0, 1.0);
}
#else
void main() {
  float pixel = 1.0 / scale;
  float away = length(offset);
  float fromCenter = length(offset * scale / resolution);
  vec3 light = mix(vec3(0.05, 0.05, 0.14), vec3(0.012, 0.016, 0.045), min(1.5 * fromCenter, 1.0));

  float rim = away - reach;
  light += ROSE * (0.075 * fill(rim, pixel) * away / (reach + 1.0) + 0.05 / (1.0 + abs(rim) / 24.0));
  light += ROSE * 0.45 * fill(abs(rim) - 0.5 * pixel, pixel);
  light += ICE * 0.16 / (1.0 + away * away / 1600.0);

  vec2 world = abs(player + offset);
  float beyond = max(world.x, world.y) - edge;
  light = light * (beyond > 0.0 ? 0.5 : 1.0) + ICE * 0.3 * fill(abs(beyond) - pixel, pixel);

  if (sinceEnd >= 0.0) {
    float fireball = max(1.0 - sinceEnd, 0.0) * fill(away - 90.0 * sqrt(sinceEnd), 30.0);
    light = mix(light, vec3(0.22, 0.0, 0.02), min(2.0 * sinceEnd, 0.8)) + EMBER * fireball;
  }
  color = vec4(light, 1.0);
}
#endif
