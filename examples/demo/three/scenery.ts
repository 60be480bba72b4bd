/** The planet, the stars and the light. Nothing here touches the index. */
import * as THREE from 'three';

export const PLANET = new THREE.Sphere(new THREE.Vector3(), 100);

const SPACE = 0x05060f;
const STARS = 1500;
const STAR_DISTANCE = 1500;

export function createScenery(): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(SPACE);
  scene.fog = new THREE.Fog(SPACE, 150, 1300);
  const sun = new THREE.DirectionalLight(0xfff0e0, 3.2);
  sun.position.set(-0.9, 0.55, 0.5);
  return scene.add(sun, new THREE.HemisphereLight(0x6070ff, 0x301040, 0.45), createStars());
}

export function createPlanet(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(PLANET.radius, 64, 96);
  const { position } = geometry.attributes;
  const colors = new THREE.BufferAttribute(new Float32Array(3 * position.count), 3);
  const [dark, light] = [new THREE.Color(0xb01c58), new THREE.Color(0xff8f8a)];
  for (let i = 0; i < position.count; i++) {
    const latitude = (position.getY(i) + 1.5 * Math.sin(position.getX(i) / 17)) / PLANET.radius;
    const band = 0.5 + 0.3 * Math.sin(11 * latitude) + 0.2 * Math.sin(29 * latitude + 1);
    dark
      .clone()
      .lerp(light, band)
      .toArray(colors.array, 3 * i);
  }
  geometry.setAttribute('color', colors);
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true, fog: false }));
}

function createStars(): THREE.Points {
  const places = Array.from({ length: STARS }, () =>
    new THREE.Vector3().randomDirection().setLength(STAR_DISTANCE),
  );
  const material = new THREE.PointsMaterial({
    color: 0x8890b8,
    size: 1.5,
    sizeAttenuation: false,
    fog: false,
  });
  return new THREE.Points(new THREE.BufferGeometry().setFromPoints(places), material);
}
