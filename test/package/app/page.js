/* global document, fetch, location, URLSearchParams */

const query = new URLSearchParams(location.search);
export const request = JSON.parse(query.get('request'));

export function show(report) {
  document.body.append(Object.assign(document.createElement('output'), { textContent: report }));
  if (query.has('post')) fetch('/report', { method: 'POST', body: report });
}

export function ask(worker) {
  worker.onmessage = ({ data }) => show(data);
  worker.onerror = ({ message }) => show(JSON.stringify({ error: `The worker failed: ${message}` }));
  worker.postMessage(request);
}
