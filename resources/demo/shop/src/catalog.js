/** Prices are in cents. */
export const products = [
  { id: "sencha", name: "Sencha", price: 895, tags: ["green", "japan"] },
  { id: "assam", name: "Assam Breakfast", price: 649, tags: ["black", "india"] },
  { id: "lapsang", name: "Lapsang Souchong", price: 1099, tags: ["black", "smoked"] },
  { id: "rooibos", name: "Rooibos", price: 525, tags: ["herbal"] },
];

export function findProduct(id) {
  return products.find((product) => product.id === id);
}
