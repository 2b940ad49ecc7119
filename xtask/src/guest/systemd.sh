#!/busybox sh
# The systemd guest's first process, in the initramfs: mounts the disk, adds a unit for the test, and starts systemd.
set -eu
trap 'poweroff -f' EXIT

/busybox mkdir -p /proc /dev /new
/busybox mount -t proc proc /proc
mount -t devtmpfs devtmpfs /dev
for module in /modules/*; do
    insmod "$module"
done
mount -t ext4 /dev/vda /new
mount -t 9p -o trans=virtio,version=9p2000.L,msize=512000 share /new/mnt

units=/new/etc/systemd/system
cat >$units/test.service <<UNIT
[Unit]
Wants=multi-user.target
After=multi-user.target
FailureAction=poweroff

[Service]
Environment=TIER=$TIER
ExecStart=/bin/bash -c 'stty -F /dev/ttyS1 -opost; exec bash /mnt/main.sh >/dev/ttyS1 2>&1'
UNIT

echo guest >/new/etc/hostname
echo '127.0.0.1 localhost guest' >/new/etc/hosts
: >/new/etc/resolv.conf
# None of these is worth an emulated CPU's time. Without udev, a getty would wait for its device.
rm -f $units/multi-user.target.wants/prometheus.service /new/var/lib/man-db/auto-update
for unit in timers.target getty.target e2scrub_reap.service; do
    ln -sf /dev/null $units/$unit
done

umount /dev /proc
exec /busybox switch_root /new /sbin/init --unit=test.service
