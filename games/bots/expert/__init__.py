"""The Expert level: Hard's maps of the unseen, and the judge's opinion of nearly every turn that it could play."""
