// Starts prof --lsp, and again when its settings change. All the rest is the server's.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function stop() {
  if (client?.needsStop()) await client.dispose();
}

/**
 * VS Code in a browser reaches the viewer through a proxy, and code-server's keeps only the port of
 * an address.
 * @param {string} address
 */
async function throughProxy(address) {
  const { authority, path, fragment } = vscode.Uri.parse(address);
  const proxy = await vscode.env.asExternalUri(vscode.Uri.parse(`http://${authority}/`));
  return vscode.Uri.joinPath(proxy, path).with({ fragment });
}

/** @param {{uri: string}} request */
async function showDocument({ uri }) {
  const inBrowser = vscode.env.uiKind === vscode.UIKind.Web;
  const target = inBrowser ? await throughProxy(uri) : vscode.Uri.parse(uri);
  return { success: await vscode.env.openExternal(target) };
}

async function start() {
  await stop();
  const settings = vscode.workspace.getConfiguration("profpass");
  client = new LanguageClient(
    "profpass",
    { command: settings.get("path", "prof"), args: ["--lsp", ...settings.get("arguments", [])] },
    {
      documentSelector: ["c", "cpp"].map((language) => ({ scheme: "file", language })),
      middleware: { window: { showDocument } },
    },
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
