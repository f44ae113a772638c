"""What PCG Benchmark computes, to the digit. The only home of its quirks."""
