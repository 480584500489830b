// Runs in Deno when the site is built. It reads the kit's zip file, and prints one of compiled code.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const kit = await new Response(Deno.stdin.readable).arrayBuffer();
const pyodide = await loadPyodide({
  indexURL: runtime,
  env: { PYTHONHASHSEED: "0" },
  stdout: console.error,
});
pyodide.unpackArchive(kit, "zip", { extractDir: "/kit" });
pyodide.pyimport("sys").path.append("/kit");
pyodide.pyimport("hanoi_course.in_browser.byte_compiling").compile_into("/tmp/compiled.zip");
await new Blob([pyodide.FS.readFile("/tmp/compiled.zip")]).stream().pipeTo(Deno.stdout.writable);
