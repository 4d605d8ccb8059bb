"""Finding out what this computer has and lacks, for `python -m game doctor` and for crash logs."""
