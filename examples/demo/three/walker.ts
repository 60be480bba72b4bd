import { Moves } from 'nearfield';
import * as THREE from 'three';
import { ISLAND_RADIUS, type Island } from './island.js';

export const BODY = { radius: 0.8, height: 3.6 };
const SPEED = 11;
const GRAVITY = 40;
/** It is never sent nearer than this to the island's edge. */
const MARGIN = 3;

/** A character who walks over the island: up and down its hills, and along what is too steep. */
export class Walker {
  readonly mesh = new THREE.Mesh(
    new THREE.CapsuleGeometry(BODY.radius, BODY.height - 2 * BODY.radius),
    new THREE.MeshLambertMaterial({ color: 0xffffff, emissive: 0x555566 }),
  );
  isGrounded = false;
  isWalking = false;
  private fallSpeed = 0;
  private readonly goal = new THREE.Vector3();
  private readonly next = new THREE.Vector3();
  private readonly options = { ...BODY, up: this.mesh.up, out: new Moves() };

  constructor(private readonly island: Island) {
    const { position } = this.mesh;
    position.copy(island.mesh.position).y += 20;
    this.slideTo(this.next.copy(island.mesh.position));
  }

  get isAtRest(): boolean {
    return this.isGrounded && !this.isWalking;
  }

  walkTo(place: THREE.Vector3): void {
    const middle = this.island.mesh.position;
    this.goal
      .subVectors(place, middle)
      .setY(0)
      .clampLength(0, ISLAND_RADIUS - MARGIN)
      .add(middle);
    this.isWalking = true;
  }

  step(dt: number): void {
    if (this.isAtRest || dt <= 0) return;
    const { position } = this.mesh;
    const { next } = this;
    const before = this.distanceLeft();
    const stride = this.isWalking ? Math.min(SPEED * dt, before) : 0;
    next.subVectors(this.goal, position).setY(0).setLength(stride).add(position);
    // Nothing holds a mover to ground that falls away, so it also heads down, as steeply as any ground can.
    this.fallSpeed = this.isGrounded ? SPEED : this.fallSpeed + GRAVITY * dt;
    next.y -= this.fallSpeed * dt;
    this.slideTo(next);
    // It has arrived, or a crag bars the way.
    if (before - this.distanceLeft() < 0.05 * SPEED * dt) this.isWalking = false;
  }

  private slideTo(place: THREE.Vector3): void {
    const { positions, grounded } = this.island.index.slide(this.mesh.position, place, this.options);
    this.mesh.position.fromArray(positions);
    this.isGrounded = grounded[0] === 1;
  }

  private distanceLeft(): number {
    const { x, z } = this.mesh.position;
    return Math.hypot(this.goal.x - x, this.goal.z - z);
  }
}
