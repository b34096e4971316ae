import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectRoot } from "../../../scripts/build/paths.ts";
import { editsBetween } from "../../../src/domain/map/difference.ts";
import { sourcesInDescription } from "../../../src/domain/map/namedSources.ts";
import { problemsOf } from "../../../src/domain/map/soundness.ts";
import { folderWith, writeFiles } from "../../support/folderWith.ts";
import { HARBOUR, scanFolder, sentences } from "../../support/maps.ts";

const json = JSON.stringify;
const linksIn = async (files) => sentences((await scanFolder(folderWith(files))).model);
const idsOf = ({ model }) => model.parts.map(({ id }) => id);

function copyOfHarbour(): string {
  const folder = join(folderWith(), "harbour");
  cpSync(HARBOUR, folder, { recursive: true });
  return folder;
}

test("a Compose monorepo gives its services, stores and queues, and none of its settings", async () => {
  const { model } = await scanFolder(HARBOUR);
  const described = model.parts.map(
    ({ id, kind, parent, technology }) => `${parent}/${id} ${kind} ${technology}`,
  );
  expect(described).toEqual(
    expect.arrayContaining([
      "apps/storefront app Next.js",
      "services/payments service Go",
      "packages/ui component React",
      "data/postgres datastore PostgreSQL 16",
      "data/events queue RabbitMQ 4",
      "null/gateway infrastructure nginx",
      "external-services/stripe external ",
    ]),
  );
  expect(sentences(model).filter((link) => /^(?:api|gateway|mailer|payments\S*) /.test(link))).toEqual([
    "api caches in cache",
    "api calls payments",
    "api calls search",
    "api depends on schema",
    "api exchanges messages through events",
    "api stores data in postgres",
    "gateway routes to admin",
    "gateway routes to storefront",
    "mailer exchanges messages through events",
    "mailer sends email through sendgrid",
    "payments stores data in postgres",
    "payments-charges imports payments-ledger",
    "payments-charges takes payments through stripe",
  ]);
  expect(json(model)).not.toContain("not-a-secret");
});

test("Ember's own repository gives its tiers, and few enough connections to read", async () => {
  const { model } = await scanFolder(projectRoot);
  const inside = (parent: string) => model.parts.filter((part) => part.parent === parent).map(({ id }) => id);
  expect(inside("entry-points")).toEqual(expect.arrayContaining(["cli", "desktop", "host", "ui"]));
  expect(inside("core")).toEqual(expect.arrayContaining(["domain", "layers", "services"]));
  expect(sentences(model)).toEqual(
    expect.arrayContaining(["host imports layers", "layers imports services"]),
  );
  expect(model.connections.length).toBeLessThan(1.5 * model.parts.length);
  expect(problemsOf(model)).toEqual([]);
});

test.each([
  ["scripts/release", "core"],
  ["docs", "core"],
  ["packages/client", "shop"],
])("with a second package in %s, the source folders are inside %s", async (folder, parent) => {
  const modules = ["cart", "mail", "orders", "prices", "search", "stock", "tax", "users"];
  const { model } = await scanFolder(
    folderWith({
      "package.json": json({ name: "shop" }),
      [`${folder}/package.json`]: json({ name: "second" }),
      ...Object.fromEntries(modules.map((name) => [`src/${name}/${name}.ts`, ""])),
    }),
  );
  expect(model.parts.find(({ id }) => id === "cart").parent).toBe(parent);
  expect(problemsOf(model)).toEqual([]);
});

