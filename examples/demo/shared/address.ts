/** Keeps a form's settings in the page's address, so that a reload, the back button and a shared link all keep them. */

type Control = HTMLInputElement | HTMLSelectElement;

const SWITCH_WORDS = new Map([
  ...['', 'on', 'true', 'yes', '1'].map((word) => [word, true] as const),
  ...['off', 'false', 'no', '0'].map((word) => [word, false] as const),
]);

/** Takes `100,000`, `100 000` and `100k` too. NaN for what is no number. */
function parseNumber(text: string): number {
  const digits = text.replace(/[,_ ](?=\d{3}\b)/g, '').replace(/k$/, 'e3');
  return digits ? Number(digits) : NaN;
}

function isSwitch(control: Control): control is HTMLInputElement & { type: 'checkbox' } {
  return control.type === 'checkbox';
}

function read(control: Control): string {
  return isSwitch(control) ? (control.checked ? 'on' : 'off') : control.value;
}

/** Text that makes no sense leaves the control as it is. */
function write(control: Control, text: string): void {
  if (isSwitch(control)) control.checked = SWITCH_WORDS.get(text) ?? control.checked;
  else if (control instanceof HTMLSelectElement) {
    if ([...control.options].some((it) => it.value === text && !it.disabled)) control.value = text;
  } else if (Number.isFinite(parseNumber(text))) control.valueAsNumber = parseNumber(text);
}

/** Sets the controls from the address now, and the address from them at each `change`. It names only those that have been changed. */
export function bindAddress(form: HTMLFormElement): void {
  const controls = [...form.querySelectorAll<Control>('input[name], select[name]')];
  const defaults = controls.map(read);
  const given = new URLSearchParams(location.search);
  for (const control of controls) {
    const text = given.get(control.name);
    if (text !== null) write(control, text.trim().toLowerCase());
  }

  form.addEventListener('change', () => {
    const address = new URL(location.href);
    controls.forEach((control, i) => {
      if (read(control) === defaults[i]) address.searchParams.delete(control.name);
      else address.searchParams.set(control.name, read(control));
    });
    history.replaceState(null, '', address);
  });
}
