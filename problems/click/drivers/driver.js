// Calls the submitted function. As on CodeSignal, what it prints is not its answer.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [matrix, x, y] = fs.readFileSync(0, "utf8").trim().split("\n");
const filename = path.join(__dirname, "solution.js");
const source = fs.readFileSync(filename, "utf8").replace(/^export\s*\{[^}]*\}|^export (default )?/gm, "");
const pick = `
;return typeof solution == "function" ? solution
    : typeof minesweeperClick == "function" ? minesweeperClick
    : exports.solution || exports.minesweeperClick || module.exports.solution || module.exports;`;

const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
const owner = { exports: {} };
const define = vm.compileFunction(source + pick, ["require", "module", "exports"], { filename });
const shown = define(require, owner, owner.exports)(JSON.parse(matrix), Number(x), Number(y));
const plain = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);
answer(JSON.stringify(shown ?? null, plain).replace(/,/g, ", ") + "\n");