describe("packages and their dependencies", () => {
  test.each([
    [
      "npm",
      {
        "package.json": json({ workspaces: { packages: ["examples/*", "libs/*", "!libs/old"] } }),
        "examples/a/package.json": json({
          name: "a",
          dependencies: { x: "workspace:b@*", old: "*" },
          devDependencies: { y: "file:../../libs/c" },
        }),
        "libs/b/package.json": json({ name: "b" }),
        "libs/c/package.json": '{ // Bun allows this\n"name": "c", }',
        "libs/old/package.json": json({ name: "old" }),
        "test/fixtures/d/package.json": json({ name: "d", dependencies: { b: "*" } }),
      },
      ["a builds with c", "a depends on b"],
    ],
    [
      "Cargo",
      {
        "Cargo.toml":
          '[workspace]\nmembers = ["crates/*"]\n[workspace.dependencies]\nc = { path = "crates/c" }',
        "crates/a/Cargo.toml":
          '[package]\nname = "a"\n[dependencies]\nx = { package = "b_core" }\n[target.\'cfg(unix)\'.dependencies]\nc.workspace = true',
        "crates/b/Cargo.toml": '[package]\nname = "b-core"',
        "crates/c/Cargo.toml": '[package]\nname = "c"',
      },
      ["a depends on b-core", "a depends on c"],
    ],
    [
      "Go",
      {
        "go.work": "use (\n\t./a\n\t./b\n\t./c\n)",
        "a/go.mod": "module example.com/a\nrequire example.com/b/v2 v2.0.0 // a comment",
        "a/main.go": 'package main\nimport "example.com/c/money"',
        "b/go.mod": 'module "example.com/b/v2"',
        "c/go.mod": "module example.com/c",
      },
      ["a depends on b", "a imports c"],
    ],
    [
      "Python",
      {
        "a/pyproject.toml":
          '[project]\nname = "a"\ndependencies = ["B.Core[fast] >=1; python_version > \'3\'"]',
        "b/pyproject.toml":
          '[tool.poetry]\nname = "b_core"\n[tool.poetry.dependencies]\nx = { path = "../c" }',
        "c/setup.py": 'setup(\n  name="c",\n  install_requires=["redis[hiredis]>=5", "e"],\n)',
        "d/requirements.txt": "# pinned\n-e ../a\n--index-url x\n",
        "e/setup.cfg": "[metadata]\nname = e\n[options]\ninstall_requires =\n  stripe\n",
      },
      [
        "a depends on b-core",
        "b-core depends on c",
        "c caches in redis",
        "c depends on e",
        "d depends on a",
        "e takes payments through stripe",
      ],
    ],
    [
      "Compose",
      {
        "package.json": json({ name: "shop" }),
        "docker-compose.yml":
          "services:\n  web: { build: ., links: ['db:main'], environment: { CACHE_HOST: Store. } }\n  jobs: { extends: web }\n  db: { image: 'localhost:5000/mariadb:11' }\n  cache: { image: valkey/valkey, container_name: store }",
      },
      [
        "jobs caches in cache",
        "jobs runs the code of web",
        "jobs stores data in db",
        "web caches in cache",
        "web stores data in db",
      ],
    ],
  ])("%s", async (_name, files, expected) => {
    expect(await linksIn(files)).toEqual(expected);
  });

  test.each([
    [
      "TypeScript",
      {
        "src/a/x.ts": 'import "@/b/y";\n// import "../c/z";',
        "src/b/y.ts": 'require("../c")',
        "src/c/z.ts": "",
        "src/c/z.test.ts": 'import "../a/x";',
      },
    ],
    [
      "Python",
      {
        "shop/a/x.py": "from shop import (\n  b,\n)",
        "shop/b/y.py": "from ..c.z import *",
        "shop/c/z.py": "import os",
      },
    ],
    [
      "Rust",
      {
        "src/a/mod.rs": "use crate::{b::Y};",
        "src/b/mod.rs": "crate::c::z();",
        "src/c/mod.rs": "use std::io;",
      },
    ],
  ])("imports in %s connect source folders", async (_name, files) => {
    expect(await linksIn(files)).toEqual(["a imports b", "b imports c"]);
  });

  test("what is ignored, installed, linked or a worktree is left out", async () => {
    const folder = folderWith({
      ".gitignore": "out/\r\n",
      "libs/.gitignore": "*\n!kept\n!kept/*",
      "libs/kept/package.json": json({ name: "kept" }),
      ...Object.fromEntries(
        ["out", "node_modules/x", "libs/x", "tree"].map((path) => [
          `${path}/package.json`,
          json({ name: "no" }),
        ]),
      ),
      "tree/.git": "gitdir: /elsewhere/.git/worktrees/tree\n",
    });
    symlinkSync(folder, join(folder, "loop"));
    expect(idsOf(await scanFolder(folder)).slice(1)).toEqual(["kept"]);
  });

  test("a folder inside a repository obeys its ignore file, unless that ignores the whole folder", async () => {
    const files = ["shop/cart/a.ts", "shop/out/a.ts", "private/cart/a.ts", ".git/HEAD"].map((file) => [
      file,
      "",
    ]);
    const top = folderWith({ ...Object.fromEntries(files), ".gitignore": "out\n/private\n" });
    expect(idsOf(await scanFolder(join(top, "shop")))).toEqual(["shop", "cart"]);
    expect(idsOf(await scanFolder(join(top, "private")))).toEqual(["private", "cart"]);
  });

  test("odd names still give a sound model", async () => {
    const odd = ["x".repeat(250), "\u202e", "__proto__", "日本語", "a b"];
    const { model } = await scanFolder(
      folderWith(Object.fromEntries(odd.map((name) => [`${name}/a.ts`, ""]))),
    );
    expect([model.parts.length, problemsOf(model)]).toEqual([odd.length + 1, []]);
  });

  test("files with a BOM, CRLF or UTF-16 read like clean ones, and broken ones are named", async () => {
    const folder = copyOfHarbour();
    const clean = await scanFolder(folder);
    for (const file of [
      "compose.yaml",
      "services/api/package.json",
      "services/payments/go.mod",
      "services/mailer/pyproject.toml",
    ]) {
      const text = `\ufeff${readFileSync(join(folder, file), "utf8").replaceAll("\n", "\r\n")}`;
      writeFileSync(join(folder, file), text, file.endsWith("toml") ? "utf16le" : "utf8");
    }
    expect(await scanFolder(folder)).toEqual(clean);

    writeFiles(folder, {
      "compose.yaml": "services:\n\tapi: {}",
      "compose.override.yaml": "",
      "services/search/Cargo.toml": "\n",
      "packages/ui/package.json": "{\n,}",
    });
    expect((await scanFolder(folder)).unreadable.map(({ file, reason }) => `${file}: ${reason}`)).toEqual([
      "services/search/Cargo.toml: it is empty",
      expect.stringMatching(/^packages\/ui\/package.json: .*line 2/),
      expect.stringMatching(/^compose.yaml: .*line 2/),
      "compose.override.yaml: it has no `services`",
    ]);
  });
});

