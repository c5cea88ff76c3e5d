#include "image/formats/samples.h"

#include "core/numeric.h"

#include <string.h>

/* Floats and signed numbers keep a usual scale only if they use this share of it. Otherwise they
 * are stretched, so that a faint filter response is not rounded away. */
static const double LEAST_SHARE = 0.25;

/* So many of the values may be brighter than the depth holds, as hot pixels and labels are. */
static const double OUTLIER_SHARE = 0.001;

static const int DEPTHS[] = {8, 10, 12, 14, 16, 24, 32};

static const uint8_t *channel_row(const Raster *raster, int y, int channel) {
    return raster->samples + y * raster->row_bytes + (size_t)channel * raster->plane_bytes;
}

INLINE uint64_t load_sample(const uint8_t *row, size_t index, int bits, bool big_endian) {
    size_t first_bit = index * (size_t)bits;
    const uint8_t *bytes = row + first_bit / 8;
    int span = (int)(first_bit % 8) + bits, count = divide_up(span, 8);
    bool high_first = big_endian || bits % 8;
    uint64_t word = 0;
    for (int i = 0; i < count; i++)
        word = word << 8 | bytes[high_first ? i : count - 1 - i];
    return word >> (8 * count - span) & UINT64_MAX >> (64 - bits);
}

static double half_float_value(uint64_t word) {
    int exponent = (int)(word >> 10 & 31), fraction = (int)(word & 1023);
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return word >> 15 ? -size : size;
}

INLINE double sample_value(uint64_t word, int bits, SampleKind kind) {
    union {
        uint32_t word;
        float value;
    } single = {(uint32_t)word};
    union {
        uint64_t word;
        double value;
    } full = {word};
    if (kind == SAMPLE_FLOAT)
        return bits == 64 ? full.value : bits == 32 ? single.value : half_float_value(word);
    if (kind == SAMPLE_SIGNED)
        return (double)((int64_t)(word << (64 - bits)) >> (64 - bits));
    return (double)word;
}

INLINE void unpack(Raster raster, int y, int channel, int bits, double *values) {
    const uint8_t *row = channel_row(&raster, y, channel);
    size_t step = raster.plane_bytes ? 1 : (size_t)raster.channels;
    size_t index = raster.plane_bytes ? 0 : (size_t)channel;
    for (int x = 0; x < raster.grey.width; x++, index += step)
        values[x] =
            sample_value(load_sample(row, index, bits, raster.big_endian), bits, raster.kind);
}

/* The usual depths get a loop of their own. */
void samples_unpack(const Raster *raster, int y, int channel, double *values) {
    if (raster->bits == 1)
        unpack(*raster, y, channel, 1, values);
    else if (raster->bits == 16)
        unpack(*raster, y, channel, 16, values);
    else if (raster->bits == 32)
        unpack(*raster, y, channel, 32, values);
    else
        unpack(*raster, y, channel, raster->bits, values);
}

/* Of the finite values. */
typedef struct {
    double low, high;
    bool whole;
    bool doubled_bytes; /* each is an 8-bit level times 257 */
    int64_t count, past_depth[COUNT_OF(DEPTHS)];
} Survey;

static void survey_row(Survey *survey, const double *values, int count) {
    Survey found = *survey;
    for (int x = 0; x < count; x++) {
        double value = values[x];
        if (!isfinite(value))
            continue;
        found.low = value < found.low ? value : found.low;
        found.high = value > found.high ? value : found.high;
        found.whole = found.whole && (fabs(value) > 0x1p53 || value == (double)(int64_t)value);
        found.doubled_bytes = found.doubled_bytes && fabs(value) < 65536 && (int)value % 257 == 0;
    }
    found.count += count;
    for (int i = 0; i < COUNT_OF(DEPTHS) && found.high >= ldexp(1, DEPTHS[i]); i++) {
        double limit = ldexp(1, DEPTHS[i]);
        for (int x = 0; x < count; x++)
            found.past_depth[i] += values[x] >= limit;
    }
    *survey = found;
}

