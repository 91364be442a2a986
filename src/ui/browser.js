/** @type {(name: string, blob: Blob) => void} */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the blob only after it has asked the user.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(text: string, done: (copied: boolean) => void) => Promise<void>} */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    done(true);
  } catch {
    done(false);
  }
}
