// Files that are chosen, dropped or pasted.

import { byId, say } from "../dom.js";
import { hasServer } from "./server.js";

const MAX_MEGABYTES = 40;

/** @typedef {(file: File) => Promise<void>} Opener */

/** @type {(openModel: Opener, openPicture: Opener) => void} */
export function acceptFiles(openModel, openPicture) {
  /** @param {FileList | null | undefined} files */
  async function open(files) {
    const file = files?.[0];
    if (!file) return;
    byId("notice").replaceChildren();
    if (file.size > MAX_MEGABYTES * 1e6)
      say("notice", "file-size", { name: file.name, megabytes: MAX_MEGABYTES });
    else await (hasServer && !/\.json$/i.test(file.name) ? openPicture : openModel)(file);
    byId(byId("notice").textContent ? "notice" : "digit").scrollIntoView({ block: "nearest" });
  }

  const chooser = byId("open", HTMLInputElement);
  chooser.addEventListener("change", () => {
    open(chooser.files);
    chooser.value = ""; // so that the same file can be chosen again
  });
  addEventListener("paste", (event) => open(event.clipboardData?.files));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files);
  });
}
