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

/** Sets a form's controls from the address, so that `?structure=bvh&cells=on` is a link to those settings. */
export function fillFromAddress(form: HTMLFormElement): void {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = form.elements.namedItem(name);
    if (control instanceof HTMLSelectElement) {
      const option = [...control.options].find((it) => it.value === value && !it.disabled);
      if (option) option.selected = true;
    } else if (control instanceof HTMLInputElement) {
      if (control.type === 'checkbox') control.checked = value !== 'off';
      else control.value = value;
    }
  }
}

/** Starts a demo. If it fails (no WebGL, a missing `.wasm` file), the page says why. */
export function launch(start: () => Promise<void>): void {
  const report = (error: unknown): void => {
    show('notice', error instanceof Error ? error.message : String(error));
    element('notice').hidden = false;
  };
  addEventListener('error', (event) => report(event.error ?? event.message));
  start().then(() => (element('notice').hidden = true), reportError);
}
