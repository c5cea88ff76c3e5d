#!/bin/sh
# In Chromium, every picture of a report decodes, the page fits the window, and names stay text.
. tests/support/check.sh
need chromium
need gnuplot

# shellcheck disable=SC2016 # nothing in it is meant to expand
name='<u>&amp; "a" `b` 5%_'"'c"
"$RIDGEBENCH" synth "set $name" --fingers 3 --impressions 2
for file in "set $name"/*.png; do
    mv "$file" "${file%/*}/image $name ${file##*-}"
done
"$RIDGEBENCH" enhance "set $name" -o maps --enhancer hong
"$RIDGEBENCH" run "set $name" --enhancer threshold --enhanced "method $name=maps"
"$RIDGEBENCH" report -o report.html --title "title $name"

# The page's policy forbids scripts. Without it, markup that got through would have its full effect.
grep -v Content-Security-Policy report.html >inspected.html
cat >>inspected.html <<'END'
<script>
onload = () => {
    const name = '<u>&amp; "a" `b` 5%_' + "'c", text = document.body.textContent;
    const images = [...document.images], root = document.documentElement;
    const plots = images.filter(image => image.src.startsWith('data:image/svg')).map(image =>
        new DOMParser().parseFromString(atob(image.src.split(',')[1]), 'image/svg+xml'));
    const checks = {
        pictures: images.length > 20 && images.every(image => image.naturalWidth > 0),
        width: root.scrollWidth <= root.clientWidth,
        links: [...document.links].every(link => document.querySelector(link.hash)),
        markup: ![document, ...plots].some(page => page.querySelector('u')),
        names: ['set', 'image', 'method', 'title'].every(kind => text.includes(`${kind} ${name}`)),
        legend: plots.some(plot => plot.documentElement.textContent.includes(`method ${name}`)),
    };
    document.body.textContent = `failed: [${Object.keys(checks).filter(key => !checks[key])}]`;
};
</script>
END

set -- --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' \
    --user-data-dir="$scratch/profile" --window-size=800,600
[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox
timeout 300 chromium "$@" --dump-dom "file://$scratch/inspected.html" 2>/dev/null |
    grep -o 'failed: \[.*\]' >outcome
contains outcome 'failed: []'
