// What is in the dungeon. These are ordinary classes, which know nothing of nearfield.

export interface Point {
  x: number;
  y: number;
}

export const FULL_HEALTH = 100;

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export class Circle {
  x: number;
  y: number;
  radius: number;

  constructor({ x, y }: Point, radius: number) {
    this.x = x;
    this.y = y;
    this.radius = radius;
  }

  toward(angle: number, distance: number): Point {
    return { x: this.x + distance * Math.cos(angle), y: this.y + distance * Math.sin(angle) };
  }

  moveTo({ x, y }: Point): void {
    this.x = x;
    this.y = y;
  }
}

export class Player extends Circle {
  angle = 0;
  health = FULL_HEALTH;
  /** Seconds until the next shot. */
  reload = 0;
  /** The zones that the player stands in. */
  zones = new Set<Zone>();

  constructor(at: Point) {
    super(at, 12);
  }

  isIn(kind: Zone['kind']): boolean {
    return [...this.zones].some((zone) => zone.kind === kind);
  }
}

export class Enemy extends Circle {
  angle: number;
  range = 190;
  halfAngle = 0.55;
  health = 2;
  /** Where it last saw the player. */
  goal: Point | undefined;
  /** Seconds until it gives up that goal. */
  patience = 0;

  constructor(at: Point, angle: number) {
    super(at, 13);
    this.angle = angle;
  }

  get facing(): Point {
    return { x: Math.cos(this.angle), y: Math.sin(this.angle) };
  }

  chase({ x, y }: Point): void {
    this.goal = { x, y };
    this.patience = 2;
  }
}

export class Bullet extends Circle {
  angle: number;

  constructor(at: Point, angle: number) {
    super(at, 3);
    this.angle = angle;
  }
}

export class Gem extends Circle {
  constructor(at: Point) {
    super(at, 9);
  }
}

export class Zone extends Circle {
  kind: 'pool' | 'swamp';

  constructor(at: Point, radius: number, kind: Zone['kind']) {
    super(at, radius);
    this.kind = kind;
  }
}

/** What happens when two things touch. */
export interface Events {
  jostle(one: Enemy, other: Enemy): void;
  bite(player: Player, enemy: Enemy): void;
  take(player: Player, gem: Gem): void;
  enter(player: Player, zone: Zone): void;
  leave(player: Player, zone: Zone): void;
}
