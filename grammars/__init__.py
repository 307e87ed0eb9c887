"""Every spoken and typed word, as data. Ships in the wheel as `trainer.grammars`."""
