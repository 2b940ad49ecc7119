# Takes each capability from the unit in turn, and expects something to break. `service` is the control.

starts() {
    systemctl restart sinkwatch
}

# breaks NEED
breaks() {
    if [ "$1" = starts ]; then not starts; else starts && PATIENCE=30 not "$1"; fi
}

declare -A needed_for=(
    [cap_bpf]=starts [cap_perfmon]=starts [cap_net_admin]=starts
    [cap_sys_ptrace]=guards_a_service [cap_kill]=kills_a_call
    [cap_dac_override]=guards_a_delegated_cgroup [cap_dac_read_search]=forgets_deleted_files
    [cap_setuid]=starts [cap_setgid]=starts
)
without=/etc/systemd/system/sinkwatch.service.d/without.conf
for capability in $(property sinkwatch CapabilityBoundingSet); do
    # Only a supervisor shows this one at once, though both tiers read other users' processes.
    [ "$capability $TIER" != "cap_sys_ptrace lsm" ] || continue
    printf '[Service]\nCapabilityBoundingSet=~%s\n' "$capability" >$without
    must systemctl daemon-reload
    check "without $capability, no daemon ${needed_for[$capability]//_/ }" breaks "${needed_for[$capability]}"
done
rm $without
must systemctl daemon-reload
must starts
must guards_a_service
