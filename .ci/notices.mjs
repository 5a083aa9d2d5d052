// Prints the licences of all that is built into the program. Its argument is Rust's name for the system.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const target = process.argv[2];
const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 26 });
const tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target);
const builtIn = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target));

console.log("# Third-party licences\n\nThe source of each crate is on crates.io, under its name and version.\n");
const usersOfText = new Map();
for (const crate of packages) {
  const name = `${crate.name} v${crate.version}`;
  if (!crate.source || !builtIn.has(name)) continue;
  console.log(`- ${name}: ${crate.license}`);
  const folder = dirname(crate.manifest_path);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!entry.isFile() || !/^(licen[sc]e|copying|copyright|notice)/i.test(entry.name)) continue;
    const text = readFileSync(join(folder, entry.name), "utf8").trim();
    usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
  }
}
console.log("- Rust's standard library: MIT OR Apache-2.0");
if (target.endsWith("linux-gnu")) {
  console.log("- The GNU C Library: LGPL-2.1-or-later. To use another copy of it, build gatecard from its source.");
  // These are Debian's and Ubuntu's places for the two texts.
  for (const file of ["/usr/share/doc/libc6/copyright", "/usr/share/common-licenses/LGPL-2.1"]) {
    usersOfText.set(readFileSync(file, "utf8").trim(), ["The GNU C Library"]);
  }
}
for (const [text, users] of usersOfText) {
  console.log(`\n## ${users.join(", ")}\n\n~~~~\n${text}\n~~~~`);
}
console.log();
