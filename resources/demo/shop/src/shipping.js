const FREE_FROM = 3000;

export function shipping(total) {
  return total >= FREE_FROM ? 0 : 450;
}
