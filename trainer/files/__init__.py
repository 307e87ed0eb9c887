"""The files that people keep: settings, stacks and lists of hands, and how they are safely written."""
