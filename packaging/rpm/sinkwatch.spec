# `cargo xtask package` compiles the binary, stages the files in the folder `staged`, and defines release_version.

# The files go in as they are, on whichever distribution this runs.
%global debug_package %{nil}
%global __os_install_post %{nil}
%global _build_id_links none
%global _buildhost sinkwatch
%global _binary_payload w6.gzdio
%global _binary_filedigest_algorithm 8
# The examples and the SDK need Python, but sinkwatch does not.
%global __requires_exclude_from ^/usr/share/
%global __provides_exclude_from ^/usr/share/

Name:       sinkwatch
Version:    %{release_version}
Release:    1
Summary:    Guard for AI agents that enforces provenance rules in the kernel
License:    (MIT OR Apache-2.0) AND (MIT OR GPL-2.0-only)
Recommends: ca-certificates
Suggests:   python3

%description
sinkwatch follows where the arguments of an agent's tool calls came from into
every process that they start, and enforces rules there with eBPF. It needs
Linux 6.1 or later with BTF and cgroup v2. The default policy only monitors.

%install
cp -a %{_topdir}/staged/. %{buildroot}

# In the scripts, $1 is how many versions are installed once the transaction is over.
%post
if [ "$1" = 1 ]; then
    systemctl --quiet --no-reload enable sinkwatch.service || true
fi
if [ -d /run/systemd/system ]; then
    systemctl daemon-reload || true
    # The old daemon leaves its probes attached, and the new one takes them over.
    if systemctl --quiet is-enabled sinkwatch.service || systemctl --quiet is-active sinkwatch.service; then
        systemctl restart sinkwatch.service ||
            echo "sinkwatch: the daemon did not start; agents that were guarded still are. See: journalctl -u sinkwatch" >&2
    fi
    if [ "$1" = 1 ]; then
        echo "sinkwatch: to guard a coding agent, run: sudo sinkwatch setup claude-code   (or codex, or gemini)"
    fi
fi

%preun
[ "$1" = 0 ] || exit 0
if [ -d /run/systemd/system ]; then
    systemctl stop sinkwatch.service || true
fi
# Without the binary nothing could take the probes out, so a daemon that still runs stops the removal.
# `detach` can also fail once they are out, on a damaged store, and a second run then finds nothing to do.
if [ / -ef /proc/1/root ]; then
    sinkwatch detach || sinkwatch detach || exit 1
fi
systemctl --quiet --no-reload disable sinkwatch.service || true
grep -rls '^ExecStart=.*sinkwatch run' /etc/systemd/system | while read -r file; do
    echo "sinkwatch: $file still uses \`sinkwatch run\`, so that service cannot start again until you change it" >&2
done

%postun
if [ "$1" = 0 ] && [ -d /run/systemd/system ]; then
    systemctl daemon-reload || true
fi

%files
%defattr(-, root, root)
%dir /etc/sinkwatch
# Endpoints and their tokens go there.
%config(noreplace) %attr(600, root, root) /etc/sinkwatch/config.toml
%config(noreplace) /etc/sinkwatch/policy.yaml
/usr/bin/sinkwatch
/usr/bin/sinkwatch-crun
/usr/bin/sinkwatch-runc
/usr/lib/systemd/system/sinkwatch.service
/usr/lib/tmpfiles.d/sinkwatch.conf
/usr/share/bash-completion/completions/sinkwatch
/usr/share/fish/vendor_completions.d/sinkwatch.fish
/usr/share/zsh/site-functions/_sinkwatch
/usr/share/sinkwatch
/usr/share/doc/sinkwatch
/usr/share/man/man1/sinkwatch*
