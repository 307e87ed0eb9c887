"""The tricks. Each is a module that moves the cards, with its lesson in a Markdown file of the same name."""
