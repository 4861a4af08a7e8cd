// Starts prof --lsp, and again when its settings change. All the rest is the server's.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function stop() {
  if (client?.needsStop()) await client.dispose();
}

async function start() {
  await stop();
  const settings = vscode.workspace.getConfiguration("profpass");
  client = new LanguageClient(
    "profpass",
    { command: settings.get("path", "prof"), args: ["--lsp", ...settings.get("arguments", [])] },
    { documentSelector: ["c", "cpp"].map((language) => ({ scheme: "file", language })) },
  );
  await client.start();
}

/** @param {vscode.ExtensionContext} context */
exports.activate = function (context) {
  // The client has shown any error, and a new setting may mend it.
  let latest = start().catch(() => {});
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("profpass")) latest = latest.then(start).catch(() => {});
    }),
  );
};

exports.deactivate = stop;
