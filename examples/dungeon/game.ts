// The rules. They need no browser.

import type { Level } from './level.js';
import { Space } from './space.js';
import { Bullet, Enemy, FULL_HEALTH, Gem, Player, type Point, Zone, angleTo } from './things.js';

// Pixels, radians or points of health, a second.
const PLAYER_SPEED = 170;
const SWAMP_SPEED = 70;
const ENEMY_SPEED = 125;
const JOSTLE_SPEED = 90;
const BULLET_SPEED = 620;
const LOOK_SPEED = 0.7;
const BITING = 60;
const HEALING = 25;

const RELOAD_SECONDS = 0.3;

export interface Controls {
  /** Only its direction counts. */
  move: Point;
  aim: Point;
  fire: boolean;
}

export class Game {
  state: 'playing' | 'won' | 'lost' = 'playing';
  level: Level;
  space: Space;
  player: Player;
  bullets = new Set<Bullet>();
  /** The length of this step, in seconds. */
  private dt = 0;

  constructor(level: Level) {
    this.level = level;
    this.space = new Space(level.walls, {
      jostle: (one, other) => {
        const angle = angleTo(one, other);
        this.space.walk(one, one.toward(angle, -JOSTLE_SPEED * this.dt));
        this.space.walk(other, other.toward(angle, JOSTLE_SPEED * this.dt));
      },
      bite: (player, enemy) => {
        player.health = Math.max(0, player.health - BITING * this.dt);
        enemy.chase(player);
      },
      take: (_, gem) => this.space.gems.delete(gem),
      enter: (player, zone) => player.zones.add(zone),
      leave: (player, zone) => player.zones.delete(zone),
    });
    this.player = new Player(level.start);
    this.space.players.add(this.player);
    for (const at of level.enemies) this.space.enemies.add(new Enemy(at, at.angle));
    for (const at of level.gems) this.space.gems.add(new Gem(at));
    for (const at of level.zones) this.space.zones.add(new Zone(at, at.radius, at.kind));
  }

  step(dt: number, controls: Controls): void {
    if (this.state !== 'playing') return;
    this.dt = dt;
    this.movePlayer(controls);
    for (const enemy of this.space.enemies) this.moveEnemy(enemy);
    this.space.update();
    for (const bullet of this.bullets) this.moveBullet(bullet);
    if (this.player.health === 0) this.state = 'lost';
    else if (this.space.gems.size === 0) this.state = 'won';
  }

  private movePlayer({ move, aim, fire }: Controls): void {
    const { player, dt } = this;
    const speed = player.isIn('swamp') ? SWAMP_SPEED : PLAYER_SPEED;
    if (move.x || move.y) this.space.walk(player, player.toward(Math.atan2(move.y, move.x), speed * dt));
    if (player.isIn('pool')) player.health = Math.min(FULL_HEALTH, player.health + HEALING * dt);
    player.angle = angleTo(player, aim);
    player.reload -= dt;
    if (fire && player.reload <= 0) {
      this.bullets.add(new Bullet(player, player.angle));
      player.reload = RELOAD_SECONDS;
    }
  }

  private moveEnemy(enemy: Enemy): void {
    const seen = this.space.seenBy(enemy);
    if (seen) enemy.chase(seen);
    enemy.patience -= this.dt;
    if (enemy.patience <= 0) enemy.goal = undefined;
    if (!enemy.goal) {
      enemy.angle += LOOK_SPEED * this.dt;
    } else if (Math.hypot(enemy.goal.x - enemy.x, enemy.goal.y - enemy.y) > enemy.radius) {
      enemy.angle = angleTo(enemy, enemy.goal);
      this.space.walk(enemy, enemy.toward(enemy.angle, ENEMY_SPEED * this.dt));
    }
  }

  /** Its whole path is tested, so that it cannot jump over anything. */
  private moveBullet(bullet: Bullet): void {
    const flight = BULLET_SPEED * this.dt;
    const wall = this.space.distanceToWall(bullet, bullet.toward(bullet.angle, flight));
    const end = bullet.toward(bullet.angle, wall ?? flight);
    const enemy = this.space.firstEnemy(bullet, end);
    bullet.moveTo(end);
    if (enemy || wall !== undefined) this.bullets.delete(bullet);
    if (!enemy) return;
    enemy.chase(this.player);
    if (--enemy.health === 0) this.space.enemies.delete(enemy);
  }
}
