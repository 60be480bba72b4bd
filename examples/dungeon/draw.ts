// Drawing. It changes nothing in the game.

import type { Game } from './game.js';
import { type Circle, type Enemy, FULL_HEALTH, type Point } from './things.js';

type Pen = CanvasRenderingContext2D;

const CONE_RAYS = 60;
const ZONE_COLORS = { pool: '#3aa6e0', swamp: '#6f9440' };

export function draw(pen: Pen, game: Game): void {
  const { player, space } = game;
  pen.fillStyle = '#0d0f16';
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  const [outer, ...inner] = game.level.walls.map(cornersOf);
  polygon(pen, outer, '#1e2230');
  for (const zone of space.zones) {
    disc(pen, zone, ZONE_COLORS[zone.kind] + (player.zones.has(zone) ? 'aa' : '55'));
    text(pen, zone.kind, zone, 13, '#ffffff99');
  }
  for (const enemy of space.enemies)
    polygon(pen, coneOf(enemy, game), enemy.goal ? '#ff50504d' : '#ffe08a26');
  for (const corners of inner) polygon(pen, corners, '#0d0f16');
  for (const corners of [outer, ...inner]) outline(pen, corners, '#727c9e', 3);

  for (const gem of space.gems) {
    const corners = [0, 1, 2, 3].map((i) => gem.toward((i * Math.PI) / 2, gem.radius + 2 * (i % 2)));
    polygon(pen, corners, '#ffd23f');
  }
  for (const bullet of game.bullets) disc(pen, bullet, '#ffffff');
  for (const enemy of space.enemies) figure(pen, enemy, enemy.goal ? '#ff5050' : '#c9736b');
  figure(pen, player, '#5ee6b8');
  pen.fillStyle = '#000000';
  pen.fillRect(player.x - 14, player.y - 21, 28, 4);
  pen.fillStyle = '#5ee6b8';
  pen.fillRect(player.x - 14, player.y - 21, (28 * player.health) / FULL_HEALTH, 4);

  if (game.state !== 'playing') banner(pen, game.state === 'won' ? 'You have every gem!' : 'You died');
}

/** What an enemy sees: a fan of rays, each cut short by the first wall. */
function coneOf(enemy: Enemy, { space }: Game): Point[] {
  const corners: Point[] = [enemy];
  for (let ray = 0; ray <= CONE_RAYS; ray++) {
    const angle = enemy.angle + enemy.halfAngle * ((2 * ray) / CONE_RAYS - 1);
    const end = enemy.toward(angle, enemy.range);
    corners.push(enemy.toward(angle, space.distanceToWall(enemy, end) ?? enemy.range));
  }
  return corners;
}

function cornersOf(numbers: number[]): Point[] {
  return Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
}

function trace(pen: Pen, corners: Point[]): void {
  pen.beginPath();
  for (const { x, y } of corners) pen.lineTo(x, y);
  pen.closePath();
}

function polygon(pen: Pen, corners: Point[], color: string): void {
  trace(pen, corners);
  pen.fillStyle = color;
  pen.fill();
}

function outline(pen: Pen, corners: Point[], color: string, width: number): void {
  trace(pen, corners);
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineJoin = 'round';
  pen.stroke();
}

function disc(pen: Pen, { x, y, radius }: Point & { radius: number }, color: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}

/** A body with an eye on the side that it faces. */
function figure(pen: Pen, body: Circle & { angle: number }, color: string): void {
  disc(pen, body, color);
  disc(pen, { ...body.toward(body.angle, body.radius / 2), radius: 4 }, '#0d0f16');
}

function text(pen: Pen, words: string, { x, y }: Point, size: number, color: string): void {
  pen.font = `${size}px system-ui, sans-serif`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.fillStyle = color;
  pen.fillText(words, x, y);
}

function banner(pen: Pen, title: string): void {
  const { width, height } = pen.canvas;
  pen.fillStyle = '#0d0f16bb';
  pen.fillRect(0, 0, width, height);
  text(pen, title, { x: width / 2, y: height / 2 - 20 }, 48, '#ffffff');
  text(pen, 'Press R to play again', { x: width / 2, y: height / 2 + 30 }, 20, '#dfe3ee');
}
