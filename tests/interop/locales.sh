#!/usr/bin/env bash
# Data files have the same bytes under a locale with decimal commas, and under one with a dotless i.
# shellcheck source=tests/interop/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

digests() { (cd "$1" && find . -type f ! -name '*.pdf' -print0 | sort -z | xargs -0 sha1sum); }

jq '.title = "I\u0001i\ufffe\uffff" | .groups[0].names = "I\ufffe{n}"' "$root/samples/three-phases.spine.json" >case.spine.json
cli export case.spine.json --format all -o plain
mkdir locales
for name in de_DE tr_TR; do
  localedef -i $name -f UTF-8 locales/$name.UTF-8
  same "$name has a decimal comma" , "$(env LOCPATH="$work/locales" LC_ALL=$name.UTF-8 locale decimal_point)"
  env LOCPATH="$work/locales" LC_ALL=$name.UTF-8 "$root/build/bin/spinewright-cli" export case.spine.json --format all -o $name
  same "the files are the same under $name" "$(digests plain)" "$(digests $name)"
done

unzip -q plain/bom.xlsx -d parts
same "control characters leave the XML well formed" "" "$(find parts plain \( -name '*.xml' -o -name '*.svg' \) -exec xmllint --noout {} + 2>&1)"
