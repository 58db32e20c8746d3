#!/usr/bin/env node
// Starts this platform's binary. The package runs no install script and downloads nothing.
const { spawn } = require("node:child_process");
const { join } = require("node:path");

const platform = `${process.platform}-${process.arch}`;
const name = process.platform === "win32" ? "agent-wiki.exe" : "agent-wiki";
const child = spawn(join(__dirname, platform, name), process.argv.slice(2), { stdio: "inherit" });

// The program finishes a write before it ends, so it gets the signal and this process waits.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  // On Windows the console sends Ctrl-C to both, and `kill` would end the program at once.
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
child.on("error", (error) => {
  console.error(`error: this package has no agent-wiki that runs on ${platform} (${error.code})`);
  console.error("hint: build it with `cargo install`");
  process.exit(1);
});
// A program that was killed has no code. 4 is "failed"; no hook may exit with 2.
child.on("exit", (code) => process.exit(code ?? (process.argv.includes("--hook") ? 1 : 4)));
