// Sets the memo as large as lets it print on one page, in whatever font the browser has.

/** The height of Letter inside the margins, in CSS pixels, less a little for rounding. */
const PAGE_HEIGHT = 935;
const [LARGEST, SMALLEST, STEP] = [0.84, 0.45, 0.02];

function fit() {
  const sheet = document.querySelector(".sheet");
  if (!(sheet instanceof HTMLElement)) return;
  sheet.classList.add("on-paper");
  for (let zoom = LARGEST; zoom >= SMALLEST; zoom -= STEP) {
    sheet.style.setProperty("--zoom", String(zoom));
    if (sheet.offsetHeight <= PAGE_HEIGHT) break;
  }
}

export function fitMemoToPaper() {
  addEventListener("beforeprint", fit);
  addEventListener("afterprint", () => document.querySelector(".sheet")?.classList.remove("on-paper"));
}
