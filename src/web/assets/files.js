// Dropping files on the table, previewing and confirming them, and the downloads.

import { openDialog } from "./dialogs.js";
import { focusFirst, make, on, the } from "./dom.js";
import { attempt } from "./notices.js";
import { Refusal, latestOnly, request } from "./server.js";
import { isCampaign, takeIn } from "./start.js";

/** The server's limit. Past it, a browser reports a lost connection in place of the server's refusal. */
const MAX_MEGABYTES = 32;

/** @type {File[]} */
let files = [];
/** @type {ReturnType<typeof latestOnly<string>>} */
const latestPreview = latestOnly();

/**
 * @param {boolean} confirm
 * @returns {Promise<string>}
 */
async function upload(confirm) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 2 ** 20) {
    const message = `${files.map((file) => file.name).join(", ")}: past the limit of ${MAX_MEGABYTES} MB.`;
    throw new Refusal({ kind: "limit", message, hints: ["Import fewer or smaller files at a time."] });
  }
  const destination = the("#import :checked").getAttribute("value");
  const body = new FormData();
  for (const file of files) body.append("file", file);
  return (
    await request(`/page/import?destination=${destination}&confirm=${confirm}`, { method: "POST", body })
  ).text();
}

function preview() {
  const place = the("#preview");
  place.replaceChildren();
  if (files.length === 0) return;
  attempt(place, () =>
    latestPreview(upload(false), (html) => {
      place.innerHTML = html;
      focusFirst(place);
    }),
  );
}

on("change", "#import", (_, { target }) => {
  if (target instanceof HTMLInputElement && target.files) {
    files = [...target.files];
    // So that choosing the same file again, once it is mended, is a change too.
    target.value = "";
    if (files.some(isCampaign)) return takeIn(files);
  }
  preview();
});

on("submit", "#import", async (form, event) => {
  event.preventDefault();
  if (!event.submitter) return;
  event.submitter.toggleAttribute("disabled", true);
  if (await attempt(form, () => upload(true))) form.closest("dialog")?.close();
  event.submitter.toggleAttribute("disabled", false);
});

the("#dialog").addEventListener("close", () => (files = []));
document.addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
document.addEventListener("drop", async (event) => {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  event.preventDefault();
  if (dropped.some(isCampaign)) return takeIn(dropped);
  if (the("#table").hidden) {
    const hints = ["Open or start one, and then drop the files again."];
    const refusal = new Refusal({
      kind: "usage",
      message: "No campaign is open to import into.",
      hints,
    });
    return void attempt(the("#campaigns"), () => Promise.reject(refusal));
  }
  if (!(await openDialog("files"))) return;
  files = dropped;
  preview();
});

// A plain link could not send the token.
on("click", "[data-download]", (button) =>
  attempt(button, async () => {
    const link = make("a");
    link.href = URL.createObjectURL(await (await request(button.dataset.download ?? "")).blob());
    const name = button.dataset.name ?? the("#title h1").textContent;
    link.download = `${name} ${new Date().toLocaleDateString("sv")}.${button.dataset.extension}`;
    link.click();
    document.dispatchEvent(new CustomEvent("downloaded", { detail: button.dataset.download }));
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }),
);
