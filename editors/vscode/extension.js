// Starts `nfogen lsp` for NML sources and their language files.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const DOCUMENTS = ["nml", "nml-lng"].flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));

let client;
let log;
let latestStart = Promise.resolve();

async function start() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("nfogen").get("path") || "nfogen";
  // Windows would look for the program in the current folder first, and a set may come from anyone.
  const server = { command, args: ["lsp"], options: { cwd: __dirname } };
  client = new LanguageClient("nfogen", "nfogen", server, { documentSelector: DOCUMENTS, outputChannel: log });
  try {
    await client.start();
  } catch {
    client = undefined;
    const message = "nfogen could not be started. Install it, or give its whole path in the setting nfogen.path.";
    vscode.window.showErrorMessage(message, "Open the setting").then((choice) => {
      if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "nfogen.path");
    });
  }
}

function restart() {
  latestStart = latestStart.then(start);
  return latestStart;
}

function activate(context) {
  log = vscode.window.createOutputChannel("nfogen");
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("nfogen.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("nfogen.path") && restart()),
  );
  return restart();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop().catch(() => {});
}

module.exports = { activate, deactivate };
