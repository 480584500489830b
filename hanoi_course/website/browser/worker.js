// Runs Pyodide, in a worker that python.js starts. It answers one request at a time.

const MAX_MEMORY = 2 ** 30; // bytes. Past this, Python gets a MemoryError before the tab is lost.
const MAX_PRINTED = { characters: 200_000, writes: 5_000 }; // by one cell
const MAX_SHOWN = 200; // other outputs of one cell

// A call that passes through C, as through `sum` or `repr`, uses the browser's stack, and to
// overflow that is the end of Pyodide. Python can't see that stack, but it fills one of its own as
// it goes, at a third of the rate or more. So that one is cut short, and Python raises a
// RecursionError in time. Freeing, comparing or showing nested data fills none of it, so data that
// is thousands of levels deep still ends Pyodide, and python.js starts another.
const HAS_OWN_STACK = "promising" in WebAssembly; // which is twice the size of a worker's
const STACK_BYTES = HAS_OWN_STACK ? 300_000 : 160_000;
const LAST_WORDS = "Stack (most recent call first)"; // what Pyodide prints as it ends

let pyodide, answer, used;

export async function receive(data) {
  used = { characters: 0, writes: 0, shown: 0, cut: false, ending: false };
  try {
    postMessage({ result: await (data.start ? start(data.start) : respond(data)) });
  } catch (error) {
    // After any error but Python's own, Pyodide can't go on.
    postMessage({ error: String(error), fatal: error?.name !== "PythonError" });
  }
}

async function start({ notebook, runtime, library, kit, rest, restOfLibrary }) {
  limitMemory();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  const loading = loadPyodide({
    indexURL: runtime,
    stdLibURL: library,
    createPyodideModule,
    env: { PYTHONHASHSEED: "0" },
    stdin: () => null,
  });
  [pyodide, kit] = await Promise.all([loading, download(kit)]);
  pyodide.setStdout(stream("stdout"));
  pyodide.setStderr(stream("stderr"));
  pyodide.unpackArchive(kit, "zip", { extractDir: "/kit" });
  pyodide.pyimport("sys").path.append("/kit");
  const { Tab } = pyodide.pyimport("hanoi_course.in_browser.tab");
  answer = Tab(notebook, {
    post,
    limit_stack: limitStack,
    rest_of_library: restOfLibrary,
    fetch_rest_of_library: (path) => downloadNow(rest, path),
  }).answer;
}

async function download(address) {
  const response = await fetch(address, { cache: "force-cache" });
  if (!response.ok) throw new Error(`${address} could not be loaded (${response.status})`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// An `import` can't wait for a promise.
function downloadNow(address, path) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return false; // offline
  }
  if (request.status !== 200) return false;
  pyodide.FS.writeFile(path, new Uint8Array(request.response));
  return true;
}

async function respond(request) {
  const text = JSON.stringify(request);
  return JSON.parse(HAS_OWN_STACK ? await answer.callPromising(text) : answer(text));
}

function limitStack() {
  const python = pyodide._module;
  const end = python._emscripten_stack_get_current() - STACK_BYTES;
  python._PyUnstable_ThreadState_SetStackProtection(python._PyThreadState_Get(), end, STACK_BYTES);
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MAX_MEMORY) throw new RangeError("No memory");
    return grow.call(this, pages);
  };
}

// Each line is sent at once, since the next may never come. The page joins them.
function stream(name) {
  const decoder = new TextDecoder();
  const write = (bytes) => {
    const room = MAX_PRINTED.characters - used.characters;
    if (room > 0 && used.writes++ < MAX_PRINTED.writes) {
      const text = decoder.decode(bytes, { stream: true });
      used.ending ||= text.startsWith(LAST_WORDS);
      if (used.ending) return bytes.length;
      used.characters += text.length;
      postMessage({ output: { type: "stream", name, text: text.slice(0, room) } });
      if (text.length > room) sayCut();
    } else {
      sayCut();
    }
    return bytes.length;
  };
  return { write, isatty: true }; // so that Python hands over each line
}

function post(json) {
  const message = JSON.parse(json);
  const counts = message.output && message.output.type !== "error";
  if (counts && used.shown++ >= MAX_SHOWN) sayCut();
  else postMessage(message);
}

function sayCut() {
  if (used.cut) return;
  used.cut = true;
  const text = "\n[That is too much output, so the rest is not shown.]\n";
  postMessage({ output: { type: "stream", name: "stderr", text } });
}
