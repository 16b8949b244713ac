"""The commands. Every click command in a module of this folder is offered."""
