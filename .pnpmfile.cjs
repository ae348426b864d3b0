// pnpm prints a banner on stdout before a script, which would spoil `pnpm bench --json | jq`. Only its silent
// reporter omits that, and as a setting it would hide install errors too. So it is used for these scripts alone.
const COMMANDS = ["stagelab", "bench", "bench:peers", "conform"];

const words = process.argv.slice(2).filter((word) => word !== "run");
const outputIsData = COMMANDS.includes(words[0]) || words.includes("--json");

module.exports = {
  hooks: { updateConfig: (config) => (outputIsData ? { ...config, reporter: "silent" } : config) },
};
