type Unit = "millisecond" | "second" | "minute" | "hour";

export function describeDuration(milliseconds: number, locale = "en"): string {
  const inUnits = (amount: number, unit: Unit, digits = 0) =>
    amount.toLocaleString(locale, {
      style: "unit",
      unit,
      unitDisplay: "narrow",
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });

  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (milliseconds < 999.5) {
    return inUnits(milliseconds, "millisecond");
  }
  if (milliseconds < 9950) {
    return inUnits(milliseconds / 1000, "second", 1);
  }
  if (minutes === 0) {
    return inUnits(seconds, "second");
  }
  return minutes < 60
    ? `${inUnits(minutes, "minute")} ${inUnits(seconds % 60, "second")}`
    : `${inUnits(Math.floor(minutes / 60), "hour")} ${inUnits(minutes % 60, "minute")}`;
}
