"""What every other part of the shell uses: time, dice, threads and logging."""
