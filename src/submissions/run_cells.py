"""Runs the cells of a notebook as its author could: one that fails does not stop the next."""


def run_cells(*cells: str) -> None:
    """Run each cell in one namespace."""
    names = {"__name__": "__main__"}
    for cell in cells:
        try:
            exec(cell, names)
        except Exception:
            continue
