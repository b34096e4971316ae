/** Figures in few characters, the same in the window and on the command line but for the language. */

/** 950, 12.4K, 1.2M. */
export function formatTokens(count: number, locale = "en"): string {
  return count.toLocaleString(locale, { notation: "compact", maximumSignificantDigits: 3 });
}

export function formatCost(usd: number, locale = "en"): string {
  const isTiny = usd > 0 && usd < 0.005;
  const digits = usd < 100 ? 2 : 0;
  const dollars = (isTiny ? 0.01 : usd).toLocaleString(locale, {
    style: "currency",
    currency: "USD",
    currencyDisplay: "narrowSymbol",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return isTiny ? `<${dollars}` : dollars;
}

/** 100% is kept for what is really full. */
export function formatPercent(percent: number): string {
  return `${percent < 100 ? Math.min(99, Math.round(percent)) : Math.round(percent)}%`;
}

export function formatBytes(bytes: number, locale = "en"): string {
  const megabytes = Math.round(bytes / 2 ** 20);
  const oneDigit = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return megabytes < 1000
    ? megabytes.toLocaleString(locale, { style: "unit", unit: "megabyte" })
    : (bytes / 2 ** 30).toLocaleString(locale, { style: "unit", unit: "gigabyte", ...oneDigit });
}
