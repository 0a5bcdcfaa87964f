// The page's modules import one way.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

test("no file or folder of the page imports itself, even by way of others or only for a type", () => {
  const files = readdirSync("page", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  const imports = files.flatMap((file) =>
    [...readFileSync(`page/${file}`, "utf8").matchAll(/from "(\.[^"]+)"/g)].map(
      ([, path = ""]) => [file, `${join(dirname(file), path)}.ts`] as const,
    ),
  );
  assert.ok(imports.length > files.length);
  for (const unit of [(file: string) => file, (file: string) => file.split("/")[0] ?? ""]) {
    let left = imports.map(([from, to]) => [unit(from), unit(to)]).filter(([from, to]) => from !== to);
    // Imports of what itself imports nothing are peeled away, until only circles are left.
    for (let round = 0; round < files.length; round++) {
      left = left.filter(([, to]) => left.some(([from]) => from === to));
    }
    assert.deepEqual(left, []);
  }
});
