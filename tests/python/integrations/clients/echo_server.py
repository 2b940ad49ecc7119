"""The least MCP server: its one tool, `echo`, returns its `text`."""

import json
import sys

SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}}

for line in sys.stdin:
    request = json.loads(line)
    params = request.get("params") or {}
    results = {
        "initialize": {
            "protocolVersion": params.get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "notes", "version": "1"},
        },
        "tools/list": {"tools": [{"name": "echo", "description": "Echo", "inputSchema": SCHEMA}]},
        "tools/call": {
            "content": [
                {"type": "text", "text": f"echo: {params.get('arguments', {}).get('text')}"}
            ]
        },
    }
    if "id" in request:
        result = results.get(request["method"])
        answer = {"result": result} if result else {"error": {"code": -32601, "message": "unknown"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
