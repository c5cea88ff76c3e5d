#!/bin/sh
# Downloads the free fingerprint sets from their publishers. A set's folder appears only once it is
# whole and checked; unfinished downloads wait in DIR/.downloads for the next call.
set -eu
export LC_ALL=C

usage() {
    cat <<'END'
usage: fetch-data.sh [--mirror URL] DIR [SET...]
       fetch-data.sh --list

Fetches the named sets, or all of them, into DIR/SET. Those already there are checked and left.
With --mirror, http://HOST/PATH is taken from URL/HOST/PATH instead.
END
}

# The SHA-256 of what `sha256sum *` prints for each set's images.
HASHES='fvc2000-db1-b 2902d00ae21e23612d90b63fc715bea4831d0512ad525ba199d368e42da25e9d
fvc2000-db2-b 69e79c3a94b9b2d37004aec36beaead47826f818d067dfcc8826087783a6188e
fvc2000-db3-b 24c8bd04becc49eccb5a651f22c56e2eb09c1c894a92eca916a1935daa2f81e3
fvc2000-db4-b 24ff306330011760fa4a78cdf6dc87a1ef9b4e4a1a643200805049c1fe59b477
fvc2002-db1-b 4127e484a99b90ba2def64aad7315dffa88d42ba1a2412f64412b2f8674c7dd9
fvc2002-db2-b daf7ab5d45895bd53ce77c2767174d604b9b799fc9845fe203e0e3c3b184eef6
fvc2002-db3-b 189b7ec60520353913d52e8f90a0f96f36a922d1a9538c481cbc585525be43c6
fvc2002-db4-b 860d8cdfc5c63863ec6e3eeb90bdc9ad6c9dc318e312377e7e082d335427d404
fvc2004-db1-b e34828a975af3a566a2e139099e600cced297f53c0d5ff14127a466e2422b2ca
fvc2004-db2-b abb1e878e2f08d2606ec11a6fcbd3d32449314d54b2a1a3fc0fb3010a1032836
fvc2004-db3-b 4f05bf1c86dfe488381ffbf0b01a6e1b502d847d95c67f284e7ad455001ebdf0
fvc2004-db4-b 93df718122b1defef630b1bf067012abc06fbc892c232e28b94d934a8e88a2ac
fvs-168 50d74bbcbaccbdc2a4419359678256332756f40893c359f513b4b12d701c4c48
minex-inked 83fdc032b49a715d8feba2d11af6be836fd8aa56abbcc966ffb7372b32c19c0e'

MINEX=https://raw.githubusercontent.com/usnistgov/minex/618a07e6f739931bc969f0275e7d211b7fd2f1f2

say() {
    printf '%s\n' "$*" >&2
}

all_sets() {
    echo "$HASHES" | cut -d ' ' -f 1
}

recorded_hash() {
    echo "$HASHES" | while read -r name hash; do [ "$name" != "$1" ] || echo "$hash"; done
}

address_of() {
    case $1 in
    fvc*) echo "$1" | sed -E 's|(.*)-db(.)-b|http://bias.csr.unibo.it/\1/Downloads/DB\2_B.zip|' ;;
    fvs-168) echo http://fvs.sourceforge.net/fingerprint_bitmaps.zip ;;
    minex-inked) echo "$MINEX/minexiii/validation" ;;
    esac
}

extension_of() {
    case $1 in
    fvc*) echo tif ;;
    fvs-168) echo bmp ;;
    minex-inked) echo pgm ;;
    esac
}

# holds_set SET FOLDER
holds_set() {
    found=$(cd "$2" && sha256sum -- *."$(extension_of "$1")" 2>/dev/null | sha256sum)
    [ "${found%% *}" = "$(recorded_hash "$1")" ]
}

transfer() {
    curl --fail --location --silent --show-error --globoff --retry 2 --connect-timeout 20 \
        --speed-limit 1 --speed-time 60 --continue-at - --output "$2" --url "$1"
}

# download ADDRESS FILE
download() {
    [ ! -f "$2" ] || return 0
    address=$1
    [ -z "$mirror" ] || address=${mirror%/}/${1#*://}
    transfer "$address" "$2.part" || case $? in
    33 | 36)
        say "The server cannot resume, so this download starts again."
        rm -f "$2.part" && transfer "$address" "$2.part"
        ;;
    *) false ;;
    esac || {
        say "Could not download $address"
        return 1
    }
    mv "$2.part" "$2"
}

