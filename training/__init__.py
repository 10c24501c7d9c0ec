"""What makes the built-in weights: data sets, augmentation and fitting. It is not part of the installed program."""
