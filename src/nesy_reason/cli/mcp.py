from nesy_reason.cli import shared


def mcp(
    model: shared.Model = None,
    api_base: shared.ApiBase = None,
    model_option: shared.ModelOptions = None,
    solver_timeout: shared.SolverTimeout = 10.0,
    cache: shared.Cache = True,
    as_json: shared.Json = False,
) -> None:
    """Serve solve, run and validate to an MCP client over stdio, which is always JSON."""
    from nesy_reason.agents import mcp_server

    options = shared.model_options(api_base, model_option)
    mcp_server(model=model, model_options=options, solver_timeout=solver_timeout, cache=cache).run()
