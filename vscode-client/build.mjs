// Bundles the extension and its review page, and takes in the wheel that `Install Server` installs.
import { copyFile, mkdir, readFile, rm } from "node:fs/promises";
import { build } from "esbuild";

const { version } = JSON.parse(await readFile("package.json", "utf8"));
const wheel = `seamline-${version}-py3-none-any.whl`;

await rm("wheel", { recursive: true, force: true });
await mkdir("wheel");
await copyFile(`../dist/${wheel}`, `wheel/${wheel}`).catch((cause) => {
  throw new Error(`dist/${wheel} is missing: run \`make vsix\`, which builds it first`, { cause });
});

const common = { bundle: true, minify: true, target: "es2022", outdir: "out" };
await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
});
await build({ ...common, entryPoints: ["webview/review.ts"] });
