// The current drawing as a link, an iframe and a curl command.

import { byId, make, phrase } from "../dom.js";
import { toFragment } from "./link.js";
import { hasServer, requestFor } from "./server.js";

/** @param {import("./reader.js").Reader} reader */
export function sharePanel(reader) {
  for (const field of byId("share").querySelectorAll("[readonly]")) {
    field.addEventListener("focus", () => /** @type {HTMLInputElement} */ (field).select());
  }
  reader.onPenUp((reading) => {
    const page = new URL(location.pathname, location.href);
    if (reading.served) page.searchParams.set("model", reading.served);
    const link = Object.assign(new URL(page), { hash: toFragment(reading) }).href;
    byId("link", HTMLInputElement).value = link;
    byId("full-page", HTMLAnchorElement).href = link;

    page.searchParams.set("compact", "1");
    const frame = make("iframe", {
      src: page.href,
      title: phrase("embed-title"),
      width: "100%",
      height: "680",
    });
    byId("embed", HTMLInputElement).value = frame.outerHTML;

    if (!hasServer) return;
    const { url, body } = requestFor(reading);
    const command = `curl ${quoted(url.href)} -H 'Content-Type: application/json' -d ${quoted(body)}`;
    byId("curl", HTMLTextAreaElement).value = command;
  });
}

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
