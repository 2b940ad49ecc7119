# Runs at each boot of the systemd guest, as root, and goes on with the parts that are left: see `cargo xtask package`.
# No remembered paths, as the binary moves.
set -u +h
export LC_ALL=C.UTF-8 SYSTEMD_PAGER= DEBIAN_FRONTEND=noninteractive
cd /mnt
. ./checks.sh
. ./bot.sh
. ./privileges.sh

if [ ! -e left ]; then
    asked=$(cat asked)
    printf '%s\n' ${asked:-upgrade service reboot removal rpm tarball walkthrough} >left
fi

while read -r part <left; do
    sed -i 1d left
    echo "-- $part"
    if [ "$part" = reboot ]; then
        . ./parts/before-reboot.sh
        { echo after-reboot; cat left; } >next && mv next left
        exec systemctl reboot
    fi
    . "./parts/$part.sh" </dev/null || finish "parts/$part.sh did not run to its end"
done
finish
