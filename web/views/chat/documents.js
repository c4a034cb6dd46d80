// Documents for a request. Hob turns each into text as it is attached, so a bad one fails at once.
import { base64Of, request } from "../../hob.js";
import { _, say } from "../../words.js";

export const MAX_DOCUMENTS = 4;
/** In base64 it must fit in one frame. */
const MAX_FILE_MB = 11;

/** @typedef {{name: string, text: string}} Paper */

/**
 * A scan comes with photos of its pages.
 * @param {File} file
 * @returns {Promise<{documents: Paper[], photos: string[]}>}
 */
export async function readDocument(file) {
  const { name } = file;

  if (file.size > MAX_FILE_MB * 1e6) {
    throw new Error(say(_("“{name}” is over {size} MB.", { name, size: MAX_FILE_MB })));
  }

  const parts = await request("files.convert", { name, base64: await base64Of(file) });
  return {
    documents: parts.documents ?? [],
    photos: (parts.photos ?? []).map((/** @type {string} */ png) => `data:image/png;base64,${png}`),
  };
}
