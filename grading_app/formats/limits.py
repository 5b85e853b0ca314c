"""How much a file may hold. Each limit is far above real use, and docs/files.md states it."""

MB = 1024 * 1024

FILE_BYTES = 1024 * MB
UNPACKED_BYTES = 2048 * MB
CELL_CHARACTERS = 10_000_000
ROWS = 5_000_000
COLUMNS = 2_000
NESTING = 100
IMAGE_BYTES = 20 * MB
YAML_BYTES = 1 * MB
