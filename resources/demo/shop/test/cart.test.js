import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("adds up the lines", () => {
  assert.equal(total([{ id: "sencha", quantity: 2 }]), 1790);
});

test("a discount leaves whole cents", () => {
  assert.equal(total([{ id: "assam", quantity: 1 }], 15), 552);
});
