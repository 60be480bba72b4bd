/** Compiled with the DOM's types, never run: the arrays go wherever the platform takes bytes. */
import { frustumPlanes, load } from 'nearfield';

declare const socket: WebSocket;

const spatial = await load();
const spheres = spatial.createIndex({ capacity: 8, shape: 'sphere', layout: 'planar', axes: 'xyz' });
const boxes = spatial.createIndex({ capacity: 8, shape: 'box' });
const hits = boxes.nearest([0, 0], 1);
const rows = boxes.neighbors(1);
const planes = frustumPlanes(new Float32Array(16));
const { x, y, z } = spheres.columns;

socket.send(hits.ids);
new Blob([hits.distances, boxes.pairs().ids, rows.offsets, rows.ids, rows.distances]);
new Blob([spheres.positions, spheres.radii, spheres.layers, boxes.halfSizes, x, y, z]);
new Blob([boxes.ids(), boxes.cellAt([0, 0])!.ids, planes]);
structuredClone(hits.ids, { transfer: [hits.ids.buffer] });
