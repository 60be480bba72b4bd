import { load } from 'nearfield';
import { wasm } from '../../shared/wasm.js';
import { Radar } from '../radar.js';
import { digest, transferring, type Answer, type Question } from './messages.js';

let radar: Radar | undefined;

async function answer({ backend, structure, items, player, k }: Question): Promise<void> {
  radar ??= new Radar(await load({ backend, wasm }), structure, items);
  radar.copy(items);
  radar.scan(player, k);
  const reply: Answer = { items, milliseconds: radar.milliseconds, digest: digest(radar) };
  postMessage(reply, transferring(items));
}

addEventListener('message', (event) => answer(event.data).catch(reportError));
