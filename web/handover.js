// Files and the clipboard.

/** @type {(name: string, content: BlobPart, type: string) => void} */
export function download(name, content, type) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content], { type }));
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

/** @type {(file: File, bytes: number) => Promise<unknown>} The text of its first bytes, or null if it cannot be read. */
export const readText = (file, bytes) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result);
    reader.readAsText(file.slice(0, bytes));
  });
