"""The official Python SDK against the server. Usage: client.py BINARY DIRECTORY_OF_EXAMPLES"""

import asyncio
import sys
from typing import Any, Literal

from mcp import Client, StdioServerParameters


async def check(client: Client, arguments: dict[str, Any]) -> dict[str, Any]:
    reply = await client.call_tool("check", arguments)
    assert not reply.is_error, reply
    result: dict[str, Any] = reply.structured_content
    return await check(client, {"job": result["job"]}) if "job" in result else result


async def exercise(server: StdioServerParameters, mode: Literal["auto", "legacy"]) -> None:
    async with Client(server, mode=mode) as client:
        tools = (await client.list_tools()).tools
        assert any(tool.name == "check" for tool in tools)
        assert (await check(client, {"files": ["search.c"]}))["verdict"] == "proved"
        buggy = await check(client, {"files": ["midpoint.c"], "timeout": 1})
        assert buggy["verdict"] == "incomplete"
        assert any(entry.get("alarm_kind") == "signed_overflow" for entry in buggy["incomplete"])
        assert (await client.call_tool("check", {"define": ["N=1"]})).is_error
        print(f"Python SDK, revision {client.protocol_version}: {len(tools)} tools, and the right verdicts")


def main() -> None:
    binary, directory = sys.argv[1:]
    server = StdioServerParameters(command=binary, cwd=directory)
    asyncio.run(exercise(server, "auto"))
    asyncio.run(exercise(server, "legacy"))


if __name__ == "__main__":
    main()
