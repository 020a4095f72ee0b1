// The Node end of measure.Process.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const warmUpNanoseconds = 7e8;

// Texts are decoded one by one, since a slice of one long string is slower to
// parse, and is two bytes wide if any other part is.
export function readPacked(path) {
  const packed = readFileSync(path);
  const texts = [];
  for (let start = 0, end; start <= packed.length; start = end + 1) {
    end = packed.indexOf(0, start);
    if (end < 0) end = packed.length;
    texts.push(packed.toString("utf8", start, end));
  }
  return texts;
}

// Times work on each input. It must return something true.
export async function serve({ texts, inputs = texts, work, answer = "" }) {
  const size = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  function pass() {
    for (let i = 0; i < inputs.length; i++) {
      if (!work(inputs[i])) throw new Error(`input ${i + 1} is refused`);
    }
  }
  function round(atLeast) {
    const start = process.hrtime.bigint();
    let passes = 0;
    let nanoseconds;
    do {
      for (let batch = (passes >> 3) + 1; batch > 0; batch--, passes++) pass();
      nanoseconds = Number(process.hrtime.bigint() - start);
    } while (nanoseconds < atLeast);
    return { nanoseconds, operations: passes * inputs.length, bytes: passes * size };
  }
  round(warmUpNanoseconds);
  console.log(JSON.stringify(answer));
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(round(Number(line))));
  }
}

process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
