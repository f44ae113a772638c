"""Run MiniDungeons Editor from a checkout: python main.py [FILE]."""

from editor.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
