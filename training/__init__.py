"""The offline trainer and the `rosenblatt-train` command."""
