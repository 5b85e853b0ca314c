"""The parts of the Judge page: the `form` that sets a judge up, its `runs`, the next `steps`, and the `workbench`."""
