"""What a user does with a project. The window, the commands and the library all call these functions."""
