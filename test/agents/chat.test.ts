import { rows } from "../contracts/chat/rows.ts";
import { chatContract } from "../contracts/chat/suite.ts";

for (const row of rows) {
  chatContract(row, "real");
}
