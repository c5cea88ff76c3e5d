/* Packed, a template is little-endian 32-bit words (the count, the field's x, y, columns and rows,
 * then five for each minutia) and then the field's cells. */
#include "minutiae/template.h"

#include "core/numeric.h"

#include <endian.h>
#include <string.h>

enum {
    HEADER_WORDS = 5,
    MINUTIA_WORDS = 5,
    FARTHEST = 1 << 20, /* px: past any image that we accept */
};

_Static_assert(sizeof(Minutia) == MINUTIA_WORDS * sizeof(uint32_t), "a minutia is five words");

/* Turns words to or from little-endian order. */
static void copy_words(void *to, const void *from, size_t count) {
    for (size_t at = 0; at < count * sizeof(uint32_t); at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)from + at, sizeof word);
        word = htole32(word);
        memcpy((char *)to + at, &word, sizeof word);
    }
}

static size_t cells_offset(int count) {
    return sizeof(uint32_t) * HEADER_WORDS + sizeof(Minutia) * (size_t)count;
}

static size_t cells_bytes(const RidgeField *field) {
    return sizeof(FieldCell) * (size_t)field->columns * (size_t)field->rows;
}

Bytes template_pack(const Template *template, Arena *arena) {
    const RidgeField *field = &template->field;
    int32_t header[] = {template->count, field->x, field->y, field->columns, field->rows};
    size_t offset = cells_offset(template->count), size = offset + cells_bytes(field);
    uint8_t *data = arena_take(arena, size);
    copy_words(data, header, HEADER_WORDS);
    copy_words(data + sizeof header, template->minutiae, (size_t) template->count * MINUTIA_WORDS);
    if (size > offset)
        memcpy(data + offset, field->cells, size - offset);
    return (Bytes){data, size};
}

static bool is_sound(Minutia minutia) {
    return fabsf(minutia.x) < FARTHEST && fabsf(minutia.y) < FARTHEST &&
           fabsf(minutia.direction) < 2 * PI && minutia.quality >= 0 && minutia.quality <= 1 &&
           (minutia.kind == MINUTIA_ENDING || minutia.kind == MINUTIA_BIFURCATION);
}

static bool unpack(Bytes bytes, Arena *arena, Template *template) {
    int32_t header[HEADER_WORDS];
    if (bytes.size < sizeof header)
        return false;
    copy_words(header, bytes.data, HEADER_WORDS);
    for (int i = 0; i < HEADER_WORDS; i++)
        if (header[i] < 0 || header[i] > FARTHEST)
            return false;
    RidgeField field = {header[1], header[2], header[3], header[4], NULL};
    int count = header[0];
    if (bytes.size != cells_offset(count) + cells_bytes(&field) || (count && !cells_bytes(&field)))
        return false;
    field.cells = arena_copy(arena, bytes.data + cells_offset(count), cells_bytes(&field));
    *template = (Template){count, NEW(arena, Minutia, count), field};
    copy_words(template->minutiae, bytes.data + sizeof header, (size_t)count * MINUTIA_WORDS);
    for (int i = 0; i < count; i++)
        if (!is_sound(template->minutiae[i]))
            return false;
    return true;
}

bool template_unpack(Bytes bytes, Arena *arena, Template *template, Error *error) {
    return unpack(bytes, arena, template) || FAIL(error, "a stored template is damaged");
}
