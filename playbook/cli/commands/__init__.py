"""One module per command, each with a Typer `app`. They import the framework late, to keep `--help` quick."""
