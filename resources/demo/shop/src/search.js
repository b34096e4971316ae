import { products } from "./catalog.js";

export function search(query) {
  return products.filter((product) => product.name.includes(query));
}
