"""The parts that screens are made of. They draw what the store gives them."""
