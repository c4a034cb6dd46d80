#!/usr/bin/env bash
# Checks that includes point one way: a folder uses only itself and the layers below it.
# Takes the folder to check, src by default.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/../src}"

grep -rnE '^\s*#\s*include\s*"' --include='*.[ch]' . | awk -F'"' '
    BEGIN {
        layers = split("base;store;tools model;body;vault voice dog;mind;wire;link;app", layer, ";")
        for (i = 1; i <= layers; i++)
            for (n = split(layer[i], names, " "); n > 0; n--)
                rank[names[n]] = i
        rank["ball"] = rank["store"]
    }
    function refuse(why) {
        print substr($0, 3) ": " why
        failed = 1
    }
    {
        split($1, path, "[/:]")
        split($2, target, "/")
        from = path[2]
        to = target[1]
        if (!(from in rank) || !(to in rank) || $2 ~ /\.\./)
            refuse("not a path from src/ into a known layer")
        else if (to != from && (rank[to] >= rank[from] || to == "ball"))
            refuse(from " may not use " to)
        else if ($2 ~ /^body\/(linux|adb|android)\// && from != "app" && path[3] != target[2])
            refuse("only app may name a back end")
    }
    END { exit failed }'
