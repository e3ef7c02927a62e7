"""The server and the `rosenblatt` command."""

from pathlib import Path

# In a checkout and in an installed wheel alike, the data folders stand beside this package.
ROOT = Path(__file__).resolve().parent.parent
