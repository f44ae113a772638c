"""python -m editor: the same as the minidungeons command."""

from editor.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