describe("from one scan to the next", () => {
  test("ids outlive a move and a rename, and are never given to another part", async () => {
    const folder = copyOfHarbour();
    writeFiles(folder, { "services/api/src/db/rows.ts": "" });
    const first = await scanFolder(folder);
    expect(editsBetween(first.model, (await scanFolder(folder, first)).model)).toEqual([]);

    renameSync(join(folder, "packages/schema"), join(folder, "packages/contracts"));
    renameSync(join(folder, "services/api/src/db"), join(folder, "services/api/src/storage"));
    writeFiles(folder, { "packages/ui/package.json": json({ name: "@harbour/design" }) });
    const second = await scanFolder(folder, first);
    expect(idsOf(second).sort()).toEqual(idsOf(first).sort());
    expect(second.model.parts.find(({ id }) => id === "api-db").name).toBe("Storage");

    rmSync(join(folder, "packages/contracts"), { recursive: true });
    const third = await scanFolder(folder, second);
    writeFiles(folder, { "apps/schema/package.json": json({ name: "schema" }) });
    expect(idsOf(await scanFolder(folder, third))).not.toContain("schema");
  });

  test("an implied connection is left out, but one that is drawn stays while an import stands behind it", async () => {
    const folder = folderWith({
      "src/a/x.ts": 'import "../b"; import "../c";',
      "src/b/y.ts": "",
      "src/c/z.ts": "",
    });
    const first = await scanFolder(folder);
    writeFiles(folder, {
      "src/b/y.ts": 'import "../c"; import "../d";',
      "src/c/z.ts": 'import "../d";',
      "src/d/w.ts": "",
    });
    writeFiles(folder, {
      "src/a/more.ts": 'import "../d"; import "../d/w"; import "../b";',
      "src/b/more.ts": 'import "../d"; import "../c";',
    });
    expect(sentences((await scanFolder(folder)).model)).not.toContain("a imports c");
    expect(sentences((await scanFolder(folder, first)).model)).toContain("a imports c");
  });
});

test.each([
  ["In ~/src/shop, and `~/My Code/till`.", ["folder ~/src/shop", "folder ~/My Code/till"]],
  [
    "See https://github.com/acme/shop/tree/main and git@github.com:acme/till.git",
    ["github acme/shop", "github acme/till"],
  ],
  ["The repo is acme/shop.js.", ["github acme/shop.js"]],
  [
    "Heroku apps shop-prod and shop-staging, and billing is apart",
    ["heroku shop-prod", "heroku shop-staging"],
  ],
  [
    "(https://shop-0123456789ab.herokuapp.com)",
    ["heroku shop", "url https://shop-0123456789ab.herokuapp.com/"],
  ],
  ["A Heroku app that does read/write and/or CI/CD under /api, 24/7", []],
])("sources are found in %j", (about, expected) => {
  expect(sourcesInDescription(about).map(({ kind, address }) => `${kind} ${address}`)).toEqual(expected);
});
