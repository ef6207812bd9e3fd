// A link's parameters. They follow a `#`, so the server never sees them; a `?` works too.

/** @import { Link } from "./protocol.js" */
import { on, send, warn } from "./bridge.js";
import { copy } from "./clipboard.js";

/** Mail and chat programs cut longer ones. */
const LONGEST_LINK = 8000;

/** @returns {Link} */
export function linkOfPage() {
  return Object.fromEntries([...new URLSearchParams(location.search), ...new URLSearchParams(location.hash.slice(1))]);
}

/** @returns {void} */
export function connectLinks() {
  on("copyLink", ({ link }) => copyLink(link));
  addEventListener("hashchange", () => location.reload());
}

/**
 * @param {Link} link
 * @returns {Promise<void>}
 */
async function copyLink(link) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(link)) if (value) parameters.set(name, value);
  const address = `${location.origin}${location.pathname}#${parameters}`;
  if (address.length > LONGEST_LINK) {
    warn("this program is too long for a link. Share the file from File > Save program as");
  } else if (await copy(address)) {
    send({ kind: "note", text: link.listing ? "copied a link that carries the listing, without its variables" : "copied the link" });
  }
}
