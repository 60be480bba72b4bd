/** Small helpers for the HTML around both demos. */

/** Text changes this often, not every frame: it stays readable, and frames make no strings. */
export const TEXT_INTERVAL_MS = 250;

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found as T;
}

export function show(id: string, text: string): void {
  element(id).textContent = text;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatTime(milliseconds: number): string {
  return `${milliseconds.toFixed(milliseconds < 10 ? 2 : 1)} ms`;
}

export function showNotice(text: string | undefined): void {
  show('notice', text ?? '');
  element('notice').hidden = text === undefined;
}

/** Says so while the browser has taken the canvas's WebGL context away, and lets it come back. */
export function watchContext(canvas: HTMLCanvasElement, onRestored?: () => void): void {
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
    showNotice('The browser has reset its graphics. Waiting for them to return…');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    onRestored?.();
    showNotice(undefined);
  });
}

/** Starts a demo. If it fails (no WebGL, a missing `.wasm` file), the page says why. */
export function launch(start: () => Promise<void>): void {
  addEventListener('error', ({ error, message }) =>
    showNotice(error instanceof Error ? error.message : String(error ?? message)),
  );
  start().then(() => showNotice(undefined), reportError);
}
