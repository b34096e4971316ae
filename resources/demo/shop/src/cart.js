import { findProduct } from "./catalog.js";

export function subtotal(lines) {
  return lines.reduce((sum, { id, quantity }) => sum + findProduct(id).price * quantity, 0);
}

export function total(lines, percentOff = 0) {
  const discount = (subtotal(lines) * percentOff) / 100;
  return subtotal(lines) - discount;
}
