import config.moved  # noqa: F401  Installs the hook that serves old import paths.
