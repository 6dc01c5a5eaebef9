"""Whether a change has made `setter` slower."""
