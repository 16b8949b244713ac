"""The two engines that do the agents' thinking."""
