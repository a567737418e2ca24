"""Times every feature through every interface: `python -m tests.benchmarks`. Needs Linux."""

import compileall
import os
import platform
import random
from importlib import import_module

import click

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the `mechlab` command does.
if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

INTERFACES = {"python": "python_api", "command": "command_line", "window": "window"}


def cell(figure, peer):
    time = f"{figure.seconds:.2f} s" if figure.seconds >= 1 else f"{figure.seconds * 1e3:.3g} ms"
    memory = [] if figure.megabytes is None else [f"{figure.megabytes:.{int(figure.megabytes < 10)}f} MB"]
    share = figure.seconds / (figure.turns or 1) / peer
    peers = [f"**{share:.2f}**" if share > 0.1 else f"**1/{1 / share:.0f}**"] if figure.turns else []
    return ", ".join([time, *memory, *peers])


def table(title, columns, peer):
    """In Markdown. `columns` holds each subject's figures."""
    found = {name: {figure.feature: cell(figure, peer) for figure in figures} for name, figures in columns.items()}
    features = dict.fromkeys(feature for cells in found.values() for feature in cells)
    rows = [[feature, *(cells.get(feature, "") for cells in found.values())] for feature in features]
    for row in [[title, *found], ["---"] * (len(found) + 1), *rows] if rows else ():
        click.echo(f"| {' | '.join(row)} |")
    click.echo()


@click.command()
@click.option("--seed", type=int, help="Of the random designs; a fresh one by default.")
@click.option("--interface", "interfaces", multiple=True, type=click.Choice([*INTERFACES, "lifetime"]))
@click.option("--feature", "features", multiple=True, help="Only features whose name starts so.")
@click.option("--subject", "names", multiple=True, help="Only these, such as walker or '10x parts'.")
def main(seed, interfaces, features, names):
    """Prints a table for each interface. Figures in bold are peer turns for each turn or run-turn."""
    from tests.benchmarks import lifetime
    from tests.benchmarks.measure import ROOT, subjects
    from tests.benchmarks.yardstick import peer_turn

    compileall.compile_dir(ROOT / "mechlab", quiet=1)  # As installing does.

    def wanted(feature):
        return not features or feature.startswith(features)

    seed, peer = random.randrange(10**6) if seed is None else seed, peer_turn()
    chosen = [subject for subject in subjects(seed) if not names or subject.name in names]
    click.echo(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, seed {seed}, peer turn {peer * 1e6:.0f} µs\n"
    )
    for interface in interfaces or ("lifetime", "command", "python", "window"):
        if interface == "lifetime":
            table("Process", {"whole run": list(lifetime.figures(wanted))}, peer)
        else:
            module = import_module(f"tests.benchmarks.{INTERFACES[interface]}")
            table(interface.title(), {one.name: list(module.figures(one, wanted)) for one in chosen}, peer)
    os._exit(0)  # The window's designs are not saved, and closing it would ask.


main()
