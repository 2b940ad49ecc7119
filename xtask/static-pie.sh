#!/bin/sh
# Stands in for the linker $REAL_LINKER. For arm64 rustc asks for a static program at a fixed address, although its code
# could be loaded at a random one.
for word; do
    shift
    case $word in
    -static) set -- "$@" -static-pie ;;
    -no-pie) ;;
    *) set -- "$@" "$word" ;;
    esac
done
exec "$REAL_LINKER" "$@"
