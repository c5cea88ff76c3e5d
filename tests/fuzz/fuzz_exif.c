#include "tests/fuzz/fuzz.h"

#include "image/formats/formats.h"

void fuzz_seeds(Arena *arena) {
    add_seed(write_exif(6, true, arena));
    add_seed(write_exif(3, false, arena));
}

void fuzz_one(Bytes input, Arena *arena) {
    Raster raster;
    Image image;
    Error error;
    bool ok = raster_begin(3, 2, arena, &raster, &error);
    memset(raster_take_rows(&raster, arena), 9, 6);
    raster.orientation = exif_orientation(input);
    ok = ok && raster_to_image(&raster, arena, &image, &error);
    assert(ok && image_area(image) == 6);
}
