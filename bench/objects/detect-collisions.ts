/**
 * detect-collisions on the `objects` row. With padding, a body that moves a little stays where it is in the tree.
 * With none, every body would be put in again, so the tree is loaded in bulk instead.
 */
import { Circle, System } from 'detect-collisions';
import type { Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { ObjectGame, type Ball, type Contacts, type Listener } from './game.js';
import { PairMemory } from './pair-memory.js';

class BodySystem implements Contacts {
  private readonly system = new System<Circle<Ball>>();
  private readonly memory: PairMemory;
  /** By slot. */
  private readonly bodies: (Circle<Ball> | undefined)[] = [];

  constructor(
    count: number,
    private readonly padding: number,
    listener: Listener,
  ) {
    this.memory = new PairMemory(count, listener);
  }

  add(ball: Ball): void {
    this.memory.add(ball);
    const body = new Circle<Ball>({ x: ball.x, y: ball.y }, ball.radius, { padding: this.padding });
    body.userData = ball;
    this.bodies[ball.slot] = body;
    if (this.padding > 0) this.system.insert(body);
  }

  delete(ball: Ball): void {
    this.memory.delete(ball);
    if (this.padding > 0) this.system.remove(this.bodies[ball.slot]!);
    this.bodies[ball.slot] = undefined;
  }

  step(): void {
    const { system, memory } = this;
    const bodies = this.bodies.filter((body) => body !== undefined);
    for (const body of bodies) body.setPosition(body.userData!.x, body.userData!.y);
    if (this.padding === 0) this.load(bodies);
    // `checkAll` would test each pair twice.
    for (const body of system.all()) {
      const { slot } = body.userData!;
      // Its own box, which meets fewer others than the padded one.
      for (const other of system.search(body.bbox)) {
        if (other.userData!.slot > slot && system.checkCollision(body, other))
          memory.touch(slot, other.userData!.slot);
      }
    }
    memory.endFrame();
  }

  private load(bodies: Circle<Ball>[]): void {
    for (const body of bodies) {
      const box = (body.bbox = body.getAABBAsBBox());
      body.minX = box.minX;
      body.minY = box.minY;
      body.maxX = box.maxX;
      body.maxY = box.maxY;
    }
    this.system.clear();
    this.system.load(bodies);
  }
}

export function play(world: World, padding = 0): Player {
  return new ObjectGame(world, (listener) => new BodySystem(world.task.count, padding, listener));
}
