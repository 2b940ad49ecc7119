#!/busybox sh
# A guest's first process, in the initramfs: assembles the root from the host's files and moves into it.
# Any failure ends process 1, which panics the kernel and stops QEMU.
set -eu

/busybox mkdir -p /proc /host /new
/busybox mount -t proc proc /proc
for module in /modules/*; do
    insmod "$module"
done

# The host's files are taken not to change while a guest runs, so the guest may cache them all.
shared=ro,trans=virtio,version=9p2000.L,cache=loose,msize=512000
mount -t 9p -o $shared host /host
mount --bind /host /new

mount -t proc proc /new/proc
mount -t sysfs sysfs /new/sys
mount -t securityfs securityfs /new/sys/kernel/security
mount -t cgroup2 cgroup2 /new/sys/fs/cgroup
mount -t devtmpfs devtmpfs /new/dev
# A guest of another architecture has programs of its own. A bind mount would give each of them a second name.
for tag in $(cat /new/sys/bus/virtio/devices/*/mount_tag | tr '\0' ' '); do
    [ "$tag" = host ] || mount -t 9p -o $shared "$tag" "/new/usr/$tag"
done
mkdir /new/dev/pts /new/dev/shm
mount -t devpts -o gid=5,mode=620,ptmxmode=666 devpts /new/dev/pts
ln -s /proc/self/fd /new/dev/fd
ln -s fd/0 /new/dev/stdin
ln -s fd/1 /new/dev/stdout
ln -s fd/2 /new/dev/stderr
for folder in /dev/shm /tmp /var/tmp; do
    mount -t tmpfs -o mode=1777 tmpfs "/new$folder"
done
mount -t tmpfs -o mode=755 tmpfs /new/run

# Bring back what the job needs from under those mounts: a checkout in /tmp, say.
while IFS= read -r path; do
    if [ -d "/host$path" ]; then mkdir "/new$path"; else touch "/new$path"; fi
    mount --bind "/host$path" "/new$path"
done </uncovered

own=/new/run/guest
mkdir -p $own/upper $own/work
mount -t overlay -o lowerdir=/new/var/lib,upperdir=$own/upper,workdir=$own/work overlay /new/var/lib

hostname guest
ip link set lo up

# Not chroot: the kernel refuses user namespaces to a chrooted process, and the probes would see longer paths.
cp /busybox /init.sh /job.sh $own
umount /host
umount /proc
exec /busybox switch_root /new /run/guest/busybox sh /run/guest/init.sh
