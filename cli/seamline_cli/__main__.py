"""`python -m seamline_cli`, for where the `seamline` script is not on PATH."""

from seamline_cli.main import main

if __name__ == "__main__":
    main()
