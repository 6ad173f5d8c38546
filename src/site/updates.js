// The page's side of the service worker, which keeps the site for use offline.

import { button } from "page/dom.js";
import { t } from "page/words.js";
import { notify } from "./notices.js";

/** A page that came over plain HTTP has none. @type {ServiceWorkerContainer | undefined} */
const container = navigator.serviceWorker;
const release = new URL(import.meta.url).pathname.split("/").at(-3);

/** @param {"opened" | "keep-weights"} type */
export const tellServiceWorker = (type) =>
  container?.ready.then(({ active }) => active?.postMessage({ type, release }));

export async function keepOffline() {
  if (!container) return;
  container.addEventListener("controllerchange", () => tellServiceWorker("opened"));
  container.addEventListener("message", ({ data }) => {
    if (data.release === release) return;
    const reload = () =>
      button(t("site-reload"), () => location.reload(), { class: "small primary" });
    notify("update", () => [t("site-update"), reload()]);
  });
  container.startMessages();
  tellServiceWorker("opened");
  // Without one the site works all the same, while there is a network.
  await container.register("offline.js").catch(console.warn);
}
