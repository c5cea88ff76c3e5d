#include "eval/stats/distribution.h"

#include <math.h>

enum { MOST_TERMS = 100000, HALVINGS = 48 };
static const double PRECISION = 1e-13, NEARLY_ZERO = 1e-300;

static double log_gamma(double x) {
    int sign;
    return lgamma_r(x, &sign);
}

static double not_zero(double x) {
    return fabs(x) < NEARLY_ZERO ? NEARLY_ZERO : x;
}

/* 1 + d1 / (1 + d2 / ...), the continued fraction of the incomplete beta, by Lentz's method. */
static double beta_fraction(double a, double b, double x) {
    double value = 1, upper = 1, lower = 0;
    for (int n = 1; n < MOST_TERMS; n++) {
        double m = floor(n / 2.0);
        double term = (n % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + n - 1) * (a + n));
        lower = 1 / not_zero(1 + term * lower);
        upper = not_zero(1 + term / upper);
        value *= upper * lower;
        if (fabs(upper * lower - 1) < PRECISION)
            break;
    }
    return value;
}

static double beta_below(double a, double b, double x) {
    if (x <= 0 || x >= 1)
        return x >= 1;
    double front = exp(log_gamma(a + b) - log_gamma(a) - log_gamma(b) + a * log(x) + b * log1p(-x));
    return x < (a + 1) / (a + b + 2) ? front / (a * beta_fraction(a, b, x))
                                     : 1 - front / (b * beta_fraction(b, a, 1 - x));
}

double beta_quantile(double a, double b, double probability) {
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(beta_below(a, b, middle) < probability ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

double student_tails(double t, double freedom) {
    return beta_below(freedom / 2, 0.5, freedom / (freedom + t * t));
}

double student_limit(double tails, double freedom) {
    return sqrt(freedom * (1 / beta_quantile(freedom / 2, 0.5, tails) - 1));
}
