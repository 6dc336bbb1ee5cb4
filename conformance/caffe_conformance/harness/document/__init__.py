"""The report document, from which every format of a run is rendered."""
