import type { IBuffer, Terminal } from "@xterm/headless";
import { coreOf } from "../../../layers/Mirrors/xtermInternals.ts";

function describeRow(terminal: Terminal, buffer: IBuffer, index: number): string {
  const row = buffer.getLine(index);
  const cells: string[] = [];
  for (let column = 0; row && column < terminal.cols; column++) {
    const cell = row.getCell(column);
    // An erased cell, a space and the second half of a wide character look the same.
    const text = cell?.getChars().trim() ?? "";
    if (!cell || text === "") {
      cells.push(cell?.getWidth() === 0 || cell?.isBgDefault() ? "_" : `_${cell?.getBgColor()}`);
      continue;
    }

    const flags = [cell.isBold(), cell.isDim(), cell.isItalic(), cell.isUnderline(), cell.isInverse()];
    const more = [cell.isBlink(), cell.isInvisible(), cell.isStrikethrough(), cell.isOverline()];
    const urlId = (cell as unknown as { extended: { urlId: number } }).extended.urlId;
    const link = cell.isUnderline() && urlId ? coreOf(terminal)._oscLinkService.getLinkData(urlId)?.uri : "";
    const style = [...flags, ...more].map((flag) => Number(Boolean(flag))).join("");
    cells.push(`${text}/${cell.getFgColor()}/${cell.getBgColor()}/${style}${link}`);
  }
  return `${row?.isWrapped && index > 0 ? "↪" : ""}${cells.join(" ")}`;
}

function describeBuffer(terminal: Terminal, buffer: IBuffer): string[] {
  return Array.from({ length: buffer.length }, (_, index) => describeRow(terminal, buffer, index));
}

/** All that a person or a program could tell about a terminal. */
export function describeTerminal(terminal: Terminal) {
  const core = coreOf(terminal);
  const { active, normal, alternate } = terminal.buffer;
  const { scrollTop, scrollBottom } = core._bufferService.buffers.active;
  return {
    active: active.type,
    normal: describeBuffer(terminal, normal),
    alternate: active.type === "alternate" ? describeBuffer(terminal, alternate) : [],
    cursor: [active.cursorX, active.cursorY, core.coreService.isCursorHidden],
    cursorShape: [core.coreService.decPrivateModes.cursorStyle, core.coreService.decPrivateModes.cursorBlink],
    region: [scrollTop, scrollBottom],
    modes: { ...terminal.modes },
    mouseEncoding: core.coreMouseService.activeEncoding,
    title: core._inputHandler._windowTitle,
  };
}
