// The burst where a monster died.
VARYING float age;
VARYING float turn;
VARYING float pixel;

#ifdef VERTEX
in vec3 spark; // x, y, time of death

void main() {
  age = (time - spark.z) / 0.45;
  turn = 6.28 * trait();
  pixel = placeSprite(spark.xy, 30.0, age < 1.0);
}
#else
void main() {
  vec2 point = spritePoint();
  float radius = length(point);
  float fade = 1.0 - age;
  float rays = smoothstep(0.55, 1.0, cos(7.0 * atan(point.y, point.x + 1e-4) + turn));
  float shards = rays * fill(abs(radius - 0.85 * sqrt(age)) - 0.14 * fade, pixel);
  float flash = max(1.0 - radius, 0.0) * fade * fade;
  color = vec4(mix(EMBER, GOLD, fade) * shards * fade + vec3(1.0, 0.9, 0.7) * flash * flash * flash, 0.0);
}
#endif
