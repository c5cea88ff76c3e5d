/* Cameras store the sensor's rows as they come, and say in Exif which way is up. */
#include "image/formats/formats.h"
#include "image/formats/reader.h"

enum { ORIENTATION_TAG = 274, TYPE_LONG = 4 };

int exif_orientation(Bytes exif) {
    Reader reader = {.bytes = exif};
    reader.big_endian = reader_byte(&reader) == 'M';
    reader_seek(&reader, 4);
    reader_seek(&reader, reader_number(&reader, 4));
    for (int entries = reader_short(&reader); entries > 0 && !reader.overrun; entries--) {
        int tag = reader_short(&reader), type = reader_short(&reader);
        reader_take(&reader, 4);
        if (tag == ORIENTATION_TAG)
            return (uint16_t)reader_number(&reader, type == TYPE_LONG ? 4 : 2);
        reader_take(&reader, 4);
    }
    return 0;
}
