from pathlib import Path
from typing import Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings


@with_settings("model", "model_options", "solver_timeout", "cache")
def mcp(
    policy: Annotated[
        Path | None, typer.Option(help="Serve this policy's decide, ask and verify instead.")
    ] = None,
    *,
    settings: dict[str, Any],
    as_json: shared.Json = False,
) -> None:
    """Serve solve, run and validate to an MCP client over stdio, which is always JSON."""
    from nesy_reason.agents import mcp_server

    mcp_server(policy=policy, **settings).run()
