// Runs in Deno. It starts Pyodide, and then either prints a snapshot of its memory or is a worker.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [task, runtime, prepared] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const { default: createModule } = await import(pathToFileURL(join(runtime, "pyodide.asm.mjs")));
const snapshot = task === "work" && Deno.readFileSync(join(prepared, "snapshot"));
const ignore = () => {};

function write(bytes) {
  while (bytes.length) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}

function read() {
  const buffer = new Uint8Array(65536);
  return buffer.subarray(0, Deno.stdin.readSync(buffer) ?? 0);
}

// In case `grade` is killed. Python never yields this thread, so the timer needs another.
const timer = `onmessage = ({ data }) => setTimeout(() => Deno.kill(Deno.pid, "SIGKILL"), data)`;
const watchdog = new Worker(`data:text/javascript,${timer}`, { type: "module" });
const endAfter = (seconds) => watchdog.postMessage(Math.min(1000 * seconds, 2 ** 31 - 1));

// Pyodide doesn't make room for a snapshot that is larger than its first memory.
async function createPyodideModule(settings) {
  const module = await createModule(settings);
  if (snapshot) module.growMemory(snapshot.length);
  return module;
}

const pyodide = await loadPyodide({
  indexURL: runtime,
  createPyodideModule,
  env: { PYTHONHASHSEED: "0", HOME: "/tmp/scratch" },
  stdin: () => null,
  stdout: ignore,
  stderr: ignore,
  _makeSnapshot: task === "snapshot",
  _loadSnapshot: snapshot,
});

// Pyodide's files are in memory, but are not part of a snapshot.
const kit = JSON.parse(Deno.readTextFileSync(join(prepared, "kit.json")));
const encoder = new TextEncoder();
for (const [name, text] of Object.entries(kit)) {
  const path = `/kit/${name}`;
  pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  pyodide.FS.writeFile(path, encoder.encode(text));
}

// Python can reach all of JavaScript, so take away what Deno allows without a permission.
Deno.permissions.revokeSync({ name: "read" });
for (const name of ["caches", "localStorage", "Worker"]) delete globalThis[name];

if (task === "snapshot") {
  pyodide.runPython(`
    import sys
    sys.dont_write_bytecode = True
    sys.path.append("/kit")
    from hanoi_classroom.marking.sandboxes import webassembly_worker
    webassembly_worker.load()
  `);
  write(pyodide.makeMemorySnapshot());
} else {
  // Called in this way, Python gets a stack of its own, whose size doesn't depend on the system.
  const main = pyodide.runPython("webassembly_worker.main");
  await main.callPromising(read, (line) => write(encoder.encode(line)), endAfter);
}
Deno.exit(0);
