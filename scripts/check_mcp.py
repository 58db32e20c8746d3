"""Lists and calls every tool of `agent-wiki mcp` with the official client, in both protocol eras.

Usage: python3 scripts/check_mcp.py target/debug/agent-wiki
"""

import asyncio
import sys
from pathlib import Path

from mcp import Client, MCPError, StdioServerParameters
from mcp.types import TextContent
from sandbox import DECISION, PRIVATE, Sandbox, sandbox

ERAS = {"auto": "2026-07-28", "legacy": "2025-11-25"}
INVALID_PARAMS = -32602


async def call(client: Client, tool: str, arguments: dict[str, object]) -> tuple[bool, str]:
    """Whether the call failed, and its text, which never holds anything private."""
    result = await client.call_tool(tool, arguments)
    # Hosts drop the text of a result that also has structured content.
    assert result.structured_content is None
    (content,) = result.content
    assert isinstance(content, TextContent)
    assert PRIVATE not in content.text and "Diary" not in content.text, content.text
    return bool(result.is_error), content.text


async def expect(client: Client, tool: str, arguments: dict[str, object], words: str) -> None:
    failed, text = await call(client, tool, arguments)
    assert not failed and words in text, f"{tool}({arguments}) gave {text!r}"


async def check_listing(client: Client) -> None:
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools] == ["context", "list", "read_note", "search"]
    for tool in tools:
        assert tool.annotations and tool.annotations.read_only_hint
        assert tool.annotations.open_world_hint is False
        assert not {"anyOf", "oneOf", "allOf", "$defs"} & tool.input_schema.keys()
    size = sum(len(tool.model_dump_json(exclude_none=True)) for tool in tools)
    assert size < 3000, f"the definitions take {size} bytes of every agent's context"


async def check_calls(client: Client, box: Sandbox) -> None:
    await expect(client, "context", {}, DECISION)
    await expect(client, "context", {"for": "tide cache", "budget": 300}, "Decisions.md:5")
    await expect(client, "search", {"query": "how long are tides cached?"}, "Decisions.md:5")
    await expect(client, "search", {"query": "Dover", "limit": 1}, "raw/stations.csv:2")
    await expect(client, "list", {"kind": "bug", "status": "open"}, "flickers")
    await expect(client, "list", {"since": "2026-07-01"}, "SQLite")
    await expect(client, "read_note", {"path": "Decisions.md", "heading": "2026-06-15"}, DECISION)
    await expect(client, "read_note", {"path": "Decisions.md", "line": 9}, "lines 9-9")
    await expect(client, "read_note", {"path": str(box.source / "Bugs.md")}, "flickers")
    failed, _ = await call(client, "search", {"query": "sell buy"})
    assert not failed


async def check_bad_calls(client: Client, box: Sandbox) -> None:
    outside = box.source.parent / "Other" / "Plans.md"
    (box.source / "Link.md").symlink_to(outside)
    paths = ["../Other/Plans.md", str(outside), f"{box.source}/../Other/Plans.md", "Link.md"]
    calls: list[tuple[str, dict[str, object]]] = [
        ("read_note", {}),
        ("read_note", {"path": "Bugs.md", "line": 99}),
        ("read_note", {"path": "Bugs.md", "line": -1}),
        ("read_note", {"path": "Bugs.md", "heading": "Absent"}),
        ("search", {}),
        ("search", {"query": " "}),
        ("search", {"query": 7}),
        ("search", {"query": "tide", "kind": "poem"}),
        ("search", {"query": "tide", "source": str(outside.parent)}),
        ("list", {"status": "done"}),
        ("list", {"since": "soon"}),
        ("context", {"budget": 0}),
        ("context", {"budget": "large"}),
    ]
    for path in [*paths, "Diary.md"]:
        calls.append(("read_note", {"path": path}))
    for tool, arguments in calls:
        failed, text = await call(client, tool, arguments)
        assert failed and text, f"{tool}({arguments}) gave {text!r}"
    try:
        await client.call_tool("compile", {})
    except MCPError as error:
        assert error.code == INVALID_PARAMS
    else:
        raise AssertionError("an unknown tool was accepted")


async def check_edits(client: Client, box: Sandbox) -> None:
    (box.source / "New.md").write_text("# Decisions\n\n- Paint every buoy in bright yellow.\n")
    await expect(client, "search", {"query": "buoy"}, "New.md:3")
    config = box.source / "agent-wiki.toml"
    config.write_text('exclude = ["New.md"]\n')
    failed, _ = await call(client, "read_note", {"path": "New.md"})
    assert failed
    config.write_text("exclde = []\n")
    failed, text = await call(client, "context", {})
    assert failed and "exclude" in text
    config.unlink()
    await expect(client, "context", {}, "buoy")


async def check(program: Path) -> None:
    for mode, version in ERAS.items():
        with sandbox() as box:
            arguments = ["mcp", "--source", str(box.source)]
            server = StdioServerParameters(command=str(program), args=arguments, env=box.env)
            async with Client(server, mode=mode) as client:
                assert client.protocol_version == version
                await check_listing(client)
                await check_calls(client, box)
                await check_bad_calls(client, box)
                await check_edits(client, box)
            assert not (box.source / "Agent Wiki").exists()
        print(f"MCP {version}: ok")


if __name__ == "__main__":
    asyncio.run(check(Path(sys.argv[1]).resolve()))
