// node ajv.mjs SCHEMA DOCUMENTS PROBES times JSON.parse and ajv.
import { createRequire } from "node:module";
import { readPacked, serve } from "./serve.mjs";

const require = createRequire(import.meta.url);
const [schemaPath, documentsPath, probesPath] = process.argv.slice(2);
const schema = require(schemaPath);

const draft = schema.$schema ?? "2020-12";
const modules = { "draft-04": "ajv-draft-04", "2019-09": "ajv/dist/2019", "2020-12": "ajv/dist/2020" };
const Ajv = require(Object.entries(modules).find(([name]) => draft.includes(name))?.[1] ?? "ajv");
const options = {
  strict: false,
  logger: false,
  validateFormats: false,
  validateSchema: false,
  ignoreKeywordsWithRef: draft.includes("draft-0"), // as drafts 4 to 7 say
};

// Real schemas hold escapes, such as \-, that only the older pattern syntax
// takes, or bundle a metaschema that clashes with ajv's copy.
function compile() {
  let failure;
  for (const concessions of [{}, { unicodeRegExp: false }, { meta: false }, { unicodeRegExp: false, meta: false }]) {
    try {
      return new Ajv({ ...options, ...concessions }).compile(schema);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

// The probes get a validator of their own, lest they teach the JIT shapes that the documents lack.
const probe = compile();
const answer = readPacked(probesPath).map((text) => Number(probe(JSON.parse(text)))).join("");

const validate = compile();
await serve({ texts: readPacked(documentsPath), work: (text) => validate(JSON.parse(text)), answer });
