"""The cited sources as BibTeX, RIS and CSL-JSON, and in the citation styles of CSL."""
