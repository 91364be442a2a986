// Drives the app in a frame of its own origin, so that the browser needs no driver, and reports by a request.

const frame = document.querySelector("iframe");
const app = () => frame.contentWindow;

async function until(what, find) {
  for (const end = Date.now() + 60_000; Date.now() < end; await new Promise((later) => setTimeout(later, 100))) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`never saw ${what}; the page says: ${app().document.body.innerText.slice(0, 300)}`);
}

const see = (selector, words = "") =>
  until(`${selector} ${words}`, () => [...app().document.querySelectorAll(selector)].find((found) => found.textContent.includes(words)));

const STEPS = {
  async calculation() {
    await see("[data-verdict]", "1,894");
    const rate = await see("input[name=rate]");
    rate.focus();
    rate.select();
    for (const key of "2.5") app().document.execCommand("insertText", false, key);
    await see("[data-verdict=yes]", "1,610");
  },
  async import() {
    app().location.hash = "#/import";
    const log = "timestamp, index, utilization.gpu [%]\n2026/01/01 00:00:00, 0, 10 %\n2026/01/01 01:00:00, 0, 50 %\n";
    const [picker, transfer] = [await see("[data-import] input[type=file]"), new DataTransfer()];
    transfer.items.add(new File([log], "gpus.csv"));
    picker.files = transfer.files;
    picker.dispatchEvent(new Event("change"));
    await see("[data-import=done] [data-measure]", "30%");
    (await see("[data-apply=ladder]")).click();
    await see(".source.measured");
  },
  async workbook() {
    let saved;
    app().HTMLAnchorElement.prototype.click = () => {};
    app().URL.createObjectURL = (blob) => ((saved = blob), "");
    (await see("[data-action=excel]")).click();
    const bytes = await (await until("a workbook", () => saved)).text();
    delete app().HTMLAnchorElement.prototype.click;
    if (!bytes.startsWith("PK") || !bytes.includes("xl/workbook.xml")) throw new Error("the file is no workbook");
  },
  async reload() {
    const values = async () => JSON.stringify([(await see("input[name=rate]")).value, (await see("input[name=busy]")).value]);
    (await see("nav a", "Own or rent?")).click();
    await see("input[name=rent_rate]");
    await new Promise((loaded) => {
      frame.onload = loaded;
      app().location.reload();
    });
    (await see("nav a", "Does my node pay?")).click();
    if ((await values()) !== '["2.50","30"]') throw new Error(`the rate and the busy share came back as ${await values()}`);
  },
  async map() {
    // Half of these rates are above 2.04053, where the node breaks even, whatever the busy share.
    app().location.hash = "#/ladder?view=whatif&x=rate:1.04053:3.04053&y=busy:0:100";
    await see('[data-sweep=done][data-value="50"]');
  },
};

const report = {};
for (const [name, step] of Object.entries(STEPS)) report[name] = await step().then(() => "ok", String);
await fetch(`report?${new URLSearchParams(report)}`);
