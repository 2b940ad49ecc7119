# Takes each capability from the unit in turn, and says what breaks. It is slow, so it runs only when it is named.

something_breaks() {
    local need
    broken="starts"
    systemctl restart sinkwatch || return 0
    for need in "${NEEDS[@]}"; do
        broken=${need//_/ }
        PATIENCE=40 "$need" || return 0
    done
    broken="fails at nothing"
    return 1
}

without=/etc/systemd/system/sinkwatch.service.d/without.conf
for capability in $(property sinkwatch CapabilityBoundingSet); do
    printf '[Service]\nCapabilityBoundingSet=~%s\n' "$capability" >$without
    must systemctl daemon-reload
    check "the daemon needs $capability" something_breaks
    echo "               (without it, no daemon $broken)"
done
rm $without
must systemctl daemon-reload
check "control: with all of them, nothing breaks" not something_breaks
