// Fetches the part of the page that loads on first use.

/** @returns {Promise<Response>} Its wasm, once its styles are in place. */
export async function fetchViews() {
  const folder = document.documentElement.dataset.release;
  const styles = new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: `${folder}/views.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  const [wasm] = await Promise.all([fetch(`${folder}/views.wasm`), styles]);
  return wasm;
}
