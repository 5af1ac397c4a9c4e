"""Writing files and folders so that a kill, a full disk or a second run spoils nothing."""