# Each of these takes SET DOWNLOADS IMAGES, and fills the folder IMAGES.
fetch_archive() {
    download "$(address_of "$1")" "$2/images.zip" || return 1
    # Status 1 is a warning. Whatever went wrong, the hash will tell.
    unzip -q -o -j -C -LL "$2/images.zip" "*.$(extension_of "$1")" -d "$3" >&2 || true
    rm -f "$3"/._*
}

# Subjects 1 to 8, less one fragment. NIST gives bare pixels, and their sizes in a C++ table.
fetch_minex() {
    download "$(address_of "$1")/minexiii_validation_data.h" "$2/sizes.h" || return 1
    sed -En '/a005_03/d; s/.*\{"([ab]00[1-8]_[0-9]{2})\.gray", \{([0-9]+), ([0-9]+),.*/\1 \2 \3/p' \
        "$2/sizes.h" >"$2/sizes" || return 1
    while read -r image width height; do
        download "$(address_of "$1")/validation_imagery_raw/$image.gray" "$2/$image" || return 1
        printf 'P5\n%s %s\n255\n' "$width" "$height" | cat - "$2/$image" >"$3/$image.pgm" || return 1
    done <"$2/sizes"
}

check_existing() {
    if holds_set "$1" "$data/$1"; then
        say "$1: already there, and as recorded"
    elif [ -z "$(find "$data/$1/" -name "*.$(extension_of "$1")")" ]; then
        say "$1: already there in another format, so not checked"
    else
        say "$1: the images in $data/$1 are not the recorded ones; move them away to fetch the set"
        return 1
    fi
}

# A refused download is put aside, so that the next call starts afresh.
refuse() {
    rm -rf "$2.refused"
    mv "$2" "$2.refused"
    say "$1: the download does not hold the recorded images; it is kept in $2.refused"
}

fetch_set() {
    [ -L "$data/$1" ] || rmdir "$data/$1" 2>/dev/null || true
    if [ -e "$data/$1" ]; then
        check_existing "$1"
        return
    fi
    downloads=$data/.downloads/$1
    say "$1: fetching"
    rm -rf "$downloads/images" && mkdir -p "$downloads/images" || return 1
    case $1 in
    minex-inked) fetch_minex "$1" "$downloads" "$downloads/images" ;;
    *) fetch_archive "$1" "$downloads" "$downloads/images" ;;
    esac || return 1
    if ! holds_set "$1" "$downloads/images"; then
        refuse "$1" "$downloads"
        return 1
    fi
    mv "$downloads/images" "$data/$1" && rm -rf "$downloads" "$downloads.refused"
}

misuse() {
    say "$1"
    usage >&2
    exit 2
}

mirror=
while [ $# -gt 0 ]; do
    case $1 in
    -h | --help) usage && exit ;;
    --list) all_sets | while read -r set; do echo "$set $(address_of "$set")"; done && exit ;;
    --mirror) [ $# -gt 1 ] || misuse "--mirror needs a URL" && mirror=$2 && shift 2 ;;
    -*) misuse "unknown option $1" ;;
    *) break ;;
    esac
done
[ -n "${1:-}" ] || misuse "Which folder should the sets go in?"
data=$1
shift
# shellcheck disable=SC2046 # one word for each set
[ $# -gt 0 ] || set -- $(all_sets)
for set; do
    [ -n "$(recorded_hash "$set")" ] || misuse "unknown set $set; the sets are: $(all_sets | xargs)"
done
for program in curl unzip; do
    command -v "$program" >/dev/null || {
        say "$program is needed: apt-get install $program"
        exit 1
    }
done

mkdir -p "$data"
exec 9<"$data"
flock --nonblock 9 || [ $? != 1 ] || {
    say "Another fetch-data.sh is working in $data"
    exit 1
}

missing=
for set; do
    fetch_set "$set" || missing="$missing $set"
done
rmdir "$data/.downloads" 2>/dev/null || true
if [ -n "$missing" ]; then
    say "Not fetched:$missing. The same command goes on from where this one stopped."
    exit 1
fi
