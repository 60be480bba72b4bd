/** The `objects` row, apart from the finding of pairs: circles that move, are replaced, and hear of their contacts. */
import { IdList, sortedPairs, type Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';

export class Ball {
  /** For a peer's own use. */
  slot = -1;

  constructor(
    /** No two have the same, so a pair that leaves must name the very objects that entered. */
    readonly serial: number,
    /** Which of the world's positions it follows. */
    readonly track: number,
    readonly radius: number,
    public x: number,
    public y: number,
  ) {}
}

export interface Listener {
  enter(first: Ball, second: Ball): void;
  leave(first: Ball, second: Ball): void;
}

/** What a contender supplies. */
export interface Contacts {
  add(ball: Ball): void;
  delete(ball: Ball): void;
  /** Reads every ball, and calls the listener. */
  step(): void;
}

export class ObjectGame implements Player {
  private readonly entered = new IdList();
  private readonly left = new IdList();
  private readonly contacts: Contacts;
  private seats: Ball[] = [];
  /** Replacements that the contender has yet to hear of. */
  private dead: Ball[] = [];
  private born: Ball[] = [];
  private replaced = 0;

  constructor(
    private readonly world: World,
    create: (listener: Listener) => Contacts,
  ) {
    const noting =
      (list: IdList): Listener['enter'] =>
      ({ serial: a }, { serial: b }) =>
        list.pushPair(Math.min(a, b), Math.max(a, b));
    this.contacts = create({ enter: noting(this.entered), leave: noting(this.left) });
  }

  move(): void {
    const { positions, scene, task } = this.world;
    for (let i = 0; i < task.queries; i++, this.replaced++) {
      const seat = scene.swarm!.turns[this.replaced % task.count];
      this.dead.push(this.seats[seat]);
      this.born.push((this.seats[seat] = this.createBall(this.seats[seat].serial + task.count)));
    }
    for (const ball of this.seats) {
      ball.x = positions[2 * ball.track];
      ball.y = positions[2 * ball.track + 1];
    }
  }

  run(): void {
    const { contacts } = this;
    if (this.world.isAtStart) this.restart();
    this.entered.clear();
    this.left.clear();
    for (const ball of this.dead) contacts.delete(ball);
    for (const ball of this.born) contacts.add(ball);
    this.dead.length = this.born.length = 0;
    contacts.step();
  }

  answer(): Float64Array {
    const lists = [this.entered.view(), this.left.view()];
    return Float64Array.from(lists.flatMap((list) => [list.length, ...sortedPairs(list)]));
  }

  private restart(): void {
    this.dead = this.seats;
    this.seats = Array.from({ length: this.world.task.count }, (_, seat) => this.createBall(seat));
    this.born = [...this.seats];
    this.replaced = 0;
  }

  private createBall(serial: number): Ball {
    const { positions, scene } = this.world;
    const { radii } = scene.swarm!;
    const track = serial % radii.length;
    return new Ball(serial, track, radii[track], positions[2 * track], positions[2 * track + 1]);
  }
}
