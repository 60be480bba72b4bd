import type { Spatial } from 'nearfield';
import { element, formatCount, formatTime, show } from '../../shared/page.js';
import type { Game } from '../game.js';
import type { Input } from '../input.js';
import type { Race } from '../race/race.js';

function showEnd({ isOver, score, best }: Game, input: Input): void {
  const panel = element('over');
  if (panel.hidden !== isOver) return;
  show('final-score', formatCount(score));
  show('final-best', score < best ? `The best is ${formatCount(best)}.` : 'That is the best so far.');
  panel.hidden = !isOver;
  // So that Enter or the space bar plays again. Someone who is only watching may be using a control.
  if (isOver && !input.isAutopilot) element('again').focus();
}

export function showStatus(game: Game, spatial: Spatial, race: Race, input: Input): void {
  const { player, queries } = game;
  show('score', formatCount(game.score));
  show('best', formatCount(game.best));
  element('shield').style.scale = `${Math.max(player.shield, 0)} 1`;
  element('hint').hidden = !input.isAutopilot;
  showEnd(game, input);

  show('monsters', formatCount(game.swarm.count));
  show('dead', formatCount(game.swarm.dead));
  show('chasing', formatCount(queries.nearest.count));
  show('sliding', formatCount(queries.moves.count));
  show('position', `${Math.round(player.x)}, ${Math.round(player.y)}`);
  show('in-use', `${queries.monsters.structure} on ${spatial.backend}`);
  show(
    'game-time',
    `${formatTime(game.milliseconds)} on ${spatial.threads} thread${spatial.threads > 1 ? 's' : ''}`,
  );
  show('agreement', race.agrees === undefined ? '–' : race.agrees ? 'identical' : 'different');
  show(
    'threads-note',
    crossOriginIsolated
      ? (spatial.threadsFallbackReason ?? '')
      : 'Threads need a cross-origin isolated page.',
  );
}
