/* global document, location, URLSearchParams */

export const request = JSON.parse(new URLSearchParams(location.search).get('request'));

export function show(report) {
  document.body.append(Object.assign(document.createElement('output'), { textContent: report }));
}

export function ask(worker) {
  worker.onmessage = ({ data }) => show(data);
  worker.onerror = ({ message }) => show(JSON.stringify({ error: `The worker failed: ${message}` }));
  worker.postMessage(request);
}
