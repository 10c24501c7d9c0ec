"""What the times say: mistyped ones, clocks that jump, the lag, and the taking of turns."""
