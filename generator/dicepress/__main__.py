"""Starts the command. It imports nothing until it is ready for Ctrl-C."""

import sys


def main() -> None:
    presses: list[float] = []
    try:
        from dicepress.cli.interrupts import interruptible

        with interruptible(presses):
            from dicepress.cli.main import main as run

            run()
    except SystemExit:
        raise
    except BaseException as error:
        # A library that is stopped as it loads may raise some other error instead.
        if not (presses or isinstance(error, KeyboardInterrupt)):
            raise
        from dicepress.cli.interrupts import EXIT_INTERRUPTED, STOPPED

        print(STOPPED, file=sys.stderr)
        sys.exit(EXIT_INTERRUPTED)


if __name__ == "__main__":
    main()
