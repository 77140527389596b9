"""`playbook serve`"""

import logging
import signal
from typing import Annotated

import typer

app = typer.Typer()


@app.command(context_settings={"ignore_unknown_options": True})
def serve(
    options: Annotated[
        list[str] | None, typer.Argument(metavar="[server::NAME=VALUE]...", help="rcssserver's own options.")
    ] = None,
    port: Annotated[int, typer.Option(min=1, max=65533, help="For players; the next two are the coaches'.")] = 6000,
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    seed: Annotated[
        int | None, typer.Option(help="For the noise and the player types. By default it is drawn.")
    ] = None,
    synch: Annotated[
        bool, typer.Option("--synch", help="Step as soon as all have answered, not in real time.")
    ] = False,
    auto: Annotated[bool, typer.Option(help="Kick off once both teams are here, and exit after the match.")] = True,
) -> None:
    """Run the embedded simulator as a server that speaks rcssserver's UDP protocol."""
    from playbook.kernels.warm import warm_up
    from playbook.sim.serve.options import read_options
    from playbook.sim.serve.server import Server

    logging.basicConfig(format="%(message)s")
    logging.getLogger("playbook").setLevel(logging.INFO)
    given = {"port": port, "synch_mode": synch, "auto_mode": auto, "connect_wait": 10**9, "random_seed": seed}
    settings = read_options([f"server::{k}={v}" for k, v in given.items() if v is not None] + (options or []))
    warm_up()
    with Server(settings, host) as server:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: setattr(server, "running", False))
        print(f"Serving on {host}:{settings.number('port')} with seed {server.seed}", flush=True)
        server.run()
    state, (left, right) = server.sim.state, server.names
    print(f"{left or 'nobody'} {state.score[0]} - {state.score[1]} {right or 'nobody'} after {state.time} cycles")
    for file in server.logs.files.values():
        print(f"Log: {file.path}")
