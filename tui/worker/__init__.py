"""The process in which the agents work for the app, so that they never hold up its screen."""
