// Reads [{Source, Flags, Subjects}] and prints, for each, the verdicts, or null if RegExp refuses it.
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));

function verdicts({ Source, Flags, Subjects }) {
  let re;
  try {
    re = new RegExp(Source, Flags + "y");
  } catch {
    return null;
  }
  // V8's own search can start inside a surrogate pair, which ECMA-262 does not.
  return Subjects.map((codePoints) => {
    const subject = String.fromCodePoint(...codePoints);
    let at = 0;
    return [...codePoints, 0].some((c) => {
      re.lastIndex = at;
      at += c > 0xffff ? 2 : 1;
      return re.test(subject);
    });
  });
}

console.log(JSON.stringify(cases.map(verdicts)));
