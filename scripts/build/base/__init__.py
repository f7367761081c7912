"""The `base` workflow: everything that is built once and ships in the package."""
