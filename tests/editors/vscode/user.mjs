// What a user does and sees in a VS Code window.
import { until } from "./support.cjs";

export class User {
  constructor(page) {
    this.page = page;
    this.quickInput = page.locator(".quick-input-box input");
    this.quickRows = page.locator(".quick-input-list .monaco-list-row");
    this.hover = page.locator(".monaco-hover:visible");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The visible lines. VS Code keeps them out of order, and draws spaces as U+00A0. */
  lines() {
    return this.page
      .locator(".editor-instance .view-lines")
      .evaluate(({ children }) =>
        [...children]
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map((line) => line.textContent.replaceAll("\u00a0", " ")),
      );
  }

  /** Returns that line once the step has changed it. */
  async changedLine(index, step) {
    const before = (await this.lines())[index];
    await step();
    return until(`line ${index} to change`, async () => {
      const line = (await this.lines())[index];
      return line !== before && line;
    });
  }

  async selectLines(first, count) {
    await this.page.locator(".editor-instance").click({ position: { x: 600, y: 5 } });
    await this.press("Escape", "Control+Home", ...Array(first).fill("ArrowDown"));
    await this.press(...Array(count - 1).fill("Shift+ArrowDown"), "Shift+End");
  }

  async runCommand(title) {
    await until(`the command ${title}`, async () => {
      await this.press("F1");
      await this.quickInput.fill(`>${title}`);
      return appears(this.quickRows.and(this.page.locator(".focused", { hasText: title })));
    });
    await this.press("Enter");
  }

  async openFile(name) {
    await this.press("Control+p");
    await this.quickInput.fill(name);
    await this.quickRows.and(this.page.locator(".focused", { hasText: name })).click();
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
    await this.page.locator(".editor-instance .view-line").first().waitFor();
  }

  /** Opens the code actions, again if the extension had not started yet, and takes the first. */
  async runFirstCodeAction() {
    const row = this.page.locator(".action-widget .monaco-list-row.focused", { hasText: /regex/i });
    await until("a code action", async () => {
      // In a menu that opened late, the same keys would run the action.
      if (!(await row.isVisible())) await this.press("Control+.");
      return appears(row, 10_000);
    });
    await this.press("Enter");
  }

  /** Tries again if the server moved the cursor meanwhile, as it does just after an edit. */
  async hoverOver(index, column = 1) {
    await until("a hover", async () => {
      await this.press("Control+Home", ...Array(index).fill("ArrowDown"));
      await this.press(...Array(column).fill("ArrowRight"), "Control+k", "Control+i");
      return appears(this.hover.locator("a").first(), 5000);
    });
  }
}

function appears(locator, timeout = 2000) {
  return locator.waitFor({ timeout }).then(
    () => true,
    () => false,
  );
}
