// The nearest monsters: awake, spiky, and hotter the nearer they are.
VARYING vec3 tint;
VARYING vec2 forward;
VARYING float wriggle;
VARYING float pixel;

#ifdef VERTEX
in vec2 position;

void main() {
  vec2 toPlayer = player - position;
  float far = length(toPlayer) / max(reach, 1.0);
  tint = mix(mix(GOLD, EMBER, smoothstep(0.3, 0.68, far)), ROSE, smoothstep(0.62, 0.98, far));
  forward = normalize(toPlayer + 1e-3);
  wriggle = 0.8 * sin(11.0 * time + 400.0 * trait());
  pixel = placeSprite(position, monsterRadius * (6.6 + fract(37.0 * trait()) - 0.6 * far), true);
}
#else
void main() {
  vec2 point = facing(spritePoint(), forward);
  float radius = length(point);
  float spikes = 0.08 * cos(8.0 * atan(point.y, point.x + 1e-4) + wriggle) * (1.0 - smoothstep(-0.15, 0.2, point.x));
  float outside = radius - 0.33 - spikes;
  float body = fill(outside, pixel);
  float shadow = fill(outside - 0.06, pixel);
  float eyes = fill(length(vec2(point.x - 0.12, abs(point.y) - 0.13)) - 0.08, pixel);
  float glow = max(1.0 - radius, 0.0);
  color = vec4(tint * (body * (1.0 - 0.92 * eyes) + 0.3 * glow * glow * (1.0 - shadow)), max(body, 0.6 * shadow));
}
#endif
