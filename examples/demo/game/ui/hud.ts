import { element, formatCount, show } from '../../shared/page.js';
import type { Game } from '../game.js';
import type { Input } from '../input.js';
import type { Rival } from '../rival/rival.js';

export function showStatus(game: Game, rival: Rival, input: Input): void {
  const { player, radar } = game;
  show('score', formatCount(game.score));
  show('best', formatCount(game.best));
  element('shield').style.scale = `${player.shield} 1`;
  show('monsters', formatCount(game.swarm.count));
  show('dead', formatCount(game.swarm.dead));
  show('chasing', formatCount(radar.nearest.count));
  show('position', `${Math.round(player.x)}, ${Math.round(player.y)}`);
  show('in-use', `${radar.index.stats().structure} on ${radar.backend}`);
  const verdict = rival.agrees ? 'identical' : 'different';
  show('agreement', rival.milliseconds === undefined ? '–' : verdict);
  element('hint').hidden = !input.isAutopilot;
}
