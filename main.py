"""Run MiniDungeons Editor from a checkout: python main.py [FILE]."""

# Worker processes import this file again, so everything stays behind the guard.
if __name__ == "__main__":
    from editor.cli import main

    raise SystemExit(main())
