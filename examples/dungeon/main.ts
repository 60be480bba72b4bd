// The page: it runs the game, a step a frame.

import { draw } from './draw.js';
import { Game } from './game.js';
import { Input } from './input.js';
import { DUNGEON } from './level.js';

/** In seconds. A tab that has been hidden must not catch up all at once. */
const LONGEST_STEP = 0.05;

const canvas = document.querySelector('canvas')!;
const pen = canvas.getContext('2d')!;
const status = document.querySelector('#status')!;

let game = new Game(DUNGEON);
const input = new Input(canvas, () => (game = new Game(DUNGEON)));
let last: number | undefined;

function frame(now: number): void {
  game.step(Math.min((now - (last ?? now)) / 1000, LONGEST_STEP), input.read());
  last = now;
  draw(pen, game);
  const gems = DUNGEON.gems.length;
  status.textContent = `Health ${Math.ceil(game.player.health)} · Gems ${gems - game.space.gems.size} of ${gems}`;
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