static Levels rounded_between(double black, double white) {
    double gain = 255 / (white - black);
    return (Levels){gain, 0.5 - black * gain};
}

/* Taking the top byte is exact whether a level was widened by shifting or by scaling. */
static Levels top_byte(int bits) {
    return bits < 8 ? rounded_between(0, ldexp(1, bits) - 1) : (Levels){ldexp(1, 8 - bits), 0};
}

/* Whole numbers are taken to have the least of the sensors' depths that holds them. */
static Levels levels_of_counts(Survey survey, int stored_bits) {
    if (survey.doubled_bytes && stored_bits >= 16)
        return top_byte(16);
    for (int i = 0; i < COUNT_OF(DEPTHS) && DEPTHS[i] < stored_bits; i++)
        if ((double)survey.past_depth[i] <= OUTLIER_SHARE * (double)survey.count)
            return top_byte(DEPTHS[i]);
    return top_byte(stored_bits);
}

static Levels levels_of_reals(Survey survey) {
    static const double whites[] = {1, 255};
    for (int i = 0; i < COUNT_OF(whites); i++) {
        double white = whites[i], half_level = white / 510;
        if (survey.low > -half_level && survey.high < white + half_level &&
            survey.high >= LEAST_SHARE * white)
            return rounded_between(0, white);
    }
    return survey.low < survey.high ? rounded_between(survey.low, survey.high) : (Levels){0, 0};
}

Levels samples_find_levels(const Raster *raster, int first_channel, int channels, double *values) {
    if (raster->white & (raster->white + 1))
        return rounded_between(0, raster->white);
    int bits = raster->white ? __builtin_popcount(raster->white) : raster->bits;
    if (raster->kind == SAMPLE_UNSIGNED && bits < 16)
        return top_byte(bits);
    Survey survey = {.low = INFINITY, .high = -INFINITY, .whole = true, .doubled_bytes = true};
    for (int y = 0; y < raster->grey.height; y++)
        for (int channel = first_channel; channel < first_channel + channels; channel++) {
            samples_unpack(raster, y, channel, values);
            survey_row(&survey, values, raster->grey.width);
        }
    bool counts = survey.whole && survey.low >= 0 && survey.high > 1;
    if (counts && (raster->kind != SAMPLE_FLOAT || survey.high < 65536))
        return levels_of_counts(survey, bits);
    if (raster->kind == SAMPLE_SIGNED && survey.high - survey.low >= ldexp(LEAST_SHARE, bits))
        return (Levels){ldexp(1, 8 - bits), 128};
    return levels_of_reals(survey);
}

KERNEL(gather_bytes, (uint8_t *restrict row, const uint8_t *bytes, int step, int count),
       (row, bytes, step, count)) {
    if (step == 1)
        memcpy(row, bytes, (size_t)count);
    else if (step == 3)
        for (int x = 0; x < count; x++)
            row[x] = bytes[3 * x];
    else
        for (int x = 0; x < count; x++)
            row[x] = bytes[step * x];
}

KERNEL(apply_levels, (uint8_t *restrict row, const double *values, Levels levels, int count),
       (row, values, levels, count)) {
    for (int x = 0; x < count; x++) {
        double level = values[x] * levels.gain + levels.offset;
        level = level < 255 ? level : 255;
        row[x] = (uint8_t)(level > 0 ? level : 0);
    }
}

void samples_to_levels(const Raster *raster, int y, int channel, Levels levels, double *values,
                       uint8_t *row) {
    if (raster->bits == 8 && raster->kind == SAMPLE_UNSIGNED && levels.gain == 1) {
        bool planar = raster->plane_bytes;
        gather_bytes(row, channel_row(raster, y, channel) + (planar ? 0 : channel),
                     planar ? 1 : raster->channels, raster->grey.width);
    } else {
        samples_unpack(raster, y, channel, values);
        apply_levels(row, values, levels, raster->grey.width);
    }
}
