"""What project.yml runs. None of it is in the wheel."""
