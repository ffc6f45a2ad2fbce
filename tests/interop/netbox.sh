#!/usr/bin/env bash
# NetBox 4.6 guesses each file's dialect with Python's csv.Sniffer. It must come to the cells that we wrote.
# shellcheck source=tests/interop/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

misread() {
  python3 - "$@" <<'END'
import csv, io, sys
for path in sys.argv[1:]:
    text = open(path, newline="").read().strip()
    try:
        dialect = csv.Sniffer().sniff(text, delimiters=",;|\t")
    except csv.Error:
        dialect = csv.excel
    if list(csv.reader(io.StringIO(text), dialect)) != list(csv.reader(io.StringIO(text))):
        print(path)
END
}

hostile_design case.spine.json
for title in '19" racks, hall 2' "a; b; c; d" "O'Neil's 'big' 'new' 'one' " "=a|b|c|d" '","' "plain"; do
  jq --arg title "$title" '.title = $title | .groups[1].names = $title + "{n}"' case.spine.json >titled.spine.json
  cli export titled.spine.json --format netbox -o out
  files=(out/*.csv)
  wrong=$(misread "${files[@]}")
  same "the dialect of ten files is found with the title $title" "10 " "${#files[@]} $wrong"
done
