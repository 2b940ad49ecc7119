# A guest's process 1 once it has its root: runs the job, reports its exit status and powers off.
set -eu
cd /run/guest

# Prints the device of the virtio port named $1. The host announces ports a moment after the driver loads.
port() {
    until name=$(grep -lsx "$1" /sys/class/virtio-ports/*/name); do usleep 10000; done
    name=${name%/name}
    echo "/dev/${name##*/}"
}

# A port can be opened only once, so the job gets pipes, which /dev/stdout can open again.
mkfifo -m 666 stdout stderr
cat stdout >"$(port stdout)" &
relays=$!
cat stderr >"$(port stderr)" &
relays="$relays $!"

status=0
setsid sh job.sh </dev/null >stdout 2>stderr || status=$?
echo $status >"$(port status)"

# What the job left running would hold the pipes open for ever.
for process in /proc/[0-9]*; do
    case " 1 $relays " in
    *" ${process#/proc/} "*) ;;
    *) kill -KILL "${process#/proc/}" 2>/dev/null || true ;;
    esac
done
wait $relays
poweroff -f
