import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { formatBytes, formatPercent } from "../../../domain/usage/format.ts";
import {
  type LoadReport,
  type MachineLoad,
  steadyPercent,
  type TreeLoad,
} from "../../../domain/usage/load.ts";
import { callHost, describeFailure } from "../../state/commands.ts";
import { locale, t } from "../../state/translate.ts";
import { Meter } from "./Meter.tsx";
import { StripRow } from "./StripRow.tsx";
import { usePolling } from "./usePolling.ts";

const STRIP_PAUSE_MS = 15_000;
const DETAILS_PAUSE_MS = 2000;
const CPU_STEP = 5;
const MEMORY_STEP = 1;
const MOST_SESSIONS = 12;

const cpuPercent = signal<number | null>(null);
const memoryPercent = signal<number | null>(null);

/** A signal that is given the value it has draws nothing. */
function showMachine(load: MachineLoad): void {
  const memory = (100 * load.memoryBytes) / load.totalMemoryBytes;
  cpuPercent.value =
    load.cpuPercent === null ? null : steadyPercent(cpuPercent.peek(), load.cpuPercent, CPU_STEP);
  memoryPercent.value = steadyPercent(memoryPercent.peek(), memory, MEMORY_STEP);
}

function ShareRow({ name, load }: { readonly name: string; readonly load: TreeLoad | null }) {
  return (
    <tr>
      <td>{name}</td>
      <td>{load ? formatPercent(load.cpuPercent) : t("unknown")}</td>
      <td>{load ? formatBytes(load.memoryBytes, locale.value) : t("unknown")}</td>
    </tr>
  );
}

/** By the larger of its two shares of the machine. */
function heaviestFirst({ sessions, totalMemoryBytes }: LoadReport): LoadReport["sessions"] {
  const weight = (load: TreeLoad | null) =>
    load ? Math.max(load.cpuPercent, (100 * load.memoryBytes) / totalMemoryBytes) : 0;
  return sessions.toSorted((first, second) => weight(second.load) - weight(first.load));
}

function Shares() {
  const [report, setReport] = useState<LoadReport | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  usePolling(async (signal) => {
    try {
      const measured = await callHost("load", {}, signal);
      setReport(measured);
      showMachine(measured);
    } catch (cause) {
      setFailure(describeFailure(cause));
    }
  }, DETAILS_PAUSE_MS);

  if (!report) {
    return <p>{failure ?? t("Measuring each session…")}</p>;
  }

  const sessions = heaviestFirst(report);
  const memory = {
    used: formatBytes(report.memoryBytes, locale.value),
    all: formatBytes(report.totalMemoryBytes, locale.value),
  };
  return (
    <table>
      <thead>
        <tr>
          <th>{t("Session")}</th>
          <th>{t("CPU")}</th>
          <th>{t("Memory")}</th>
        </tr>
      </thead>
      <tbody>
        {sessions.slice(0, MOST_SESSIONS).map(({ id, name, load }) => (
          <ShareRow key={id} name={name} load={load} />
        ))}
        {sessions.length > MOST_SESSIONS && (
          <tr class="usage-quiet">
            <td colSpan={3}>{t("and {count} lighter ones", { count: sessions.length - MOST_SESSIONS })}</td>
          </tr>
        )}
      </tbody>
      <tfoot>
        <ShareRow name={t("Ember's host")} load={report.host} />
        <tr>
          <td>{t("This machine")}</td>
          <td>{report.cpuPercent === null ? t("unknown") : formatPercent(report.cpuPercent)}</td>
          <td>{t("{used} of {all}", memory)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

export function MachineRow() {
  usePolling(async (signal) => showMachine(await callHost("load machine", {}, signal)), STRIP_PAUSE_MS);
  return (
    <StripRow owner={t("Machine")} commandLine="ember load" details={<Shares />}>
      <Meter label={t("CPU")} percent={cpuPercent.value} warns={false} />
      <Meter label={t("MEM")} percent={memoryPercent.value} />
    </StripRow>
  );
}
