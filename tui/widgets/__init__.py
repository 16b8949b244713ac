"""The widgets that screens, tabs and dialogs are made of."""
