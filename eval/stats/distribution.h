/* The distributions that intervals and DET axes need. */
#pragma once

/* The x below which a Beta(a, b) variable falls with this probability. */
double beta_quantile(double a, double b, double probability);

/* The probability that Student's t exceeds |t| in size, and the t for such a probability. */
double student_tails(double t, double freedom);
double student_limit(double tails, double freedom);
