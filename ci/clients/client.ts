// The official TypeScript SDK against the server. Usage: client.js BINARY DIRECTORY_OF_EXAMPLES

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

interface CheckResult {
  verdict: string;
  incomplete: { alarm_kind?: string }[];
  job?: string;
}

async function check(client: Client, args: Record<string, unknown>): Promise<CheckResult> {
  const reply = await client.callTool({ name: "check", arguments: args });
  assert.ok(!reply.isError, JSON.stringify(reply));
  const result = reply.structuredContent as unknown as CheckResult;
  return result.job === undefined ? result : check(client, { job: result.job });
}

const [command, cwd] = process.argv.slice(2);
const client = new Client({ name: "typescript-client", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command, cwd }));
try {
  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "check"));
  assert.equal((await check(client, { files: ["search.c"] })).verdict, "proved");
  const buggy = await check(client, { files: ["midpoint.c"], timeout: 1 });
  assert.equal(buggy.verdict, "incomplete");
  assert.ok(buggy.incomplete.some((entry) => entry.alarm_kind === "signed_overflow"));
  assert.ok((await client.callTool({ name: "check", arguments: { define: ["N=1"] } })).isError);
  console.log(`TypeScript SDK: ${tools.length} tools, and the right verdicts`);
} finally {
  await client.close();
}
