// Makes the app work offline. `app/stamp` puts RELEASE and FILES in front of this.
// Scripts are named by their content, so a page of any release can only load its own worker.
/* global RELEASE, FILES, self, caches, fetch, Request, Response */

const prefix = `lanescope ${self.registration.scope} `;
const current = () => caches.open(prefix + RELEASE);

self.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(
    current()
      .then((cache) => cache.addAll(requests))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  // The release before this one stays, for tabs that are still open.
  const outdated = (names) => names.filter((name) => name.startsWith(prefix)).slice(0, -2);
  const tidied = caches.keys().then((names) => Promise.all(outdated(names).map((name) => caches.delete(name))));
  event.waitUntil(tidied.then(() => self.clients.claim()));
});

// The page comes from the server if that works, so that a new release shows at once.
async function navigate(request) {
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const failed = response.type === "error" || response.status >= 500;
  if (!failed) return response;
  const cache = await current();
  return (await cache.match("./")) ?? response;
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  event.respondWith(
    request.mode === "navigate" ? navigate(request) : caches.match(request).then((cached) => cached ?? fetch(request)),
  );
});
